"""Who this device's player was in a match."""

from collections.abc import Collection

from barpoint.coach.screen_names import plain_name, seats_of
from barpoint.rules.match import DEFAULT_PLAYERS
from barpoint.storage.facts import dated
from barpoint.storage.library import Library
from barpoint.storage.object_stores import SEATS
from barpoint.storage.summary import NEITHER, Summary

SEAT = dated(SEATS)


def seat_of(summary: Summary, screen_names: Collection[str]) -> int | None:
    """What they said of this match; else the seat that they played in here; else the one with one of their names."""
    if summary.chosen_seat is not None:
        return None if summary.chosen_seat == NEITHER else summary.chosen_seat
    seats = seats_of(summary.players, screen_names) if summary.me is None else [summary.me]
    return seats[0] if len(seats) == 1 else summary.old_seat


def is_ambiguous(summary: Summary, screen_names: Collection[str]) -> bool:
    """Whether two of their names met, and they have yet to say which they were."""
    is_unsettled = summary.chosen_seat is None and seat_of(summary, screen_names) is None
    return is_unsettled and len(seats_of(summary.players, screen_names)) == 2


async def choose_seat(
    library: Library, summary: Summary, seat: int | None, screen_names: tuple[str, ...], now: int
) -> tuple[str, ...]:
    """Say who the player was, or with None that they were neither. Returns their screen names, to be saved.

    A name that is new to them becomes a screen name, in place of the opponent's. Otherwise no other match is affected.
    """
    players, names = summary.players, screen_names
    is_a_name = (
        seat is not None and players[seat] not in ("", *DEFAULT_PLAYERS) and len(set(map(plain_name, players))) == 2
    )
    if seat is not None and is_a_name and seat not in seats_of(players, names):
        names = players[seat], *(name for name in names if plain_name(name) != plain_name(players[1 - seat]))
    # What follows from the names is not stored, so that it follows when they are corrected.
    follows = seat is not None and seat_of(summary._replace(chosen_seat=None), names) == seat
    await library.set(SEAT, summary.id, None if follows else NEITHER if seat is None else seat, now)
    return names
