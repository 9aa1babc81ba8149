"""What the buttons of a hint and of the tutor do."""

from dataclasses import replace
from typing import assert_never

from barpoint.runtime.effects import run, say, set_preferences, toast
from barpoint.runtime.screen import Next, Shared
from barpoint.screens.play.game import effects, reports
from barpoint.screens.play.game import messages as m
from barpoint.screens.play.game.model import Model
from barpoint.screens.play.game.reports import Message
from barpoint.screens.play.game.turn import confirmed, on_board
from barpoint.session import take_back
from barpoint.session.session import SetSteps, event_of
from barpoint.storage.match_record import MatchRecord
from barpoint.text import t


def on_hint(model: Model, message: reports.HintMessage, shared: Shared) -> Next[Model, Message]:
    hint = model.hint
    match message:
        case m.AskForHint() if model.is_paused:
            return model, [toast(t("Paused"))]
        case m.AskForHint():
            return model, [run(effects.find_hint, model.session).named("hint")]
        case reports.HintFound(found):
            if found.state is not model.session.state:
                return model, []
            model = replace(model, hint=replace(found, hides_steps=bool(model.session.record.steps)), objection=None)
            return _noted(model, take_back.with_hint(model.session.record), found.spoken())
        case m.ShowHintedPlay(index):
            hint = hint and replace(hint, chosen=index, hides_steps=bool(model.session.record.steps))
            return replace(model, hint=hint), [say(hint.spoken())] if hint else []
        case m.MakeHintedPlay():
            return on_board(replace(model, hint=None), SetSteps(hint.steps), shared) if hint else (model, [])
        case m.ShowFigures(are_shown):
            return model, [set_preferences({"hint_figures": are_shown})]
        case m.CloseHint():
            return replace(model, hint=None), []
    assert_never(message)


def on_tutor(model: Model, message: reports.TutorMessage, shared: Shared) -> Next[Model, Message]:
    objection = model.objection
    match message:
        case reports.TutorAnswered(choice, found):
            if found is None:
                return confirmed(model, choice, shared)
            tried = take_back.with_first_try(model.session.record, event_of(model.session, choice))
            return _noted(replace(model, objection=found, hint=None), tried, found.spoken())
        case m.ThinkAgain():
            model = replace(model, objection=None)
            return on_board(model, SetSteps(()), shared) if model.session.pending else (model, [])
        case m.SeeWhy():
            objection = objection and replace(objection, shows_why=True)
            return replace(model, objection=objection), [say(objection.spoken())] if objection else []
        case m.GoOn():
            return confirmed(replace(model, objection=None), objection.choice, shared) if objection else (model, [])
    assert_never(message)


def _noted(model: Model, record: MatchRecord, words: str) -> Next[Model, Message]:
    """Store that the player has had help."""
    game = replace(model.game, session=replace(model.session, record=record))
    return replace(model, game=game), [run(effects.keep, record), say(words)]
