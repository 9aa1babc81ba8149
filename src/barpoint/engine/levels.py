"""How strongly the computer plays."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Level:
    key: str
    name: str
    rating: float
    """Measured error: 500 times the equity lost per checker play. Lower is stronger."""
    depth: int
    noise: float
    """The standard deviation of the error with which it sees each play's equity."""


LEVELS = (
    Level("beginner", "Beginner", 29.8, depth=0, noise=0.21),
    Level("casual", "Casual", 20.6, depth=0, noise=0.14),
    Level("intermediate", "Intermediate", 12.2, depth=0, noise=0.085),
    Level("advanced", "Advanced", 5.7, depth=0, noise=0.04),
    Level("expert", "Expert", 2.0, depth=0, noise=0.0),
    Level("world-class", "World class", 0.4, depth=2, noise=0.0),
)
"""Easiest first."""
