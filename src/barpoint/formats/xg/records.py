"""eXtreme Gammon's records, field by field. Its first player, +1, is player 0, and sees every board unless noted.

Analysis that makes no sense is left out, as the match needs none.
"""

import struct
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from barpoint.formats.annotations import ROLLOUT, Candidate, Chances, CubeEquities, Rollout
from barpoint.formats.errors import FormatError
from barpoint.formats.xg.archive import damaged
from barpoint.rules.dice import Dice, moves_of
from barpoint.rules.errors import IllegalPlayError, ImpossiblePositionError
from barpoint.rules.plays import Step, Steps, legal_plays, played
from barpoint.rules.position import BAR, OFF, Position

RECORD_BYTES, ROLLOUT_BYTES = 2560, 2184
KIND_AT = 8
MATCH, GAME, CUBE, MOVE, GAME_END, MATCH_END, LAST_KIND = 0, 1, 2, 3, 4, 5, 7
MONEY = 99999
VARIANTS = ("Backgammon", "Nackgammon", "Hypergammon", "Longgammon")

_UNICODE_VERSION, _TRANSCRIBER_VERSION, _AUTOMATIC_VERSION, _LIMIT_VERSION = 24, 30, 26, 8
_UNICODE_AT = {"left": 880, "right": 1138, "event": 622, "site": 1396, "round": 1654}
_ANSI_AT = {"left": (9, 41), "right": (50, 41), "event": (136, 129), "site": (283, 129), "round": (417, 129)}

_MOST_CANDIDATES = 32
_BOARD, _HOPS, _LEVEL, _EVALUATION, _NUMBER = map(struct.Struct, ("26s", "<8b", "<h2x", "<7f", "<i"))

Rollouts = Sequence[Rollout | None]


class MatchRecord(NamedTuple):
    length: int
    variant: int
    crawford: bool
    jacoby: bool
    beavers: bool
    days: float
    """Since 30 December 1899."""
    version: int
    opening_comment: int
    closing_comment: int
    limit_power: int

    @classmethod
    def of(cls, record: bytes) -> "MatchRecord":
        read = cls(*struct.unpack_from("<ii???25xd416xi20xii28xi", record, 92))
        return read if read.version >= _LIMIT_VERSION else read._replace(limit_power=0)


class GameStart(NamedTuple):
    left_score: int
    right_score: int
    crawford: bool
    opening_comment: int
    closing_comment: int
    automatic_doubles: int
    """The game's other records count the cube from 1 even so."""

    @classmethod
    def of(cls, record: bytes, version: int) -> "GameStart":
        read = cls(*struct.unpack_from("<ii?35xiii", record, 12))
        return read if version >= _AUTOMATIC_VERSION else read._replace(automatic_doubles=0)


class CubeRecord(NamedTuple):
    """One comes before every roll."""

    player: int
    doubled: int
    """1 or 0; −1 where the player has not decided, and −2 where they could not double."""
    to_double: int
    """Like the next two: 0 to pass, 1 to take, 2 to turn it again at once, −1 for no answer."""
    to_beaver: int
    to_raccoon: int
    cube: int
    """The power of two, signed for its owner."""
    board: bytes
    comment: int

    @classmethod
    def of(cls, record: bytes) -> "CubeRecord":
        return cls(*struct.unpack_from("<6i26s230xi", record, 12))


class MoveRecord(NamedTuple):
    board: bytes
    reached: bytes
    """Seen by the mover; all zero where the play was not made."""
    player: int
    first_die: int
    second_die: int
    cube: int
    is_invalid: bool
    comment: int

    @classmethod
    def of(cls, record: bytes) -> "MoveRecord":
        return cls(*struct.unpack_from("<26s26s3xi32x3i2368x?43xi", record, 9))


class GameEnd(NamedTuple):
    left_score: int
    right_score: int
    winner: int
    points: int
    ending: int

    @classmethod
    def of(cls, record: bytes) -> "GameEnd":
        return cls(*struct.unpack_from("<ii4xiii", record, 12))


def texts_of(record: bytes, version: int) -> dict[str, str | bytes]:
    """The names in a match record. Before Unicode they are bytes, in the encoding of the machine that wrote them."""
    texts: dict[str, str | bytes] = {
        key: struct.unpack_from(f"{size}p", record, at)[0] for key, (at, size) in _ANSI_AT.items()
    }
    places = _UNICODE_AT | ({"annotator": 1960} if version >= _TRANSCRIBER_VERSION else {})
    for key, at in places.items() if version >= _UNICODE_VERSION else ():
        texts[key] = record[at : at + 258].decode("utf-16-le", "replace").partition("\0")[0] or texts.get(key, "")
    return texts


