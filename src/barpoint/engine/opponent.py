"""What the computer does on its turn. It sees the state alone, and never the dice to come."""

from collections.abc import Awaitable, Callable, Sequence
from math import ceil
from random import Random
from typing import TypeVar

from barpoint.engine.answers import CubeVerdict, RankedPlay
from barpoint.engine.deep import DEEPEST_IN_KERNEL, FILTERS
from barpoint.engine.engine import Engine
from barpoint.engine.levels import Level
from barpoint.engine.match_equity import Payoffs
from barpoint.rules import OFF, Accept, Beaver, Double, Drop, Event, Phase, Play, Refuse, Resign, State, Take, pips
from barpoint.rules.position import BAR, HOME, Side, rearmost
from barpoint.rules.referee import loss_level

# A weak level errs only among plays that a person might consider.
_MOST_CONSIDERED = 10
_WORST_LOSS_IN_NOISES = 2.5
# Depth 4 takes seconds while there is contact.
_DEEPEST_WITH_CONTACT = 3
_CLOSE_CUBE = {3: 0.12, 4: 0.06}
# The nets never quite say "impossible", so a trace of a gammon is no reason to refuse.
_NEGLIGIBLE = 0.002

Answer = TypeVar("Answer")


async def choose(engine: Engine, state: State, level: Level, rng: Random, may_resign: bool = True) -> Event | None:
    """The action of the player who must act, or None where they should roll or the game is over.

    It resigns only a certain loss. After a refusal, pass `may_resign=False` so that it plays on.
    """
    if state.resignation:
        return Accept() if await is_enough(engine, state, state.resignation.level) else Refuse()
    if state.phase is Phase.PLAY:
        plays = await _search(engine.rank_plays, _has_a_rival, state, level)
        return Play(_pick(state, plays, level, rng).steps if plays else ())
    if state.phase is Phase.DOUBLED:
        return await _answer_double(engine, state, level, rng)
    if state.phase is not Phase.ROLL:
        return None
    if may_resign and (loss := await certain_loss(engine, state)):
        return Resign(state.turn, loss)
    return Double() if state.can_double and await _wants_to_double(engine, state, level, rng) else None


async def _search(
    search: Callable[[State, int], Awaitable[Answer]],
    is_close: Callable[[Answer, int], bool],
    state: State,
    level: Level,
) -> Answer:
    """Deeper while the choice is close. Time is never a reason to stop, so that every device makes the same choice."""
    depth = min(level.depth, DEEPEST_IN_KERNEL)
    deepest = min(level.depth, _DEEPEST_WITH_CONTACT) if state.position.has_contact else level.depth
    while True:
        answer, depth = await search(state, depth), depth + 1
        if depth > deepest or not is_close(answer, depth):
            return answer


def _has_a_rival(plays: Sequence[RankedPlay], depth: int) -> bool:
    return len(plays) > 1 and plays[0].equity - plays[1].equity <= FILTERS[depth].margin


def _is_near_doubling(verdict: CubeVerdict, depth: int) -> bool:
    return abs(verdict.doubled - verdict.no_double) < _CLOSE_CUBE[depth]


def _is_near_passing(verdict: CubeVerdict, depth: int) -> bool:
    return abs(verdict.double_take - verdict.double_pass) < _CLOSE_CUBE[depth]


def _pick(state: State, plays: Sequence[RankedPlay], level: Level, rng: Random) -> RankedPlay:
    best = plays[0]
    if not level.noise:
        return best
    floor = best.equity - _WORST_LOSS_IN_NOISES * level.noise
    considered = [play for play in plays[:_MOST_CONSIDERED] if play.equity >= floor]
    if not state.position.has_contact:
        # Even a beginner brings checkers home and takes them off.
        considered = [play for play in considered if _progress(play) >= _progress(best)]
    return max(considered, key=lambda play: rng.gauss(play.equity, level.noise))


def _progress(play: RankedPlay) -> tuple[int, int]:
    side = play.position.mover
    return side[OFF], -sum(count * (point - HOME) for point, count in enumerate(side) if point > HOME)


async def _wants_to_double(engine: Engine, state: State, level: Level, rng: Random) -> bool:
    verdict = await _search(engine.judge_cube, _is_near_doubling, state, level)
    # The chance to double comes every turn, so noise both ways would nearly always double early. Weak levels are late.
    doubt = abs(rng.gauss(0, level.noise))
    nothing_to_lose = state.scores[1 - state.turn] + state.cube.value >= state.settings.length > 0
    is_obvious = not doubt or nothing_to_lose or verdict.double_take > verdict.double_pass + doubt
    return verdict.should_double and (is_obvious or verdict.doubled - verdict.no_double > doubt)


async def _answer_double(engine: Engine, state: State, level: Level, rng: Random) -> Event:
    verdict = await _search(engine.judge_cube, _is_near_passing, state, level)
    # After a beaver it is the player on turn who answers.
    taking = verdict.double_take if state.actor == state.turn else -verdict.double_take
    if state.can_beaver and taking > level.noise:
        return Beaver()
    doubt = rng.gauss(0, level.noise) * min(1.0, 8 * verdict.chances.win, 8 * verdict.chances.lose)
    return Take() if taking + doubt > -verdict.double_pass else Drop()


async def certain_loss(engine: Engine, state: State) -> int | None:
    """1, 2 or 3 where the player on roll loses a single game, gammon or backgammon whatever the dice do."""
    loser, winner = state.position.mover, state.position.opponent
    if state.position.has_contact or rearmost(winner) > HOME:
        return None
    if rearmost(loser) <= HOME:
        chances = await engine.chances(state)  # Exact, from the bear-off table.
        is_lost, least, most = chances.win == 0, 1, 2 if chances.lose_gammon else 1
    else:
        steps_left = 4 * ceil(pips(winner) / 2)  # Doubles every time, against a winner who moves two pips a roll.
        is_lost = _steps_to(loser, OFF) > steps_left
        most = loss_level(loser)
        least = min(most, 1 + (_steps_to(loser, HOME) >= steps_left) + (_steps_to(loser, BAR - HOME - 1) > steps_left))
    # A gammon or backgammon that would pay no more is not offered.
    highest = state.levels_that_count(1 - state.turn)[-1]
    return min(least, highest) if is_lost and min(least, highest) == min(most, highest) else None


def _steps_to(side: Side, goal: int) -> int:
    """The sixes needed to bring every checker to a point or past it."""
    return sum(count * ceil((point - goal) / 6) for point, count in enumerate(side) if point > goal)


async def is_enough(engine: Engine, state: State, level: int) -> bool:
    """Whether the resignation on offer is worth as much as playing on."""
    equity = await _equity_of_turn(engine, state)
    offered = Payoffs(state, state.actor).equity(state.cube.value, level if state.gammons_count else 1)
    return offered >= (equity if state.actor == state.turn else -equity) - _NEGLIGIBLE


async def _equity_of_turn(engine: Engine, state: State) -> float:
    if state.dice:
        plays = await engine.rank_plays(state)
        return plays[0].equity if plays else (await engine.roll_equities(state))[max(state.dice), min(state.dice)]
    verdict = await engine.judge_cube(state)
    if state.phase is not Phase.DOUBLED:
        return verdict.equity
    return verdict.doubled if state.actor != state.turn else max(verdict.double_take, -verdict.double_pass)
