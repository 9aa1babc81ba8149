"""A round of drills. Only the first answer to each moves its schedule."""

import random
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple, TypeVar, assert_never

from barpoint.coach.collection import Collection
from barpoint.coach.decisions import Decision
from barpoint.coach.drills import Card
from barpoint.coach.homework import Answer, Homework
from barpoint.coach.self_play import cube_question
from barpoint.components import puzzle
from barpoint.components.puzzle import Puzzle
from barpoint.msg import Msg
from barpoint.runtime.effects import focus, go, run, toast
from barpoint.runtime.screen import Next, Shared
from barpoint.runtime.services import Services
from barpoint.storage.collection_store import save_own_homework
from barpoint.storage.drills import save_card
from barpoint.storage.library import Library
from barpoint.text import t
from barpoint.ui.form_messages import Failed

T = TypeVar("T")


class Source(NamedTuple):
    """Where a round's drills come from."""

    again: str
    """The route of another round; empty for a single drill."""
    back: str = "train"
    keeps_every_answer: bool = True
    """Otherwise a drill joins the player's own only if they get it wrong."""
    collection: Collection | None = None


@dataclass(frozen=True, slots=True)
class Model:
    source: Source
    cards: tuple[Card, ...]
    size: int
    """More than there are cards while the engine has still to find cube questions."""
    puzzle: Puzzle | None
    """None once the round is over."""
    now: int
    homework: Homework | None = None
    index: int = 0
    answers: Mapping[int, Decision] = field(default_factory=dict)
    """The first to each drill."""
    is_retry: bool = False
    is_waiting: bool = False
    """For the next card to be found."""

    @property
    def card(self) -> Card:
        return self.cards[self.index]

    @property
    def misses(self) -> list[int]:
        return [index for index, each in self.answers.items() if each.grade and not self.cards[index].is_removed]


class NextDrill(Msg): ...


class RemoveDrill(Msg): ...


class Retry(Msg):
    first: int


class CardFound(Msg):
    card: Card


class Recorded(Msg):
    card: Card
    homework: Homework | None
    now: int


Message = NextDrill | RemoveDrill | Retry | CardFound | Failed | Recorded | puzzle.Message


def ask(model: Model, index: int) -> Next[Model, Message]:
    """A cube question is looked for while the player thinks about the one before."""
    asked, effects = puzzle.start(model.cards[index].state)
    search = [run(find_cube_card).on_error(Failed)] if index + 1 == len(model.cards) < model.size else []
    return replace(model, puzzle=asked, index=index, is_waiting=False), [*effects, *search]


def update(model: Model, message: Message, shared: Shared) -> Next[Model, Message]:
    if isinstance(message, puzzle.Message):
        return _update_puzzle(model, message, shared)
    match message:
        case NextDrill():
            return _advance(model)
        case RemoveDrill():
            advanced, effects = _advance(model)
            return advanced, [run(_remove, model), *effects]
        case Retry(first):
            cards = tuple(model.cards[index] for index in sorted(model.misses, key=lambda index: index < first))
            return ask(replace(model, cards=cards, size=len(cards), answers={}, is_retry=True), 0)
        case CardFound(card):
            model = replace(model, cards=(*model.cards, card))
            return _advance(model) if model.is_waiting else (model, [])
        case Failed(error):
            model = replace(model, size=len(model.cards))
            model, effects = _advance(model) if model.is_waiting else (model, [])
            return model, [*effects, toast(error.message)]
        case Recorded(card, homework, now):
            cards = tuple(card if each.xgid == card.xgid else each for each in model.cards)
            return replace(model, cards=cards, homework=homework, now=now), []
    assert_never(message)


def _update_puzzle(model: Model, message: puzzle.Message, shared: Shared) -> Next[Model, Message]:
    if model.puzzle is None:
        return model, []
    shown, effects = puzzle.update(model.puzzle, message, shared)
    model = replace(model, puzzle=shown)
    if not isinstance(message, puzzle.Marked | puzzle.Reveal) or model.index in model.answers:
        return model, effects
    if shown.decision:
        model = replace(model, answers={**model.answers, model.index: shown.decision})
    return model, [*effects, *[run(_record, model, shown.decision)] * (not model.is_retry)]


def _advance(model: Model) -> Next[Model, Message]:
    if model.index + 1 < len(model.cards):
        return ask(model, model.index + 1)
    if model.index + 1 < model.size:
        return replace(model, is_waiting=True), []
    if not model.source.again:
        return model, [go(model.source.back)]
    return replace(model, puzzle=None), [*puzzle.stop(), focus("#top h1")]


async def find_cube_card(services: Services) -> CardFound:
    return CardFound(Card.of(await cube_question(await services.device.engine(), random.SystemRandom())))


def _record(services: Services, model: Model, decision: Decision | None) -> Recorded:
    card, homework, now = model.card, model.homework, services.device.now()
    if decision and (model.source.keeps_every_answer or card.tries or decision.grade):
        card = card.answered(not decision.grade, now)
        _store(services, save_card, card)
    if homework:
        homework = homework.answered(card.xgid, Answer.of(decision, now))
        _store(services, save_own_homework, homework)
    return Recorded(card, homework, now)


def _remove(services: Services, model: Model) -> Recorded:
    now = services.device.now()
    _store(services, save_card, removed := model.card.removed(now))
    services.toast(t("Removed."), t("Undo"), lambda: _store(services, save_card, removed.restored(now)))
    return Recorded(removed, model.homework, now)


def _store(services: Services, write: Callable[[Library, T], Awaitable[None]], fact: T) -> None:
    """The round goes on whether or not it can be stored."""

    async def store() -> None:
        await write(await services.store.library(), fact)

    services.spawn(store())
