"""The drill deck: the player's mistakes and whatever else they have answered, less what they have removed."""

from collections.abc import Sequence
from dataclasses import replace

from barpoint.coach.drills import Card, drill_xgid, due_cards, dump_card, load_card
from barpoint.storage.library import FactType, Library
from barpoint.storage.object_stores import DRILLS
from barpoint.storage.stats import Matches, cached_in_parts, mistakes_of, read_stats

CARD = FactType(DRILLS, load_card, dump_card, Card.merged)


async def read_deck(library: Library, screen_names: tuple[str, ...]) -> list[Card]:
    """A card has a `loss` only if it is one of the player's own mistakes."""

    async def losses(matches: Matches) -> list[tuple[float, str]]:
        found = {(round(each.loss, 3), drill_xgid(each.xgid)) for _, each in await mistakes_of(library, matches)}
        # A record may turn a cube that is dead, which is no question.
        return [(loss, xgid) for loss, xgid in found if not Card(xgid).is_cube or Card(xgid).is_sound]

    matches = (await read_stats(library, screen_names)).counted
    deck = {xgid: Card(xgid, loss) for loss, xgid in sorted(await cached_in_parts(library, "drills", matches, losses))}
    for card in (await library.facts(CARD)).values():
        if card.tries or card.xgid in deck:
            deck[card.xgid] = card.merged(deck.get(card.xgid, card))
    return [deck[xgid] for xgid in sorted(deck) if not deck[xgid].is_removed]


async def due_count(library: Library, screen_names: tuple[str, ...], now: int) -> int:
    return len(due_cards(await read_deck(library, screen_names), now))


async def with_answers(library: Library, cards: Sequence[Card]) -> list[Card]:
    stored = await library.facts(CARD)
    return [card.merged(stored.get(card.key, card)) for card in cards]


async def save_card(library: Library, card: Card) -> None:
    await library.add(CARD, card.key, replace(card, loss=0))
