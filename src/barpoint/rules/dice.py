"""Rolls, and fair rolls from a seed."""

import hashlib
from collections.abc import Iterator
from itertools import count

from barpoint.rules.errors import IllegalActionError

Dice = tuple[int, int]

ROLLS: tuple[tuple[Dice, int], ...] = tuple(
    ((high, low), 1 if high == low else 2) for high in range(1, 7) for low in range(1, high + 1)
)
"""The 21 distinct rolls, each with the number of ways in 36 to throw it."""

_UNBIASED_BYTES = 252  # The largest multiple of 6 that a byte can hold.


def check_dice(dice: Dice) -> None:
    if len(dice) != 2 or not all(die in range(1, 7) for die in dice):
        raise IllegalActionError("A roll is two dice, each from 1 to 6.")


def moves_of(dice: Dice) -> tuple[int, ...]:
    """The numbers to play, higher first: four of them for doubles."""
    high, low = max(dice), min(dice)
    return (high,) * 4 if high == low else (high, low)


def throws(seed: str, number: int) -> Iterator[Dice]:
    """Endless unbiased throws for one roll of a game. Only an opening tie needs more than the first."""
    digests = (hashlib.sha256(f"{seed}:{number}:{block}".encode()).digest() for block in count())
    faces = (byte % 6 + 1 for digest in digests for byte in digest if byte < _UNBIASED_BYTES)
    return zip(faces, faces, strict=True)
