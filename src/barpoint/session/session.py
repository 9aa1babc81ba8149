"""A match being played on this device, and the pure update that every input goes through."""

from dataclasses import dataclass, replace

from barpoint.errors import BarpointError
from barpoint.msg import Msg
from barpoint.rules import events
from barpoint.rules.dice import Dice
from barpoint.rules.errors import IllegalActionError
from barpoint.rules.match import Moment
from barpoint.rules.plays import Steps
from barpoint.rules.referee import apply
from barpoint.rules.rolling import has_opening_throw, roll_from
from barpoint.rules.state import Phase, State
from barpoint.session.fair_dice import next_throws
from barpoint.session.pending_play import Move, PendingPlay, pending_play_for
from barpoint.storage.lineage import begins_with
from barpoint.storage.match_record import Kind, MatchRecord
from barpoint.text import t


class EnterFace(Msg):
    """Of a real die. 0 starts the roll over."""

    face: int


class SetSteps(Msg):
    """Put a hinted play on the board, or none, still to be confirmed."""

    steps: Steps


Choice = events.Event | None
"""What a player confirms, and so what their opponent must learn of. None is a roll, whose dice are not yet known."""
Intent = Move | SetSteps | EnterFace | Choice


@dataclass(frozen=True, slots=True)
class Session:
    record: MatchRecord
    pending: PendingPlay | None
    """The roll that a person at this device is playing."""
    moments: tuple[Moment, ...]
    """The current game so far."""
    person_acts: bool
    """Whether the next move is up to someone at this device."""
    refusal: str = ""
    opening_throws: tuple[Dice, ...] = ()
    """Until the first play, the throws of one die each that came before its roll."""
    entered: tuple[int, ...] | None = None
    """The faces of real dice typed so far; None unless they are being asked for."""

    @property
    def state(self) -> State:
        return self.record.match.state

    @property
    def computer_acts(self) -> bool:
        return self.record.kind is Kind.COMPUTER and not self.person_acts and self.entered is None

    @property
    def resignation_was_refused(self) -> bool:
        """Whether the player to act has had a resignation refused in this game."""
        return any(isinstance(m.event, events.Refuse) and m.before.actor != self.state.actor for m in self.moments)

    def news_since(self, earlier: "Session") -> tuple[Moment, ...]:
        """What has happened in this game since an earlier session of the same match."""
        known = len(earlier.record.match.events)
        if len(self.record.match.events) <= known or not begins_with(self.record.log, earlier.record.log):
            return ()
        return self.moments[known - len(self.record.match.events) :]


def session_for(record: MatchRecord, earlier: Session | None = None, person_acts: bool | None = None) -> Session:
    """What an `earlier` session of the match has replayed is not replayed again."""
    log, state, moments, known = record.match.events, State(record.match.settings), [], 0
    if earlier and begins_with(record.log, earlier.record.log):
        state, moments, known = earlier.state, list(earlier.moments), len(earlier.record.match.events)
    for number in range(known, len(log)):
        after = record.match.state if number == len(log) - 1 else apply(state, log[number])
        if isinstance(log[number], events.NextGame):
            moments.clear()
        moments.append(Moment(number, state, log[number], after))
        state = after
    if person_acts is None:
        between_games = (state.phase is Phase.OVER or has_opening_throw(state)) and not state.resignation
        person_acts = record.kind is not Kind.COMPUTER or state.actor == record.me or between_games
    return Session(record, pending_play_for(state, record.steps) if person_acts else None, tuple(moments), person_acts)


def with_stored(session: Session, stored: MatchRecord) -> Session:
    """The session for the match as the store has it, which may have gone further in another tab."""
    if stored is session.record:
        return session
    if stored.log != session.record.log:
        return session_for(stored, session)
    steps = session.record.steps
    return replace(session, record=stored if stored.steps == steps else replace(stored, steps=steps))


def update(session: Session, intent: Intent) -> Session:
    """The session after a person's input. A refused one changes nothing but `refusal`."""
    try:
        return _updated(replace(session, refusal="") if session.refusal else session, intent)
    except BarpointError as error:
        return replace(session, refusal=error.message)


def finished_turn(session: Session) -> events.Event:
    """What Done records."""
    return events.Play(session.pending.turn.steps) if session.pending else events.Skip()


def after_choice(session: Session, choice: Choice) -> Session:
    """Of the player to act, who may be the computer. Raises a BarpointError if the rules refuse it."""
    return _rolled(session) if choice is None else session_for(session.record.after(choice), session)


def _updated(session: Session, intent: Intent) -> Session:
    if isinstance(intent, EnterFace):
        return _entered(session, intent.face)
    if not (session.person_acts or isinstance(intent, events.Resign)):
        if session.record.kind is Kind.COMPUTER:
            raise IllegalActionError(t("Wait a moment: it is the computer’s turn."))
        raise IllegalActionError(t("It is not your turn."))
    if not isinstance(intent, Msg):
        return after_choice(session, intent)
    if session.pending is None:
        raise IllegalActionError(_why_no_moves(session.state))
    pending = (
        pending_play_for(session.state, intent.steps) if isinstance(intent, SetSteps) else session.pending.after(intent)
    )
    assert pending
    return replace(session, pending=pending, record=replace(session.record, steps=pending.turn.steps))


def _rolled(session: Session) -> Session:
    if session.state.phase not in (Phase.OPENING, Phase.ROLL) or session.state.resignation:
        raise IllegalActionError(t("It is not the moment to roll."))
    if not session.record.secret:
        return replace(session, entered=(), refusal="")
    roll, earlier = roll_from(session.state, next_throws(session.record))
    rolled = after_choice(session, roll)
    return replace(rolled, opening_throws=earlier) if earlier else rolled


def _entered(session: Session, face: int) -> Session:
    if session.entered is None:
        return session
    faces = (*session.entered, face) if face else ()
    roll, earlier = roll_from(session.state, zip(faces[::2], faces[1::2], strict=False))
    if roll:
        return after_choice(session, roll)
    if earlier and earlier[0][0] == earlier[0][1]:
        return replace(session, entered=(), refusal=t("A tie: both throw again."))
    return replace(session, entered=faces)


def _why_no_moves(state: State) -> str:
    if state.resignation:
        return t("Answer the resignation first.")
    if state.phase is Phase.DOUBLED:
        return t("Answer the double first.")
    return t("The game is over.") if state.phase is Phase.OVER else t("Roll the dice first.")
