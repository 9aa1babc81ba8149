"""The player's drills, and which of them to ask next."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from operator import attrgetter

from barpoint.coach.drills import Card, due_cards
from barpoint.coach.starter import STARTER
from barpoint.components.stats_prompts import finish_reviews
from barpoint.errors import BarpointError
from barpoint.rules.state import State
from barpoint.runtime.services import Services
from barpoint.storage.drills import read_deck

ROUND = 10


async def load_deck(services: Services) -> list[Card]:
    """Where storage fails, the player is told, and can still do the beginner puzzles."""
    try:
        await services.store.flush()
        deck = await read_deck(await services.store.library(), services.preferences.screen_names)
        services.spawn(finish_reviews(services))
        return deck
    except BarpointError as error:
        services.warn(error)
        return []


def unseen_starters(deck: Iterable[Card]) -> list[Card]:
    seen = {card.xgid for card in deck}
    return [Card(xgid) for xgid in STARTER if xgid not in seen]


def next_round(deck: Sequence[Card], now: int) -> list[Card]:
    """What is due; or else beginner puzzles; or else what comes due soonest."""
    cards = first_sound(due_cards(deck, now)) or first_sound(unseen_starters(deck))
    return cards or first_sound(sorted(deck, key=attrgetter("due")))


def first_sound(cards: Iterable[Card], most: int = ROUND) -> list[Card]:
    return list(islice((card for card in cards if card.is_sound), most))


def positions_in(xgids: Iterable[str]) -> Iterator[tuple[str, State]]:
    """One that cannot be read is passed over, and stays stored."""
    for xgid in xgids:
        with suppress(BarpointError):
            yield xgid, Card(xgid).state
