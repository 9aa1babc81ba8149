"""What the game screen does with each message."""

from dataclasses import replace
from typing import assert_never

from barpoint.components.game import update as board
from barpoint.components.game.model import Decision, choice_of
from barpoint.components.game.model import Message as BoardMessage
from barpoint.rules.events import Skip
from barpoint.runtime.effects import open_dialog, run, say, set_address, set_preferences, toast
from barpoint.runtime.screen import Effect, Next, Shared, StoreChanged
from barpoint.screens.play.game import effects
from barpoint.screens.play.game import model as m
from barpoint.screens.play.game.model import Message, Model
from barpoint.screens.play.game.view import menu
from barpoint.session import session as sessions
from barpoint.session import take_back
from barpoint.session.pending_play import Move
from barpoint.session.session import Choice, Done, EnterDie, RollDice, Session, SetSteps, event_of, with_stored
from barpoint.storage.match_record import Kind, MatchRecord
from barpoint.storage.object_stores import MATCHES, SETTINGS
from barpoint.text import t
from barpoint.ui import actions

_TAKEN_BACK = t("Taken back. The dice stay the same, and the review counts your first try.")
_TUTORED = actions.Roll | actions.Done | actions.Double | actions.Take | actions.Pass | actions.Beaver


def update(model: Model, message: Message, shared: Shared) -> Next[Model, Message]:
    if isinstance(message, BoardMessage):
        return _on_board(model, message, shared)
    if isinstance(message, Decision):
        return _decided(model, message, shared)
    if isinstance(message, m.Report):
        return _reported(model, message, shared)
    if isinstance(message, m.Command):
        return _commanded(model, message, shared)
    if isinstance(message, m.HintMessage):
        return _on_hint(model, message, shared)
    if isinstance(message, m.TutorMessage):
        return _on_tutor(model, message, shared)
    assert_never(message)


def _on_board(model: Model, message: BoardMessage | SetSteps, shared: Shared) -> Next[Model, Message]:
    if isinstance(message, Move):
        if model.is_paused:
            return model, []
        # Advice may have put the position before the play on show, so the first touch only brings theirs back.
        if model.hint and model.hint.hides_steps:
            return replace(model, hint=replace(model.hint, hides_steps=False)), []
        if model.objection and model.objection.shows_why:
            model, _ = _on_board(model, SetSteps(()), shared)
    game, shown = board.update(model.game, message)
    before, record = model.session.record, game.session.record
    if record.steps == before.steps:
        return replace(model, game=game), shown
    model = replace(model, game=game, objection=None)
    if record.is_untouched:
        return model, [*shown, run(effects.keep, record)]
    return model, [*shown, effects.next_action(model, shared.preferences)]


def _decided(model: Model, decision: Decision, shared: Shared) -> Next[Model, Message]:
    session, choice = model.session, choice_of(decision)
    is_forced = isinstance(event_of(session, choice), Skip) or (
        isinstance(choice, RollDice) and not session.state.can_double
    )
    is_tutored = shared.preferences.tutor and session.record.kind is Kind.COMPUTER and isinstance(decision, _TUTORED)
    if is_tutored and not is_forced:
        return model, [run(effects.ask_tutor, session, choice).named(board.NEXT_ACTION)]
    return _confirmed(model, choice, shared)


def _confirmed(model: Model, choice: Choice | EnterDie, shared: Shared) -> Next[Model, Message]:
    return _changed(model, sessions.update(model.session, choice), shared, by_hand=isinstance(choice, Done))


def _changed(model: Model, session: Session, shared: Shared, by_hand: bool = False) -> Next[Model, Message]:
    """A change that was made here. What follows it waits until it is stored."""
    is_stored = session.record is model.session.record
    model, shown = _advanced(model, session, by_hand)
    if not is_stored:
        return model, [run(effects.keep, session.record), *shown]
    return model, shown if session.refusal else [*shown, effects.next_action(model, shared.preferences)]


def _advanced(model: Model, session: Session, by_hand: bool = False) -> Next[Model, Message]:
    game, shown = board.advance(model.game, session, by_hand)
    if session.record.log == model.session.record.log:
        return replace(model, game=game), shown
    return Model(game, model.clock), shown


