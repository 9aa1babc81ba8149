"""Requests to the kernel and its replies, as bytes. src/kernel/exports.c is the other end."""

import struct
from collections.abc import Iterable
from enum import IntEnum
from functools import lru_cache

from barpoint.engine.answers import Chances, EngineError, RankedPlay
from barpoint.engine.match_equity import Payoffs
from barpoint.rules import ROLLS, Cube, Position, Settings, State, Step
from barpoint.text import t

DEPTHS = (0, 1, 2, 3, 4)
MOST_INCLUDED = 255
TRIALS = struct.Struct("<IH4B2xII")
"""A plan as in src/kernel/rollout.h, the number of the first trial, and how many to play."""

_CUBE_LEVELS = 8
_CENTRE = 2
_STAKES = struct.Struct(f"<{6 * _CUBE_LEVELS}f{2 * _CUBE_LEVELS}?4B")
_PLAY = struct.Struct("<26s26s4si6f")
_STEPS = {source << 3 | die: Step(source, die) for source in range(1, 26) for die in range(1, 7)}


class Task(IntEnum):
    RANK_PLAYS = 0
    JUDGE_CUBE = 1
    ROLL_EQUITIES = 2
    BEAROFF_ROLLS = 3
    IDENTITY = 4
    PLAY_TRIALS = 5
    CUBE_TRIALS = 6


def check_depth(depth: int) -> None:
    if depth not in DEPTHS:
        raise EngineError(t("The engine searches to a depth from 0 to 4, not {depth}.", depth=str(depth)))


def make_request(
    task: Task,
    state: State,
    depth: int = 0,
    positions: Iterable[Position] = (),
    rolls: tuple[int, int] = (0, len(ROLLS)),
    trials: bytes = bytes(TRIALS.size),
) -> bytes:
    """`rolls` is the part of `ROLLS` that a cube decision sums over, and `trials` is packed by `TRIALS`."""
    boards = [bytes(position.mover + position.opponent) for position in (state.position, *positions)]
    if len(boards) > MOST_INCLUDED + 1:
        raise EngineError(t("At most {most} plays can be singled out.", most=MOST_INCLUDED))
    pair = (max(state.dice), min(state.dice)) if task is Task.RANK_PLAYS and state.dice else rolls
    stakes = _make_stakes(state.settings, state.turn, state.cube, state.scores, state.crawford)
    return b"".join((bytes((task, depth, *pair)), stakes, trials, *boards))


@lru_cache(maxsize=64)
def _make_stakes(settings: Settings, turn: int, cube: Cube, scores: tuple[int, int], crawford: bool) -> bytes:
    """For each value that the cube may reach: what each kind of win is worth to each player, and who may double."""
    state = State(settings, turn=turn, cube=cube, scores=scores, crawford=crawford)
    payoffs = Payoffs(state)
    wins: list[float] = []
    may_double: list[bool] = []
    for level in range(_CUBE_LEVELS):
        value = cube.value << level
        paid = (1, 2, 3) if level or state.gammons_count else (1, 1, 1)
        wins += [sign * payoffs.equity(sign * value, kind) for sign in (1, -1) for kind in paid]
        turns = level < _CUBE_LEVELS - 1 and value < settings.cube_limit and not crawford
        may_double += [turns and not 0 < settings.length <= scores[player] + value for player in (turn, 1 - turn)]
    last_level = next(level for level in range(1, _CUBE_LEVELS) if not any(may_double[2 * level : 2 * level + 2]))
    owner = _CENTRE if cube.owner is None else int(cube.owner != turn)
    # The nets' cube corrections are for standard money play. A cube limit three doubles away makes no real difference.
    is_money = not settings.length and settings.rules.highest_level == 3
    is_far = [is_money and cube.value << level + 3 <= settings.cube_limit for level in range(last_level + 1)]
    return _STAKES.pack(*wins, *may_double, last_level + 1, owner, settings.beavers, sum(is_far))


def parse_plays(reply: bytes) -> tuple[RankedPlay, ...]:
    return tuple(
        RankedPlay(
            tuple(_STEPS[code] for code in steps if code),
            Position(tuple(mover), tuple(opponent)),
            equity,
            Chances(*chances),
            depth,
        )
        for mover, opponent, steps, depth, equity, *chances in _PLAY.iter_unpack(reply)
    )


def parse_numbers(reply: bytes) -> tuple[float, ...]:
    return struct.unpack(f"<{len(reply) // 4}f", reply)
