"""Requests to the kernel and its replies, as bytes. src/kernel/exports.c is the other end."""

import struct
from collections.abc import Iterable
from enum import IntEnum
from functools import lru_cache

from barpoint.engine.answers import Chances, EngineError, RankedPlay
from barpoint.engine.match_equity import Worth
from barpoint.rules import Cube, Position, Settings, State, Step

DEPTHS = (0, 1, 2)
MOST_INCLUDED = 255

_CUBE_LEVELS = 8
_CENTRE = 2
_STAKES = struct.Struct(f"<{6 * _CUBE_LEVELS}f{2 * _CUBE_LEVELS}?3Bx")
_PLAY = struct.Struct("<26s26s4si6f")
_STEPS = {source << 3 | die: Step(source, die) for source in range(1, 26) for die in range(1, 7)}


class Task(IntEnum):
    RANK_PLAYS = 0
    JUDGE_CUBE = 1
    ROLL_EQUITIES = 2
    BEAROFF_ROLLS = 3


def make_request(task: Task, state: State, depth: int, include: Iterable[Position] = ()) -> bytes:
    if depth not in DEPTHS:
        raise EngineError(f"The engine searches to depth 0, 1 or 2, not {depth}.")
    boards = [bytes(position.mover + position.opponent) for position in (state.position, *include)]
    if len(boards) > MOST_INCLUDED + 1:
        raise EngineError(f"At most {MOST_INCLUDED} plays can be singled out for a full search.")
    dice = state.dice or (0, 0)
    stakes = _make_stakes(state.settings, state.turn, state.cube, state.scores, state.crawford)
    return b"".join((bytes((task, depth, max(dice), min(dice))), stakes, *boards))


@lru_cache(maxsize=64)
def _make_stakes(settings: Settings, turn: int, cube: Cube, scores: tuple[int, int], crawford: bool) -> bytes:
    """For each value that the cube may reach: what each kind of win is worth to each player, and who may double."""
    state = State(settings, turn=turn, cube=cube, scores=scores, crawford=crawford)
    worth = Worth(state)
    wins: list[float] = []
    may_double: list[bool] = []
    for level in range(_CUBE_LEVELS):
        value = cube.value << level
        paid = (1, 2, 3) if level or state.gammons_count else (1, 1, 1)
        wins += [sign * worth.equity(sign * value * times) for sign in (1, -1) for times in paid]
        turns = level < _CUBE_LEVELS - 1 and value < settings.cube_limit and not crawford
        may_double += [turns and not 0 < settings.length <= scores[player] + value for player in (turn, 1 - turn)]
    last_level = next(level for level in range(1, _CUBE_LEVELS) if not any(may_double[2 * level : 2 * level + 2]))
    owner = _CENTRE if cube.owner is None else int(cube.owner != turn)
    return _STAKES.pack(*wins, *may_double, last_level + 1, owner, settings.beavers)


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
