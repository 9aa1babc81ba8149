"""Dice that a player can check: each game's rolls follow from a seed whose hash is shown before the first roll."""

import hashlib
import os
from collections.abc import Sequence

from barpoint.rules.dice import Dice, throws
from barpoint.rules.events import Event, NextGame, Roll
from barpoint.rules.state import Phase, State
from barpoint.storage.match_record import MatchRecord


def new_secret() -> str:
    return os.urandom(32).hex()


def game_seed(secret: str, game: int) -> str:
    """One game's seed. Revealing it says nothing about the other games of the match."""
    return hashlib.sha256(f"{secret}:{game}".encode()).hexdigest()[:32]


def fingerprint(seed: str) -> str:
    return hashlib.sha256(seed.encode()).hexdigest()


def this_game(events: Sequence[Event]) -> Sequence[Event]:
    start = len(events)
    while start and not isinstance(events[start - 1], NextGame):
        start -= 1
    return events[start:]


def next_throws(record: MatchRecord) -> list[Dice]:
    """The next roll, after any ties that are thrown first at the opening."""
    state = record.match.state
    number = sum(isinstance(event, Roll) for event in this_game(record.match.events))
    thrown = []
    for dice in throws(game_seed(record.secret, state.game), number):
        thrown.append(dice)
        if state.phase is not Phase.OPENING or dice[0] != dice[1]:
            break
    return thrown


def roll_event(state: State, dice: Dice) -> Roll:
    """At the opening, the first die is player 1's and the second player 0's."""
    return Roll(int(dice[0] > dice[1]) if state.phase is Phase.OPENING else state.turn, dice)
