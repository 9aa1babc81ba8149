"""Reviews, ratings and drills, as the library keeps them."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from barpoint.browser import library
from barpoint.coach.drills import Card, dump_card, load_card
from barpoint.coach.progress import Report, dump_report, load_report
from barpoint.errors import BarpointError
from barpoint.formats.errors import NewerVersionError

REVIEWS, RATINGS, DRILLS = "reviews", "ratings", "drills"

_Entry = TypeVar("_Entry")


async def all_cards() -> list[Card]:
    return await _read(DRILLS, await library.shelf_all(DRILLS), load_card)


async def stored_card(card: Card) -> Card | None:
    return await _read_one(DRILLS, card.key, load_card)


async def put_card(card: Card) -> None:
    await library.shelf_put(DRILLS, card.key, dump_card(card))


async def add_cards(cards: Iterable[Card]) -> None:
    """A drill that is there already keeps its schedule."""
    for card in cards:
        if await library.shelf_get(DRILLS, card.key) is None:
            await put_card(card)


async def drop_untried(cards: Iterable[Card]) -> None:
    for card in cards:
        if (stored := await stored_card(card)) and not stored.tries:
            await library.shelf_delete(DRILLS, card.key)


async def all_reports() -> list[Report]:
    return await _read(RATINGS, await library.shelf_all(RATINGS), load_report)


async def stored_report(match_id: str) -> Report | None:
    return await _read_one(RATINGS, match_id, load_report)


async def put_report(report: Report) -> None:
    await library.shelf_put(RATINGS, report.match_id, dump_report(report))


async def _read_one(shelf: str, key: str, load: Callable[[str], _Entry]) -> _Entry | None:
    text = await library.shelf_get(shelf, key)
    return next(iter(await _read(shelf, {} if text is None else {key: text}, load)), None)


async def _read(shelf: str, texts: dict[str, str], load: Callable[[str], _Entry]) -> list[_Entry]:
    """A damaged entry is set aside for backups to keep. One from a later release stops the page, which says why."""
    entries = []
    for key, text in texts.items():
        try:
            entries.append(load(text))
        except NewerVersionError:
            raise
        except BarpointError:
            await library.shelf_set_aside(shelf, key)
    return entries
