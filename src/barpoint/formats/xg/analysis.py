"""The analysis and rollouts in eXtreme Gammon's records. What makes no sense is left out, as the match needs none."""

import struct
from collections.abc import Iterator, Sequence
from contextlib import suppress

from barpoint.formats.annotations import ROLLOUT, Candidate, Chances, CubeEquities, Rollout
from barpoint.formats.errors import FormatError
from barpoint.formats.xg.records import hops_of, position_of
from barpoint.rules.dice import Dice, moves_of
from barpoint.rules.errors import IllegalPlayError
from barpoint.rules.plays import Step, Steps, legal_plays, played
from barpoint.rules.position import OFF, Position

_MOST_CANDIDATES = 32
_BOARD, _HOPS, _LEVEL, _EVALUATION, _NUMBER = map(struct.Struct, ("26s", "<8b", "<h2x", "<7f", "<i"))

Rollouts = Sequence[Rollout | None]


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
