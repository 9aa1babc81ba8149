"""What the game screen does with each message."""

from dataclasses import replace
from typing import assert_never

from barpoint.components.game import update as board_update
from barpoint.components.game.model import Decision, choice_of
from barpoint.components.game.model import Message as BoardMessage
from barpoint.rules.events import Skip
from barpoint.rules.state import Phase
from barpoint.runtime.effects import open_dialog, run, say, set_address, set_preferences, toast
from barpoint.runtime.screen import Effect, Next, Shared, StoreChanged
from barpoint.screens.play.game import effects
from barpoint.screens.play.game import messages as m
from barpoint.screens.play.game.effects import Message
from barpoint.screens.play.game.model import Model
from barpoint.screens.play.game.view import menu
from barpoint.session import session as sessions
from barpoint.session import take_back
from barpoint.session.pending_play import Move, Undo
from barpoint.session.session import Choice, EnterFace, Session, SetSteps, finished_turn, with_stored
from barpoint.storage.match_record import Kind, MatchRecord
from barpoint.storage.object_stores import MATCHES, SETTINGS
from barpoint.text import t
from barpoint.ui.actions import TurnButton
from barpoint.ui.seating import seating_of

_TAKEN_BACK = t("Taken back. The dice stay the same, and the review counts your first try.")


def update(model: Model, message: Message, shared: Shared) -> Next[Model, Message]:
    if isinstance(message, BoardMessage):
        return _on_board(model, message, shared)
    if isinstance(message, Decision):
        return _decided(model, message, shared)
    if isinstance(message, effects.Report):
        return _reported(model, message, shared)
    if isinstance(message, m.Command):
        return _commanded(model, message, shared)
    if isinstance(message, effects.Advice):
        return _advised(model, message, shared)
    assert_never(message)


def _reported(model: Model, report: effects.Report, shared: Shared) -> Next[Model, Message]:
    record, preferences = model.session.record, shared.preferences
    match report:
        case effects.Stored(was, stored):
            if was.lineage != record.lineage:  # The player has moved since the store was asked.
                return model, []
            return _stored(model, with_stored(model.session, stored), shared)
        case effects.ComputerActed(session):
            return _stored(model, session, shared)
        case StoreChanged(changes):
            follow: list[Effect[Message]] = []
            if changes.touch(SETTINGS):
                model = replace(model, board=replace(model.board, seating=seating_of(record, preferences)))
                if not model.session.computer_acts:
                    follow.append(effects.next_action(model, preferences))
            if changes.touch(MATCHES, record.id):
                follow.append(run(effects.catch_up, record).named("catch_up"))
            return model, follow
        case effects.ComputerFailed(error):
            return replace(model, problem=error), []
        case effects.Reviewed(performance):
            return replace(model, performance=performance), []
        case effects.ClockChanged(clock):
            was_paused, model = model.is_paused, replace(model, clock=clock)
            return model, [effects.next_action(model, preferences)] if was_paused != model.is_paused else []
    assert_never(report)


def _stored(model: Model, session: Session, shared: Shared) -> Next[Model, Message]:
    """A match that was also played on elsewhere is stored as a copy, with a new id."""
    match_id = session.record.id
    moved = [] if match_id == model.session.record.id else [set_address(f"play={match_id}")]
    model, shown = _advanced(model, session)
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
            model, shown = _changed(model, take_back.taken_back(session.record, play), shared)
            return model, [*shown, toast(_TAKEN_BACK)]
        case m.Rematch(level):
            return model, [run(effects.start_rematch, session.record, level)]
        case EnterFace():
            return _confirmed(model, command, shared)
        case m.CorrectRoll():
            roll = take_back.roll_to_correct(session)
            return _changed(model, take_back.asking_again(session.record, roll), shared) if roll else (model, [])
        case m.SetPaused(is_paused):
            assert model.clock
            model = replace(model, clock=model.clock.paused(is_paused))
            return model, [effects.next_action(model, preferences), effects.follow_clock(model, is_paused)]
    assert_never(command)


def _on_board(model: Model, message: BoardMessage | SetSteps, shared: Shared) -> Next[Model, Message]:
    if isinstance(message, Move):
        if model.is_paused:
            return model, []
        # Advice may have put the position before the play on show, so the first touch only brings theirs back.
        if model.hint and model.hint.hides_steps:
            model = replace(model, hint=replace(model.hint, hides_steps=False))
            if not isinstance(message, Undo):
                return model, []
        if model.objection and model.objection.shows_why:
            model, _ = _on_board(model, SetSteps(()), shared)
    board, shown = board_update.update(model.board, message)
    before, record = model.session.record, board.session.record
    if record.steps == before.steps:
        return replace(model, board=board), shown
    model = replace(model, board=board, objection=None)
    if record.is_untouched:
        return model, [*shown, run(effects.keep, record)]
    return model, [*shown, effects.next_action(model, shared.preferences)]