def _reported(model: Model, report: m.Report, shared: Shared) -> Next[Model, Message]:
    record, preferences = model.session.record, shared.preferences
    match report:
        case m.Stored(was, stored):
            if was.lineage != record.lineage:  # The player has moved since the question was put.
                return model, []
            model, shown = _advanced(model, with_stored(model.session, stored))
            moved = [set_address(f"play={stored.id}")] if stored.id != record.id else []
            return model, [*shown, *moved, *effects.follow_up(model, preferences)]
        case m.ComputerActed(session):
            model, shown = _advanced(model, session)
            moved = [set_address(f"play={session.record.id}")] if session.record.id != record.id else []
            return model, [*shown, *moved, *effects.follow_up(model, preferences)]
        case StoreChanged(changes):
            follow: list[Effect[Message]] = []
            if changes.touch(SETTINGS) and not model.session.computer_acts:
                follow.append(effects.next_action(model, preferences))
            if changes.touch(MATCHES, record.id):
                follow.append(run(effects.catch_up, record).named("catch up"))
            return replace(model, game=model.game.reseated(preferences)) if changes.touch(SETTINGS) else model, follow
        case m.ComputerFailed(error):
            return replace(model, problem=error), []
        case m.Reviewed(performance):
            return replace(model, performance=performance), []
        case m.ClockChanged(clock):
            was_paused, model = model.is_paused, replace(model, clock=clock)
            return model, [effects.next_action(model, preferences)] if was_paused != model.is_paused else []
    assert_never(report)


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
            model, shown = _changed(model, take_back.taken_back(session.record, play), shared)
            return model, [*shown, toast(_TAKEN_BACK)]
        case m.Rematch():
            return model, [run(effects.start_rematch, session.record)]
        case m.PlayLevel(level):
            return model, [set_preferences({"level": level}), run(effects.start_rematch, session.record, level)]
        case m.EnterFace(face):
            return _confirmed(model, EnterDie(face), shared)
        case m.CorrectRoll():
            roll = take_back.roll_to_correct(session)
            return _changed(model, take_back.asking_again(session.record, roll), shared) if roll else (model, [])
        case m.SetPaused(is_paused):
            assert model.clock
            running = model.clock.run(session.record, is_paused)
            model = replace(model, clock=model.clock.paused(is_paused))
            return model, [effects.next_action(model, preferences), running]
    assert_never(command)


def _on_hint(model: Model, message: m.HintMessage, shared: Shared) -> Next[Model, Message]:
    hint = model.hint
    match message:
        case m.AskForHint():
            return model, [run(effects.find_hint, model.session).named("hint")]
        case m.HintFound(found):
            if found.state is not model.session.state:
                return model, []
            model = replace(model, hint=replace(found, hides_steps=bool(model.session.record.steps)), objection=None)
            return _noted(model, take_back.with_hint(model.session.record), found.spoken())
        case m.ShowHintedPlay(index):
            hint = hint and replace(hint, chosen=index, hides_steps=bool(model.session.record.steps))
            return replace(model, hint=hint), [say(hint.spoken())] if hint else []
        case m.MakeHintedPlay():
            return _on_board(replace(model, hint=None), SetSteps(hint.steps), shared) if hint else (model, [])
        case m.ShowFigures(are_shown):
            return model, [set_preferences({"hint_figures": are_shown})]
        case m.CloseHint():
            return replace(model, hint=None), []
    assert_never(message)


def _on_tutor(model: Model, message: m.TutorMessage, shared: Shared) -> Next[Model, Message]:
    objection = model.objection
    match message:
        case m.TutorAnswered(choice, found):
            if found is None:
                return _confirmed(model, choice, shared)
            tried = take_back.with_first_try(model.session.record, event_of(model.session, choice))
            return _noted(replace(model, objection=found, hint=None), tried, found.spoken())
        case m.ThinkAgain():
            model = replace(model, objection=None)
            return _on_board(model, SetSteps(()), shared) if model.session.pending else (model, [])
        case m.SeeWhy():
            objection = objection and replace(objection, shows_why=True)
            return replace(model, objection=objection), [say(objection.spoken())] if objection else []
        case m.GoOn():
            return _confirmed(replace(model, objection=None), objection.choice, shared) if objection else (model, [])
    assert_never(message)


def _noted(model: Model, record: MatchRecord, words: str) -> Next[Model, Message]:
    """Store that the player has had help."""
    game = replace(model.game, session=replace(model.session, record=record))
    return replace(model, game=game), [run(effects.keep, record), say(words)]
