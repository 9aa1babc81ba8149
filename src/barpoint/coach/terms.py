"""The scale on which play is judged, and a rating over time."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, StrEnum

from barpoint.formats.errors import FormatError
from barpoint.text import Message, decimal, t

ERROR = 0.020
BLUNDER = 0.080
JOKER = 0.300
ROLLED = 100
"""In place of a depth, for a figure that comes from a rollout."""

_BAND_ENDS = (2.5, 5, 7.5, 12.5, 17.5, 22.5, 30)
_BANDS = (
    t("Grandmaster"),
    t("World class"),
    t("Expert"),
    t("Advanced"),
    t("Intermediate"),
    t("Casual"),
    t("Beginner"),
    t("Starting out"),
)
FEWEST_FOR_A_BAND = 20
"""A rating from fewer decisions says too little to be given a name."""
RECENT_DECISIONS = 200


class Kind(Enum):
    """A set of things that have a label for players, and a key that is stored. So a member is never renamed."""

    @property
    def key(self) -> str:
        return self.name.lower().replace("_", " ")

    @property
    def label(self) -> Message:
        label: Message = self.value
        return label


class Stage(StrEnum):
    OPENING = "opening"
    MIDDLE = "middle game"  # not for players
    RACE = "race"
    BEAR_OFF = "bear-off"
    CUBE = "cube"

    @property
    def label(self) -> Message:
        return _STAGES[self]


_STAGES = {
    Stage.OPENING: t("Opening"),
    Stage.MIDDLE: t("Middle game"),
    Stage.RACE: t("Race"),
    Stage.BEAR_OFF: t("Bear-off"),
    Stage.CUBE: t("Cube"),
}
GRADES = {"error": t("Error", context="a grade of mistake"), "blunder": t("Blunder")}
"""The label of each grade."""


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
    def rank(self) -> int | None:
        """Which band the rating falls in, from 0 for the strongest; None with too few decisions."""
        if self.pr is None or self.decisions < FEWEST_FOR_A_BAND:
            return None
        return bisect_right(_BAND_ENDS, round(self.pr, 1))

    @property
    def band(self) -> str | None:
        return None if self.rank is None else _BANDS[self.rank]


def pooled(ratings: Iterable[Rating]) -> Rating:
    return sum(ratings, Rating())


def is_figure(value: object) -> bool:
    return isinstance(value, int | float) and abs(value) < 1e18


def damaged_figure() -> FormatError:
    return FormatError(t("A figure in this review is damaged."))


def rating_text(rating: Rating) -> Message:
    """A rating never goes without its count of decisions."""
    if rating.pr is None:
        return t("no decisions")
    return t(
        "{rating} ({count} decision)",
        "{rating} ({count} decisions)",
        rating=decimal(rating.pr, 1),
        count=rating.decisions,
    )


def recent_rating(ratings: Sequence[Rating]) -> Rating:
    """The last of these pooled, back to where they hold enough decisions to mean something."""
    total = Rating()
    for rating in reversed(ratings):
        if total.decisions >= RECENT_DECISIONS:
            break
        total += rating
    return total


def trend(ratings: Sequence[Rating], count: int) -> list[Rating]:
    """The recent rating as it stood after each of the last so many matches."""
    return [recent_rating(ratings[: index + 1]) for index in range(len(ratings))[-count:]]
