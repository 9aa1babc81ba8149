"""A player's rating over time."""

from collections.abc import Sequence

from barpoint.coach.terms import Rating

RECENT_DECISIONS = 200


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
