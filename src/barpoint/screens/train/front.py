"""`#train`: the drills that are due, the player's worst leaks, the trainers and their collections."""

from collections.abc import Sequence
from typing import assert_never

from barpoint.coach.collection import Collection
from barpoint.coach.drills import LEARNED, Card, due_cards
from barpoint.coach.starter import STARTER
from barpoint.components import stats_prompts
from barpoint.components.deck import load_deck, next_round, unseen_starters
from barpoint.components.leaks import LeakQuery, LeakStats, invitation, leak_rows, load_leaks
from barpoint.errors import BarpointError
from barpoint.msg import Msg
from barpoint.runtime.effects import set_address
from barpoint.runtime.screen import Next, Screen, Shared, Start, StoreChanged
from barpoint.runtime.services import Services
from barpoint.storage.collection_store import all_collections
from barpoint.storage.object_stores import COLLECTIONS, DRILLS
from barpoint.text import joined, soon, t
from barpoint.ui import gallery
from barpoint.ui.markup import Child, Markup, h
from barpoint.ui.views import Page

_MOST_LEAKS = _MOST_COLLECTIONS = 3
_TRAINERS = (
    ("openings", t("Opening plays"), t("The 15 first rolls")),
    ("openings=replies", t("Opening replies"), t("The second roll")),
    ("cubes", t("Cube actions"), t("Double, take or pass")),
    ("takepoints", t("Take points"), t("At each match score")),
    ("pips", t("Counting pips"), t("Against the clock")),
)


class Model(Msg):
    """It is only ever read afresh, so it is also the message that replaces it."""

    deck: Sequence[Card]
    now: int
    leaks: LeakStats | None = None
    collections: Sequence[Collection] = ()


Message = Model | StoreChanged | stats_prompts.Message


async def open_train(services: Services, argument: str) -> Start:
    """`#drills` opens it too."""
    watch = stats_prompts.watch(_load, is_loaded=True)
    return Screen(update, view).start(await _load(services), set_address("train"), watch)


async def _load(services: Services) -> Model:
    deck, now = await load_deck(services), services.device.now()
    try:
        leaks = await load_leaks(services, LeakQuery())
        return Model(deck, now, leaks, await all_collections(await services.store.library()))
    except BarpointError as error:  # The trainers need no storage.
        services.warn(error)
        return Model(deck, now)


def update(model: Model, message: Message, shared: Shared) -> Next[Model, Message]:
    if isinstance(message, stats_prompts.Message):
        return model, stats_prompts.effects(message, shared.preferences)
    match message:
        case Model():
            return message, []
        case StoreChanged(changes):
            return model, [stats_prompts.watch(_load)] * any(map(changes.touch, (DRILLS, COLLECTIONS)))
    assert_never(message)


def view(model: Model, shared: Shared) -> Page:
    trainers = (h("a.button", h("b", name), " ", h("small", detail), href=f"#{to}") for to, name, detail in _TRAINERS)
    leaks: Child = None
    if model.leaks:
        stats, sums = model.leaks.stats, model.leaks.leaks
        rows = bool(stats.counted) and leak_rows(sums, LeakQuery(), _MOST_LEAKS)
        prompts = stats_prompts.view(stats, shared.preferences)
        leaks = _section(t("My leaks"), t("All leaks"), "leaks", rows, invitation(stats), prompts)
    collections = gallery.collection_list(model.collections[:_MOST_COLLECTIONS])
    body = h(
        "div.train",
        _drills(model, shared),
        leaks,
        h("section", h("h2", t("Trainers")), h("div.trainers", trainers)),
        _section(t("Collections"), t("All collections"), "collections", collections),
    )
    return Page(t("Train", context="place"), body)


def _section(title: str, label: str, route: str, *parts: Child) -> Markup:
    return h("section", h("header", h("h2", title), h("a", label, href=f"#{route}")), parts)


def _drills(model: Model, shared: Shared) -> Markup:
    deck, now = model.deck, model.now
    due, unseen, cards = len(due_cards(deck, now)), len(unseen_starters(deck)), next_round(deck, now)
    if due:
        heading = t("{count} drill due", "{count} drills due", count=due)
        text = t("Each comes back less often as you get it right.")
    elif unseen:
        heading, text = t("Beginner puzzles"), t("Positions with one clear answer. Find it on the board, then see why.")
    else:
        heading = t("All caught up")
        text = t("The next drill is due {when}.", when=soon(min(card.due for card in deck) - now))
    mistakes, learned = sum(card.loss > 0 for card in deck), sum(card.streak >= LEARNED for card in deck)
    counts = joined(
        " · ",
        mistakes > 0 and t("From your matches: {count}", count=mistakes),
        learned > 0 and t("Learned: {count}", count=learned),
        unseen > 0 and t("Beginner puzzles: {tried}/{all}", tried=len(STARTER) - unseen, all=len(STARTER)),
    )
    return h(
        "section.card.due",
        h("div", gallery.diagram_of(cards[0].state, shared.preferences), aria_hidden="true"),
        h("div", h("h2", heading), h("p", text)),
        h("a.button.primary", t("Start a round"), href="#practice"),
        h("p.aside", counts),
    )
