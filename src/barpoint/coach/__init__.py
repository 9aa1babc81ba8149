"""Reviewing matches and saying why. The names in `__all__` are public; the modules that hold them are private."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from barpoint.coach.decisions import Decision
    from barpoint.coach.explain import explain_cube, explain_play
    from barpoint.coach.review import Review, review_match
    from barpoint.coach.shots import count_shots
    from barpoint.coach.terms import Rating

__all__ = ["Decision", "Rating", "Review", "count_shots", "explain_cube", "explain_play", "review_match"]

# Imported on first use, so that the lessons load without the engine.
_HOMES = {
    "Decision": "decisions",
    "Rating": "terms",
    "Review": "review",
    "count_shots": "shots",
    "explain_cube": "explain",
    "explain_play": "explain",
    "review_match": "review",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
