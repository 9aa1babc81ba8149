"""Only the first answer to each drill of a round moves its schedule."""

import random
from dataclasses import replace
from typing import assert_never

from barpoint.coach.decisions import Decision, action_key
from barpoint.coach.drills import Card
from barpoint.coach.homework import Answer, Homework
from barpoint.coach.self_play import cube_question
from barpoint.components import puzzle
from barpoint.runtime.effects import focus, go, run, toast
from barpoint.runtime.screen import Effect, Next, Shared
from barpoint.runtime.services import Services
from barpoint.screens.train.drills import model as m
from barpoint.screens.train.drills.model import Message, Model
from barpoint.storage.collection_store import save_own_homework
from barpoint.storage.drills import save_card
from barpoint.text import t


def ask(model: Model, index: int) -> Next[Model, Message]:
    """A cube question is looked for while the player thinks about the one before."""
    asked, effects = puzzle.start(model.cards[index].state)
    search = [run(find_cube_card).on_error(m.SearchFailed)] if index + 1 == len(model.cards) < model.size else []
    return replace(model, puzzle=asked, index=index, is_waiting=False), [*effects, *search]


def update(model: Model, message: Message, shared: Shared) -> Next[Model, Message]:
    if isinstance(message, puzzle.Message):
        return _update_puzzle(model, message, shared)
    match message:
        case m.NextDrill():
            return _advance(model)
        case m.RemoveDrill():
            advanced, effects = _advance(model)
            return advanced, [run(_remove, model.card), *effects]
        case m.Retry(first):
            cards = tuple(model.cards[index] for index in sorted(model.misses, key=lambda index: index < first))
            return ask(replace(model, cards=cards, size=len(cards), answers={}, is_retry=True), 0)
        case m.CardFound(card):
            model = replace(model, cards=(*model.cards, card))
            return _advance(model) if model.is_waiting else (model, [])
        case m.SearchFailed(error):
            model = replace(model, size=len(model.cards))
            model, effects = _advance(model) if model.is_waiting else (model, [])
            return model, [*effects, toast(error.message)]
        case m.CardChanged(card, now):
            cards = tuple(card if each.xgid == card.xgid else each for each in model.cards)
            return replace(model, cards=cards, now=now), []
        case m.HomeworkChanged(homework):
            return replace(model, homework=homework), []
    assert_never(message)


def _update_puzzle(model: Model, message: puzzle.Message, shared: Shared) -> Next[Model, Message]:
    if model.puzzle is None:
        return model, []
    shown, effects = puzzle.update(model.puzzle, message, shared)
    model, card, recording = replace(model, puzzle=shown), model.card, list[Effect[Message]]()
    if isinstance(message, puzzle.Marked | puzzle.Reveal) and model.index not in model.answers:
        if decision := shown.decision:
            model = replace(model, answers={**model.answers, model.index: decision})
            if not model.is_retry and (model.source.keeps_every_answer or card.tries or decision.grade):
                recording.append(run(_schedule, card, not decision.grade))
        if model.homework:
            recording.append(run(_write_down, model.homework, card.xgid, decision))
    return model, [*effects, *recording]


def _advance(model: Model) -> Next[Model, Message]:
    if model.index + 1 < len(model.cards):
        return ask(model, model.index + 1)
    if model.index + 1 < model.size:
        return replace(model, is_waiting=True), []
    if not model.source.again:
        return model, [go(model.source.back)]
    return replace(model, puzzle=None), [*puzzle.stop(), focus("#top h1")]


async def find_cube_card(services: Services) -> m.CardFound:
    return m.CardFound(Card.of(await cube_question(await services.device.engine(), random.SystemRandom())))


def _schedule(services: Services, card: Card, is_right: bool) -> m.CardChanged:
    return _changed(services, card.answered(is_right, services.device.now()))


def _remove(services: Services, card: Card) -> m.CardChanged:
    removed = card.removed(services.device.now())
    services.toast(t("Removed."), t("Undo"), lambda: _changed(services, removed.restored(services.device.now())))
    return _changed(services, removed)


def _changed(services: Services, card: Card) -> m.CardChanged:
    """The round goes on whether or not it can be stored."""

    async def store() -> None:
        await save_card(await services.store.library(), card)

    services.spawn(store())
    return m.CardChanged(card, services.device.now())


def _write_down(services: Services, homework: Homework, xgid: str, decision: Decision | None) -> m.HomeworkChanged:
    answer = Answer(services.device.now())
    if decision:
        answer = Answer(answer.when, action_key(decision.state, decision.chosen.action), round(decision.loss, 3))
    homework = homework.answered(xgid, answer)

    async def store() -> None:
        await save_own_homework(await services.store.library(), homework)

    services.spawn(store())
    return m.HomeworkChanged(homework)
