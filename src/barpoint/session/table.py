"""A match being played on this device, and the pure update that every input goes through."""

from dataclasses import dataclass, replace

from barpoint.errors import BarpointError
from barpoint.rules import events
from barpoint.rules.dice import Dice
from barpoint.rules.errors import IllegalActionError
from barpoint.rules.match import Moment
from barpoint.rules.plays import Steps
from barpoint.rules.referee import apply
from barpoint.rules.state import Phase, State
from barpoint.session.fair_dice import next_throws, roll_event
from barpoint.session.pending_play import Move, PendingPlay, hand_for
from barpoint.storage.lineage import begins_with
from barpoint.storage.match_record import Kind, MatchRecord
from barpoint.text import t


class RollDice(events.Signal):
    """The player rolls."""


@dataclass(frozen=True, slots=True)
class EnterDie:
    """One face of a real die, typed in."""

    face: int


class Done(events.Signal):
    """The player ends their turn."""


@dataclass(frozen=True, slots=True)
class Act:
    """The player's cube action, resignation, answer or whole play."""

    event: events.Event


@dataclass(frozen=True, slots=True)
class ComputerActs:
    """The computer's choice; None means that it rolls."""

    event: events.Event | None


@dataclass(frozen=True, slots=True)
class SetSteps:
    """Put a hinted play on the board, or none, still to be confirmed."""

    steps: Steps


Choice = RollDice | Done | Act
"""What a player confirms, and so what their opponent must learn of."""
Intent = Move | SetSteps | EnterDie | Choice | ComputerActs


@dataclass(frozen=True, slots=True)
class Table:
    saved: MatchRecord
    hand: PendingPlay | None
    """The roll that a person at this device is playing."""
    moments: tuple[Moment, ...]
    """The current game so far."""
    person_acts: bool
    """Whether the next move is up to someone at this device."""
    refusal: str = ""
    ties: tuple[Dice, ...] = ()
    """Opening throws that were tied, until the first play."""
    entered: tuple[int, ...] | None = None
    """The real dice typed so far; None unless they are being asked for."""

    @property
    def state(self) -> State:
        return self.saved.match.state

    @property
    def computer_acts(self) -> bool:
        return self.saved.kind is Kind.COMPUTER and not self.person_acts and self.entered is None

    @property
    def resignation_was_refused(self) -> bool:
        """Whether the player to act has had a resignation refused in this game."""
        return any(isinstance(m.event, events.Refuse) and m.before.actor != self.state.actor for m in self.moments)

    def news_since(self, earlier: "Table") -> tuple[Moment, ...]:
        """What has happened in this game since an earlier table of the same match."""
        known = len(earlier.saved.match.events)
        if len(self.saved.match.events) <= known or not begins_with(self.saved.log, earlier.saved.log):
            return ()
        return self.moments[known - len(self.saved.match.events) :]


def table_for(saved: MatchRecord, earlier: Table | None = None, person_acts: bool | None = None) -> Table:
    """What an `earlier` table of the match has replayed is not replayed again."""
    log, state, moments, known = saved.match.events, State(saved.match.settings), [], 0
    if earlier and begins_with(saved.log, earlier.saved.log):
        state, moments, known = earlier.state, list(earlier.moments), len(earlier.saved.match.events)
    for number in range(known, len(log)):
        after = saved.match.state if number == len(log) - 1 else apply(state, log[number])
        if isinstance(log[number], events.NextGame):
            moments.clear()
        moments.append(Moment(number, state, log[number], after))
        state = after
    if person_acts is None:
        between_games = state.phase in (Phase.OPENING, Phase.OVER) and not state.resignation
        person_acts = saved.kind is not Kind.COMPUTER or state.actor == saved.me or between_games
    return Table(saved, hand_for(state, saved.steps) if person_acts else None, tuple(moments), person_acts)


def update(table: Table, intent: Intent) -> Table:
    """The table after an input. A refused one changes nothing but `refusal`."""
    try:
        return _updated(replace(table, refusal="") if table.refusal else table, intent)
    except BarpointError as error:
        return replace(table, refusal=error.message)


def event_of(table: Table, choice: Choice) -> events.Event | None:
    """What a choice would record. None is a roll, whose dice are not yet known."""
    if isinstance(choice, Done):
        return events.Play(table.hand.turn.steps) if table.hand else events.Skip()
    return choice.event if isinstance(choice, Act) else None


def check_turn(table: Table, intent: Intent) -> None:
    """A player can resign at any time, and do all else only on their turn."""
    if table.person_acts or (isinstance(intent, Act) and isinstance(intent.event, events.Resign)):
        return
    if table.saved.kind is Kind.COMPUTER:
        raise IllegalActionError(t("Wait a moment: it is the computer's turn."))
    raise IllegalActionError(t("It is not your turn."))


def _updated(table: Table, intent: Intent) -> Table:
    if isinstance(intent, ComputerActs):
        return _after(table, intent.event)
    if isinstance(intent, EnterDie):
        return _entered(table, intent.face)
    check_turn(table, intent)
    if isinstance(intent, Choice):
        return _after(table, event_of(table, intent))
    if table.hand is None:
        raise IllegalActionError(_why_no_moves(table.state))
    hand = hand_for(table.state, intent.steps) if isinstance(intent, SetSteps) else table.hand.after(intent)
    assert hand
    return replace(table, hand=hand, saved=replace(table.saved, steps=hand.turn.steps))


def _after(table: Table, event: events.Event | None) -> Table:
    return _rolled(table) if event is None else table_for(table.saved.after(event), table)


def _rolled(table: Table) -> Table:
    if table.state.phase not in (Phase.OPENING, Phase.ROLL) or table.state.resignation:
        raise IllegalActionError(t("It is not the moment to roll."))
    if not table.saved.secret:
        return replace(table, entered=())
    *ties, dice = next_throws(table.saved)
    rolled = _after(table, roll_event(table.state, dice))
    return replace(rolled, ties=tuple(ties)) if ties else rolled


def _entered(table: Table, face: int) -> Table:
    """Face 0 starts the roll over."""
    if table.entered is None:
        return table
    if not (face and table.entered):
        return replace(table, entered=(face,) if face else ())
    dice = (table.entered[0], face)
    if table.state.phase is Phase.OPENING and dice[0] == dice[1]:
        return replace(table, entered=(), refusal=t("A tie: both throw again."))
    return _after(table, roll_event(table.state, dice))


def _why_no_moves(state: State) -> str:
    if state.resignation:
        return t("Answer the resignation first.")
    if state.phase is Phase.DOUBLED:
        return t("Answer the double first.")
    return t("The game is over.") if state.phase is Phase.OVER else t("Roll the dice first.")
