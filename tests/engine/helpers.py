import asyncio
import functools
from dataclasses import replace

from barpoint.rules import START, Cube, Phase, Settings, State
from tests.rules.helpers import position

MONEY = Settings(0)
CUBELESS = Settings(0, cube_limit=1)


def run(coroutine):
    """The local engine never waits, so this needs no event loop."""
    try:
        coroutine.send(None)
    except StopIteration as finished:
        return finished.value
    raise AssertionError("the local engine waited for something")


def in_a_loop(test):
    """Runs an async test in an event loop of its own."""

    @functools.wraps(test)
    def run_test(*args, **kwargs):
        asyncio.run(asyncio.wait_for(test(*args, **kwargs), 120))

    return run_test


def state_of(mover=None, opponent=None, dice=None, settings=MONEY, cube=(1, None), **fields):
    """Player 1 on turn. Both sides are in the mover's numbering; with neither, it is the opening position."""
    checkers = position(mover, opponent) if mover else START
    return State(settings, checkers, 1, Phase.PLAY if dice else Phase.ROLL, dice, Cube(*cube), **fields)


def at_score(state, away, opponent_away, crawford=False, length=25):
    return replace(state, settings=Settings(length), scores=(length - opponent_away, length - away), crawford=crawford)


def rolls_each(rolls, **fields):
    """A bear-off in which neither side can miss."""
    return state_of(f"1x{2 * rolls}", f"24x{2 * rolls}", **fields)
