"""Dice that a player can check: each game's rolls follow from a seed whose hash is shown before the first roll."""

import hashlib
import os
from collections.abc import Iterator
from itertools import takewhile

from barpoint.rules.dice import Dice, throws
from barpoint.rules.events import NextGame, Roll
from barpoint.storage.match_record import MatchRecord


def new_secret() -> str:
    return os.urandom(32).hex()


def game_seed(secret: str, game: int) -> str:
    """One game's seed. Revealing it says nothing about the other games of the match."""
    return hashlib.sha256(f"{secret}:{game}".encode()).hexdigest()[:32]


def seed_hash(seed: str) -> str:
    return hashlib.sha256(seed.encode()).hexdigest()


def next_throws(record: MatchRecord) -> Iterator[Dice]:
    """The throws for the next roll. They depend on how many rolls the game has had, and on nothing that is played."""
    this_game = takewhile(lambda event: not isinstance(event, NextGame), reversed(record.match.events))
    return throws(game_seed(record.secret, record.match.state.game), sum(type(event) is Roll for event in this_game))
