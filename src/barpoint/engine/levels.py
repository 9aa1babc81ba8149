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
    Level("beginner", "Beginner", 30.0, depth=0, noise=0.2),
    Level("casual", "Casual", 20.0, depth=0, noise=0.12),
    Level("intermediate", "Intermediate", 12.0, depth=0, noise=0.07),
    Level("advanced", "Advanced", 6.0, depth=0, noise=0.035),
    Level("expert", "Expert", 2.0, depth=0, noise=0.0),
    Level("world-class", "World class", 1.0, depth=2, noise=0.0),
)
"""Easiest first."""
