"""The player's own turn: moving checkers, and making a choice final."""

from dataclasses import replace

from barpoint.components.game import update as board
from barpoint.components.game.model import Decision, choice_of
from barpoint.components.game.model import Message as BoardMessage
from barpoint.rules.events import Skip
from barpoint.runtime.effects import run
from barpoint.runtime.screen import Next, Shared
from barpoint.screens.play.game import effects
from barpoint.screens.play.game.model import Model
from barpoint.screens.play.game.reports import Message
from barpoint.session import session as sessions
from barpoint.session.pending_play import Move
from barpoint.session.session import Choice, Done, EnterDie, RollDice, Session, SetSteps, event_of
from barpoint.storage.match_record import Kind
from barpoint.ui import actions

_TUTORED = actions.Roll | actions.Done | actions.Double | actions.Take | actions.Pass | actions.Beaver


def on_board(model: Model, message: BoardMessage | SetSteps, shared: Shared) -> Next[Model, Message]:
    if isinstance(message, Move):
        if model.is_paused:
            return model, []
        # Advice may have put the position before the play on show, so the first touch only brings theirs back.
        if model.hint and model.hint.hides_steps:
            return replace(model, hint=replace(model.hint, hides_steps=False)), []
        if model.objection and model.objection.shows_why:
            model, _ = on_board(model, SetSteps(()), shared)
    game, shown = board.update(model.game, message)
    before, record = model.session.record, game.session.record
    if record.steps == before.steps:
        return replace(model, game=game), shown
    model = replace(model, game=game, objection=None)
    if record.is_untouched:
        return model, [*shown, run(effects.keep, record)]
    return model, [*shown, effects.next_action(model, shared.preferences)]


def decided(model: Model, decision: Decision, shared: Shared) -> Next[Model, Message]:
    session, choice = model.session, choice_of(decision)
    is_forced = isinstance(event_of(session, choice), Skip) or (
        isinstance(choice, RollDice) and not session.state.can_double
    )
    is_tutored = shared.preferences.tutor and session.record.kind is Kind.COMPUTER and isinstance(decision, _TUTORED)
    if is_tutored and not is_forced:
        return model, [run(effects.ask_tutor, session, choice).named(board.NEXT_ACTION)]
    return confirmed(model, choice, shared)


def confirmed(model: Model, choice: Choice | EnterDie, shared: Shared) -> Next[Model, Message]:
    return changed(model, sessions.update(model.session, choice), shared, by_hand=isinstance(choice, Done))


def changed(model: Model, session: Session, shared: Shared, by_hand: bool = False) -> Next[Model, Message]:
    """A change that was made here. What follows it waits until it is stored."""
    is_stored = session.record is model.session.record
    model, shown = advanced(model, session, by_hand)
    if not is_stored:
        return model, [run(effects.keep, session.record), *shown]
    return model, shown if session.refusal else [*shown, effects.next_action(model, shared.preferences)]


def advanced(model: Model, session: Session, by_hand: bool = False) -> Next[Model, Message]:
    game, shown = board.advance(model.game, session, by_hand)
    if session.record.log == model.session.record.log:
        return replace(model, game=game), shown
    return Model(game, model.clock), shown
