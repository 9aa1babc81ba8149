"""How strongly the computer plays. `make tables` measures the ratings and writes them here."""

from dataclasses import dataclass

from barpoint.text import t

RATED_WITH = "7556b64fc262"
"""The identity of the engine whose ratings these are."""


@dataclass(frozen=True, slots=True)
class Level:
    key: str
    name: str
    """Also what a person with the same PR is called."""
    rating: float
    """Its PR, as the review measures a person's. Lower is stronger."""
    depth: int
    noise: float
    """The standard deviation of the error with which it sees each play's equity."""


LEVELS = (
    Level("beginner", t("Beginner"), 26.5, depth=0, noise=0.19),
    Level("casual", t("Casual"), 20.5, depth=0, noise=0.15),
    Level("intermediate", t("Intermediate"), 15.3, depth=0, noise=0.115),
    Level("advanced", t("Advanced"), 9.7, depth=0, noise=0.08),
    Level("expert", t("Expert"), 6.1, depth=0, noise=0.056),
    Level("world-class", t("World class"), 3.4, depth=2, noise=0.04),
    Level("grandmaster", t("Grandmaster"), 0.1, depth=4, noise=0.0),
)
"""Easiest first."""
