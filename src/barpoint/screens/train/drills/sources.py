"""Each address that starts a round, and the drills that it asks."""

import random
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import chain, islice

from barpoint.coach.drills import Card, drill_xgid, due_cards, parse_drill_link
from barpoint.coach.homework import Homework
from barpoint.coach.leaks.digest import Mistake
from barpoint.coach.openings import openings
from barpoint.components.deck import ROUND, first_sound, load_deck, next_round, positions_in
from barpoint.components.leaks import LeakQuery, load_mistakes
from barpoint.errors import BarpointError
from barpoint.runtime.screen import Screen, Start
from barpoint.runtime.services import Services
from barpoint.screens.train.drills.round import Model, Source, ask, find_cube_card, update
from barpoint.screens.train.drills.view import view
from barpoint.storage.collection_store import find_collection, own_homework
from barpoint.storage.drills import with_answers
from barpoint.storage.stats import MatchStats, mistakes_of, read_stats
from barpoint.text import t


async def open_practice(services: Services, argument: str) -> Start:
    """What is due or, with `match:<id>`, the mistakes in that match."""
    if not argument.startswith("match:"):
        return _start(services, Source("practice"), next_round(await load_deck(services), services.device.now()))
    library, record = await services.store.library(), await services.store.find(argument.removeprefix("match:"))
    stats = await read_stats(library, services.preferences.screen_names)
    own = [each for each in stats.matches if each.summary.id == record.id]
    both = [MatchStats(each, seat, 0, 0) for each in stats.summaries if each.id == record.id for seat in (0, 1)]
    source = Source(f"practice={argument}", f"review={record.id}", keeps_every_answer=bool(own))
    return await _start_mistakes(services, source, await mistakes_of(library, own or both))


async def open_shared_drill(services: Services, argument: str) -> Start:
    return _start(services, Source(""), await _in_turn(services, [parse_drill_link(argument)]))


async def open_openings(services: Services, argument: str) -> Start:
    """First rolls, or with any argument the replies."""
    cards = [Card.of(each.state) for each in openings().values() if bool(each.answers) == bool(argument)]
    random.SystemRandom().shuffle(cards)
    source = Source("openings=replies" if argument else "openings", keeps_every_answer=False)
    return _start(services, source, await _in_turn(services, cards))


async def open_cubes(services: Services, argument: str) -> Start:
    """The player's own that are due, and then new ones from the engine's games."""
    due = (card for card in due_cards(await load_deck(services), services.device.now()) if card.is_cube)
    cards = first_sound(due, ROUND // 2)
    source = Source("cubes", keeps_every_answer=False)
    return _start(services, source, cards or [(await find_cube_card(services)).card], size=ROUND)


async def open_leak_drill(services: Services, argument: str) -> Start:
    query = LeakQuery.of(argument)
    source = Source(query.route("leakdrill"), query.route("leak"), keeps_every_answer=not query.player)
    return await _start_mistakes(services, source, await load_mistakes(services, query))


async def open_quiz(services: Services, argument: str) -> Start:
    """`<id>`, or `<id>&from=<XGID>`. What has never been answered comes first."""
    key, _, first = argument.partition("&from=")
    library = await services.store.library()
    collection = await find_collection(library, key)
    homework = await own_homework(library, collection)
    xgids = [xgid for xgid in collection.notes if xgid not in homework.answers]
    start = xgids.index(first) if first in xgids else 0
    if new := [Card(xgid) for xgid, _ in islice(positions_in(xgids[start:] + xgids[:start]), ROUND)]:
        cards = await with_answers(library, new)
    else:
        questions = await _in_turn(services, [Card(xgid) for xgid in collection.notes])
        others = (Card(xgid) for xgid, _ in positions_in(collection.notes) if not Card(xgid).is_sound)
        cards = list(islice(chain(questions, others), ROUND))
    return _start(services, Source(f"quiz={key}", f"collection={key}", collection=collection), cards, homework)


async def _start_mistakes(services: Services, source: Source, mistakes: Iterable[tuple[MatchStats, Mistake]]) -> Start:
    """Only the player's own have a loss. Those that they have removed are left out."""
    cards = [Card(drill_xgid(each.xgid), each.loss if source.keeps_every_answer else 0) for _, each in mistakes]
    return _start(services, source, await _in_turn(services, cards, with_removed=False))


async def _in_turn(services: Services, cards: Sequence[Card], with_removed: bool = True) -> list[Card]:
    """Those that are new or due, in their order, and then those that come due soonest. So rounds work through a set."""
    with suppress(BarpointError):  # Storing the first answer will say what is wrong.
        cards = await with_answers(await services.store.library(), cards)
    now, distinct = services.device.now(), {card.xgid: card for card in cards if with_removed or not card.is_removed}
    return first_sound(sorted(distinct.values(), key=lambda card: card.due if card.due > now else 0))


def _start(
    services: Services, source: Source, cards: Sequence[Card], homework: Homework | None = None, size: int = 0
) -> Start:
    if not cards:
        raise BarpointError(t("There is nothing to drill here."))
    model, effects = ask(Model(source, tuple(cards), size or len(cards), None, services.device.now(), homework), 0)
    return Screen(update, view).start(model, *effects)
