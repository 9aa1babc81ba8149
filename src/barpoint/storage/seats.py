"""Who this device's player was in a match."""

from barpoint.coach.screen_names import plain_name, seats_of
from barpoint.rules.match import DEFAULT_PLAYERS
from barpoint.storage.library import Dated, FactType, Library
from barpoint.storage.object_stores import SEATS
from barpoint.storage.summary import NEITHER, Summary, seat_of

SEAT = FactType(SEATS, Dated.load, Dated.dump, max)
_BY_NAME = -2


async def choose_seat(
    library: Library, summary: Summary, seat: int | None, names: tuple[str, ...], now: int
) -> tuple[str, ...]:
    """None is neither. Returns the screen names, where one that is new has taken the place of the opponent's."""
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
