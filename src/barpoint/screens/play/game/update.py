"""What the game screen does with each message."""

from dataclasses import replace
from typing import assert_never

from barpoint.components.game.model import Decision
from barpoint.components.game.model import Message as BoardMessage
from barpoint.runtime.effects import open_dialog, run, set_address, toast
from barpoint.runtime.screen import Effect, Next, Shared, StoreChanged
from barpoint.screens.play.game import effects, reports
from barpoint.screens.play.game import messages as m
from barpoint.screens.play.game.advice import on_hint, on_tutor
from barpoint.screens.play.game.model import Model
from barpoint.screens.play.game.reports import Message
from barpoint.screens.play.game.turn import advanced, changed, confirmed, decided, on_board
from barpoint.screens.play.game.view import menu
from barpoint.session import take_back
from barpoint.session.session import EnterDie, Session, with_stored
from barpoint.storage.object_stores import MATCHES, SETTINGS
from barpoint.text import t

_TAKEN_BACK = t("Taken back. The dice stay the same, and the review counts your first try.")


def update(model: Model, message: Message, shared: Shared) -> Next[Model, Message]:
    if isinstance(message, BoardMessage):
        return on_board(model, message, shared)
    if isinstance(message, Decision):
        return decided(model, message, shared)
    if isinstance(message, reports.Report):
        return _reported(model, message, shared)
    if isinstance(message, m.Command):
        return _commanded(model, message, shared)
    if isinstance(message, reports.HintMessage):
        return on_hint(model, message, shared)
    if isinstance(message, reports.TutorMessage):
        return on_tutor(model, message, shared)
    assert_never(message)


def _reported(model: Model, report: reports.Report, shared: Shared) -> Next[Model, Message]:
    record, preferences = model.session.record, shared.preferences
    match report:
        case reports.Stored(was, stored):
            if was.lineage != record.lineage:  # The player has moved since the question was put.
                return model, []
            return _stored(model, with_stored(model.session, stored), shared)
        case reports.ComputerActed(session):
            return _stored(model, session, shared)
        case StoreChanged(changes):
            follow: list[Effect[Message]] = []
            if changes.touch(SETTINGS) and not model.session.computer_acts:
                follow.append(effects.next_action(model, preferences))
            if changes.touch(MATCHES, record.id):
                follow.append(run(effects.catch_up, record).named("catch_up"))
            return replace(model, game=model.game.reseated(preferences)) if changes.touch(SETTINGS) else model, follow
        case reports.ComputerFailed(error):
            return replace(model, problem=error), []
        case reports.Reviewed(performance):
            return replace(model, performance=performance), []
        case reports.ClockChanged(clock):
            was_paused, model = model.is_paused, replace(model, clock=clock)
            return model, [effects.next_action(model, preferences)] if was_paused != model.is_paused else []
    assert_never(report)


def _stored(model: Model, session: Session, shared: Shared) -> Next[Model, Message]:
    """A match that was also played on elsewhere is stored as a copy, with a new id."""
    match_id = session.record.id
    moved = [] if match_id == model.session.record.id else [set_address(f"play={match_id}")]
    model, shown = advanced(model, session)
    return model, [*shown, *moved, *effects.follow_up(model, shared.preferences)]


def _commanded(model: Model, command: m.Command, shared: Shared) -> Next[Model, Message]:
    session, preferences = model.session, shared.preferences
    match command:
        case m.Retry():
            return replace(model, problem=None), [effects.next_action(model, preferences)]
        case m.OpenMenu():
            return model, [open_dialog(menu(model, shared))]
        case m.TakeBack():
            if (play := take_back.play_to_take_back(session, preferences.auto_forced)) is None:
                return model, [toast(t("The game is over."))]
            model, shown = changed(model, take_back.taken_back(session.record, play), shared)
            return model, [*shown, toast(_TAKEN_BACK)]
        case m.Rematch(level):
            return model, [run(effects.start_rematch, session.record, level)]
        case m.EnterFace(face):
            return confirmed(model, EnterDie(face), shared)
        case m.CorrectRoll():
            roll = take_back.roll_to_correct(session)
            return changed(model, take_back.asking_again(session.record, roll), shared) if roll else (model, [])
        case m.SetPaused(is_paused):
            assert model.clock
            model = replace(model, clock=model.clock.paused(is_paused))
            return model, [effects.next_action(model, preferences), effects.follow_clock(model, is_paused)]
    assert_never(command)