def hops_of(numbers: tuple[int, ...]) -> list[tuple[int, int]]:
    """A play's pairs of points, which XG counts from 0 and ends with −1."""
    hops = []
    for source, target in zip(numbers[::2], numbers[1::2], strict=True):
        if not 0 <= source < BAR or target >= BAR:
            break
        hops.append((source + 1, max(target + 1, 0)))
    return hops


def played_hops(record: bytes) -> list[tuple[int, int]]:
    return hops_of(struct.unpack_from("<8i", record, 68))


def position_of(board: bytes) -> Position:
    """With the player who sees the board as the mover."""
    counts = struct.unpack("26b", board)
    try:
        return Position.checked(
            [count if count > 0 else 0 for count in counts], [-count if count < 0 else 0 for count in counts[::-1]]
        )
    except ImpossiblePositionError:
        raise damaged() from None


def rollout_in(record: bytes) -> Rollout | None:
    is_truncated, turns, level, trials, *margins = struct.unpack_from("<?3xi20xi52xi1932xff", record)
    return Rollout(trials, level, turns * is_truncated, *margins) if trials > 0 and _are_figures(margins) else None


def cube_equities(record: bytes, rollouts: Rollouts) -> CubeEquities | None:
    level, *figures, rollout = struct.unpack_from("<i28x10f124xi", record, 92)
    no_double, double_take, double_pass = figures[7:]
    if level < 0 or not double_pass or not _are_figures(figures):
        return None
    return CubeEquities(no_double, double_take, double_pass, _chances(figures), level, _one(rollouts, rollout, level))


def candidates(record: bytes, position: Position, dice: Dice, rollouts: Rollouts) -> Iterator[Candidate]:
    asked, count = struct.unpack_from("<i24xi", record, 160)
    by_result: dict[Position, Steps] | None = None
    for index in range(min(count, _MOST_CANDIDATES) if asked >= 0 else 0):
        steps = _steps(position, dice, hops_of(_HOPS.unpack_from(record, 1024 + index * _HOPS.size)))
        if not steps:  # A play that came from a text file may keep its merged steps.
            if by_result is None:
                by_result = {play.position: play.steps for play in legal_plays(position, dice)}
            with suppress(FormatError, KeyError):
                steps = by_result[position_of(_BOARD.unpack_from(record, 192 + index * _BOARD.size)[0])]
        (level,) = _LEVEL.unpack_from(record, 1280 + index * _LEVEL.size)
        figures = _EVALUATION.unpack_from(record, 1408 + index * _EVALUATION.size)
        (rollout,) = _NUMBER.unpack_from(record, 2344 + index * _NUMBER.size)
        if steps and level >= 0 and any(figures) and _are_figures(figures):
            yield Candidate(steps, figures[6], _chances(figures), level, _one(rollouts, rollout, level))


def _one(rollouts: Rollouts, index: int, level: int) -> Rollout | None:
    return rollouts[index] if level == ROLLOUT and 0 <= index < len(rollouts) else None


def _are_figures(figures: Sequence[float]) -> bool:
    return sum(map(abs, figures)) < 10**6  # Never true of NaN.


def _chances(figures: Sequence[float]) -> Chances:
    lose_backgammon, lose_gammon, _, win, win_gammon, win_backgammon = figures[:6]
    return win, win_gammon, win_backgammon, lose_gammon, lose_backgammon


def _steps(position: Position, dice: Dice, hops: list[tuple[int, int]]) -> Steps:
    """XG does not say which die made each step. Only where either could bear off must the rules be asked."""
    moves, targets = moves_of(dice), [target for _, target in hops]
    fitting = []
    for order in dict.fromkeys((moves, moves[::-1])):
        steps = tuple([Step(source, die) for (source, _), die in zip(hops, order, strict=False)])
        if [step.target for step in steps] == targets:
            fitting.append(steps)
    for steps in fitting[:-1] if OFF in targets else ():
        with suppress(IllegalPlayError):
            played(position, dice, steps)
            return steps
    return fitting[-1] if fitting else ()