def _decided(model: Model, decision: Decision, shared: Shared) -> Next[Model, Message]:
    session, choice = model.session, choice_of(model.session, decision)
    is_forced = isinstance(choice, Skip) or (choice is None and not session.state.can_double)
    is_tutored = shared.preferences.tutor and session.record.kind is Kind.COMPUTER and isinstance(decision, TurnButton)
    if is_tutored and not is_forced:
        return model, [run(effects.ask_tutor, session, choice).named(board_update.NEXT_ACTION)]
    return _confirmed(model, choice, shared)


def _confirmed(model: Model, choice: Choice | EnterFace, shared: Shared) -> Next[Model, Message]:
    return _changed(
        model, sessions.update(model.session, choice), shared, by_hand=choice == finished_turn(model.session)
    )


def _changed(model: Model, session: Session, shared: Shared, by_hand: bool = False) -> Next[Model, Message]:
    """A change that was made here. What follows it waits until it is stored."""
    is_stored = session.record is model.session.record
    model, shown = _advanced(model, session, by_hand)
    if not is_stored:
        return model, [run(effects.keep, session.record), *shown]
    return model, shown if session.refusal else [*shown, effects.next_action(model, shared.preferences)]


def _advanced(model: Model, session: Session, by_hand: bool = False) -> Next[Model, Message]:
    board, shown = board_update.advance(model.board, session, by_hand)
    if session.record.log == model.session.record.log:
        return replace(model, board=board), shown
    return Model(board, model.clock), shown


def _advised(model: Model, message: effects.Advice, shared: Shared) -> Next[Model, Message]:
    hint, objection = model.hint, model.objection
    match message:
        case m.AskForHint() if model.is_paused:
            return model, [toast(t("Paused"))]
        case m.AskForHint() if not _has_decision(model.session):
            # In the status line it goes by itself as the turn comes, where a toast would linger.
            refused = replace(model.session, refusal=t("A hint is for your own turn, once the game is under way."))
            return replace(model, board=replace(model.board, session=refused)), [say(refused.refusal)]
        case m.AskForHint():
            return model, [run(effects.find_hint, model.session).named("hint")]
        case effects.HintFound(found):
            if found.state is not model.session.state:
                return model, []
            model = replace(model, hint=replace(found, hides_steps=bool(model.session.record.steps)), objection=None)
            model = replace(model, board=replace(model.board, session=replace(model.session, refusal="")))
            return _record_help(model, take_back.with_hint(model.session.record), found.spoken())
        case m.ShowHintedPlay(index):
            hint = hint and replace(hint, chosen=index, hides_steps=bool(model.session.record.steps))
            return replace(model, hint=hint), [say(hint.spoken())] if hint else []
        case m.MakeHintedPlay():
            return _on_board(replace(model, hint=None), SetSteps(hint.steps), shared) if hint else (model, [])
        case m.ShowFigures(are_shown):
            return model, [set_preferences({"hint_figures": are_shown})]
        case m.CloseHint():
            return replace(model, hint=None), []
        case effects.TutorAnswered(choice, raised):
            if raised is None:
                return _confirmed(model, choice, shared)
            tried = take_back.with_first_try(model.session.record, choice)
            return _record_help(replace(model, objection=raised, hint=None), tried, raised.spoken())
        case m.ThinkAgain():
            model = replace(model, objection=None)
            return _on_board(model, SetSteps(()), shared) if model.session.pending else (model, [])
        case m.SeeWhy():
            objection = objection and replace(objection, shows_why=True)
            return replace(model, objection=objection), [say(objection.spoken())] if objection else []
        case m.GoOn():
            return _confirmed(replace(model, objection=None), objection.choice, shared) if objection else (model, [])
    assert_never(message)


def _has_decision(session: Session) -> bool:
    return session.person_acts and not (session.state.resignation or session.state.phase in (Phase.OPENING, Phase.OVER))


def _record_help(model: Model, record: MatchRecord, words: str) -> Next[Model, Message]:
    board = replace(model.board, session=replace(model.session, record=record))
    return replace(model, board=board), [run(effects.keep, record), say(words)]
