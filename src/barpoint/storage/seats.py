"""Who this device's player was in a match."""

from collections.abc import Collection

from barpoint.coach.screen_names import plain_name, seats_of
from barpoint.rules.match import DEFAULT_PLAYERS
from barpoint.storage.facts import Dated, FactType
from barpoint.storage.library import Library
from barpoint.storage.object_stores import SEATS
from barpoint.storage.summary import NEITHER, Summary

SEAT = FactType(SEATS, Dated.load, Dated.dump, max)
_BY_NAME = -2


def seat_of(summary: Summary, screen_names: Collection[str]) -> int | None:
    """What they said of this match; else the seat that they played in here; else the one with one of their names."""
    if summary.chosen_seat is not None:
        return None if summary.chosen_seat == NEITHER else summary.chosen_seat
    seats = seats_of(summary.players, screen_names) if summary.me is None else [summary.me]
    return seats[0] if len(seats) == 1 else summary.old_seat


async def choose_seat(
    library: Library, summary: Summary, seat: int | None, names: tuple[str, ...], now: int
) -> tuple[str, ...]:
    """Say who the player was, or with None that they were neither. Returns their screen names, to be saved.

    A name that is new to them becomes a screen name, in place of the opponent's. Otherwise no other match is affected.
    """
    if seat is not None and seat not in seats_of(summary.players, names):
        own, opponent = summary.players[seat], plain_name(summary.players[1 - seat])
        if own not in ("", *DEFAULT_PLAYERS) and plain_name(own) != opponent:
            names = own, *(name for name in names if plain_name(name) != opponent)
    # What follows from the names is not stored, so that it follows when they are corrected.
    follows = seat_of(summary._replace(chosen_seat=None), names) == seat
    stored = await library.fact(SEAT, summary.id)
    when = max(now, stored.updated + 1 if stored else 0)  # The stored choice may come from a device with a fast clock.
    await library.add(SEAT, summary.id, Dated(when, NEITHER if seat is None else _BY_NAME if follows else seat))
    return names
