"""When the computer gives up, and when it lets its opponent do so."""

from math import ceil

from barpoint.engine.engine import Engine
from barpoint.engine.match_equity import Payoffs
from barpoint.rules import OFF, Phase, State, pips
from barpoint.rules.position import BAR, HOME, Side, rearmost

# The nets never quite say "impossible", so a trace of a gammon is no reason to refuse.
_NEGLIGIBLE = 0.002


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
        most = 1 if loser[OFF] else 3 if rearmost(loser) >= BAR - HOME else 2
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
