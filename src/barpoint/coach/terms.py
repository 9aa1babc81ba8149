"""The scale on which play is judged."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

ERROR = 0.020
BLUNDER = 0.080
JOKER = 0.300

_BAND_ENDS = (2.5, 5, 7.5, 12.5, 17.5, 22.5, 30)
_BANDS = ("World champion", "World class", "Expert", "Advanced", "Intermediate", "Casual", "Beginner", "Starting out")
FEWEST_FOR_A_BAND = 20
"""A rating from fewer decisions says too little to be given a name."""


class Stage(StrEnum):
    OPENING = "opening"
    MIDDLE = "middle game"
    RACE = "race"
    BEAR_OFF = "bear-off"
    CUBE = "cube"


def grade(loss: float) -> str:
    """`blunder`, `error` or nothing. It goes by the three decimals that the player is shown."""
    shown = round(loss, 3)
    return "blunder" if shown >= BLUNDER else "error" if shown >= ERROR else ""


@dataclass(frozen=True, slots=True)
class Rating:
    """Equity lost over a number of decisions. Adding ratings pools them by decisions."""

    decisions: int = 0
    equity_lost: float = 0.0

    def __add__(self, other: "Rating") -> "Rating":
        return Rating(self.decisions + other.decisions, self.equity_lost + other.equity_lost)

    @property
    def pr(self) -> float | None:
        """The performance rating, lower for better play; None with no decision to rate."""
        return 500 * self.equity_lost / self.decisions if self.decisions else None

    @property
    def band(self) -> str | None:
        if self.pr is None or self.decisions < FEWEST_FOR_A_BAND:
            return None
        return _BANDS[bisect_right(_BAND_ENDS, round(self.pr, 1))]


def pooled(ratings: Iterable[Rating]) -> Rating:
    return sum(ratings, Rating())
