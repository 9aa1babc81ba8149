"""How throws of the dice become a roll, at the opening and after it."""

from collections.abc import Iterable
from typing import NamedTuple

from barpoint.rules.dice import Dice
from barpoint.rules.events import Roll
from barpoint.rules.state import Phase, State


class Thrown(NamedTuple):
    roll: Roll | None
    """None if the throws ran out first."""
    earlier: tuple[Dice, ...]
    """Throws of one die each that the log leaves out: ties and, where the starter rolls afresh, the deciding one."""


def has_opening_throw(state: State) -> bool:
    """Whether each player is about to throw one die to see who starts."""
    return state.phase is Phase.OPENING and state.starter is None


def opening_winner(dice: Dice) -> int:
    """In a throw of one die each, the first is player 1's and the second player 0's."""
    return int(dice[0] > dice[1])


def roll_from(state: State, throws: Iterable[Dice]) -> Thrown:
    """The next roll, from as few of these throws as the rules need."""
    player = None if has_opening_throw(state) else state.turn
    earlier: tuple[Dice, ...] = ()
    for dice in throws:
        if player is not None:
            return Thrown(Roll(player, dice), earlier)
        if dice[0] != dice[1]:
            player = opening_winner(dice)
            if not state.settings.rules.rolls_afresh:
                return Thrown(Roll(player, dice), earlier)
        earlier += (dice,)
    return Thrown(None, earlier)
