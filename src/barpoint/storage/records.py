"""Ratings and drills, as the library keeps them."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from barpoint.coach.drills import Card, dump_card, load_card
from barpoint.coach.progress import Report, load_report
from barpoint.errors import BarpointError
from barpoint.formats.errors import NewerVersionError
from barpoint.storage.database import Transaction
from barpoint.storage.library import Library
from barpoint.storage.object_stores import DRILLS, RATINGS, load_or_set_aside

_Record = TypeVar("_Record")


async def all_cards(library: Library) -> list[Card]:
    return await read_shelf(library, DRILLS, load_card)


async def stored_card(library: Library, card: Card) -> Card | None:
    return await read_record(library, DRILLS, card.key, load_card)


async def as_stored(library: Library, cards: Sequence[Card]) -> list[Card]:
    """Each with the answers that the player has given to it. One that cannot be read is taken as new."""
    found = []
    for card, text in zip(cards, await library.database.get([(DRILLS, card.key) for card in cards]), strict=True):
        try:
            found.append(card if text is None else load_card(text).merged(card))
        except BarpointError:
            found.append(card)
    return found


async def add_cards(library: Library, cards: Iterable[Card]) -> None:
    """A drill that is there already keeps its answers."""
    offered = list(cards)

    async def work(transaction: Transaction) -> None:
        await transaction.fetch((DRILLS, card.key) for card in offered)
        for card in offered:
            await merge_card(transaction, card)

    await library.change(work)


async def merge_card(transaction: Transaction, card: Card) -> bool:
    """Returns whether the stored drill gained anything."""
    try:
        kept = await load_or_set_aside(transaction, DRILLS, card.key, load_card)
    except NewerVersionError:
        return False
    merged = kept.merged(card) if kept else card
    if merged != kept:
        transaction.put(DRILLS, card.key, dump_card(merged))
    return merged != kept


async def drop_untried(library: Library, cards: Iterable[Card]) -> None:
    for card in cards:
        if (stored := await stored_card(library, card)) and not stored.tries:
            await library.remove(DRILLS, card.key)


async def stored_report(library: Library, match_id: str) -> Report | None:
    return await read_record(library, RATINGS, match_id, load_report)


async def read_record(library: Library, shelf: str, name: str, load: Callable[[str], _Record]) -> _Record | None:
    text = await library.read(shelf, name)
    return next(iter(await _loaded(library, shelf, [] if text is None else [(name, text)], load)), None)


async def read_shelf(library: Library, shelf: str, load: Callable[[str], _Record]) -> list[_Record]:
    return await _loaded(library, shelf, await library.database.scan(shelf), load)


async def _loaded(
    library: Library, shelf: str, rows: list[tuple[str, str]], load: Callable[[str], _Record]
) -> list[_Record]:
    """A damaged record is set aside for backups to keep. One from a later release stops the page, which says why."""
    records = []
    for name, text in rows:
        try:
            records.append(load(text))
        except NewerVersionError:
            raise
        except BarpointError:
            await library.remove(shelf, name, is_damaged=True)
    return records
