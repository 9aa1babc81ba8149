"""The drill deck: the player's mistakes and whatever else they have answered, less what they have removed."""

from collections.abc import Sequence
from dataclasses import replace

from barpoint.coach.drills import Card, drill_xgid, due_cards, dump_card, load_card
from barpoint.formats.fields import Json
from barpoint.storage.facts import FactType
from barpoint.storage.library import Library
from barpoint.storage.object_stores import DRILLS
from barpoint.storage.stats import MatchStats, cached_total, mistakes_of, read_stats

CARD = FactType(DRILLS, load_card, dump_card, Card.merged)


async def read_deck(library: Library, screen_names: tuple[str, ...]) -> list[Card]:
    """A card has a `loss` only if it is one of the player's own mistakes."""

    async def losses_in(matches: Sequence[MatchStats]) -> Json:
        losses = {
            drill_xgid(each.xgid): round(each.loss, 3) for _, each in reversed(await mistakes_of(library, matches))
        }
        # A record may turn a cube that is dead, which is no question.
        return {xgid: loss for xgid, loss in losses.items() if not Card(xgid).is_cube or Card(xgid).is_sound}

    def combine(parts: list[Json]) -> Json:
        return dict(sorted((pair for part in parts for pair in part.items()), key=lambda pair: pair[1]))

    losses = await cached_total(
        library, "drills", (await read_stats(library, screen_names)).counted, losses_in, combine
    )
    stored = {card.xgid: card for card in (await library.facts(CARD)).values()}
    answered = [card for xgid, card in stored.items() if card.tries and xgid not in losses]
    mistakes = [
        replace(stored[xgid], loss=loss) if xgid in stored else Card(xgid, loss) for xgid, loss in losses.items()
    ]
    return sorted((card for card in mistakes + answered if not card.is_removed), key=lambda card: card.xgid)


async def due_count(library: Library, screen_names: tuple[str, ...], now: int) -> int:
    return len(due_cards(await read_deck(library, screen_names), now))


async def with_answers(library: Library, cards: Sequence[Card]) -> list[Card]:
    """Each with what is stored of it."""
    stored = await library.facts(CARD)
    return [card.merged(stored.get(card.key, card)) for card in cards]


async def save_card(library: Library, card: Card) -> None:
    """Save what `Card.answered`, `removed` or `restored` gave."""
    await library.add(CARD, card.key, replace(card, loss=0))
