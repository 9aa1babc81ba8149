"""A match being played on this device, and the pure update that every input goes through."""

from dataclasses import dataclass, replace

from barpoint.app.fair_dice import next_throws, roll_event, this_game
from barpoint.app.hand import Hand, Move, hand_for
from barpoint.app.saved import Kind, Saved
from barpoint.errors import BarpointError
from barpoint.rules import events
from barpoint.rules.dice import Dice
from barpoint.rules.errors import IllegalActionError
from barpoint.rules.match import Moment
from barpoint.rules.plays import Steps
from barpoint.rules.state import Phase, State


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


Intent = Move | SetSteps | RollDice | EnterDie | Done | Act | ComputerActs


@dataclass(frozen=True, slots=True)
class Table:
    saved: Saved
    hand: Hand | None
    """The roll that a person at this device is playing."""
    moments: tuple[Moment, ...]
    """The current game so far."""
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
        return _computer_acts(self.saved) and self.entered is None

    @property
    def person_acts(self) -> bool:
        return not _computer_acts(self.saved)

    @property
    def resignation_was_refused(self) -> bool:
        """Whether the player to act has had a resignation refused in this game."""
        return any(isinstance(m.event, events.Refuse) and m.before.actor != self.state.actor for m in self.moments)


def table_for(saved: Saved) -> Table:
    count = len(this_game(saved.match.events))
    moments = tuple(saved.match.moments())[-count:] if count else ()
    return Table(saved, _hand(saved), moments)


def update(table: Table, intent: Intent) -> Table:
    """The table after an input. A refused one changes nothing but `refusal`."""
    try:
        return _updated(replace(table, refusal=""), intent)
    except BarpointError as error:
        return replace(table, refusal=str(error))


def _updated(table: Table, intent: Intent) -> Table:
    match intent:
        case ComputerActs(event):
            return _rolled(table) if event is None else _after(table, event)
        case EnterDie(face):
            return _entered(table, face)
        case Act(events.Resign() as resignation):
            return _after(table, resignation)
    if not table.person_acts:
        raise IllegalActionError("Wait a moment: it is the computer's turn.")
    match intent:
        case RollDice():
            return _rolled(table)
        case Done():
            return _after(table, ending_event(table))
        case Act(event):
            return _after(table, event)
        case SetSteps(steps):
            return replace(table, hand=hand_for(table.state, steps), saved=replace(table.saved, steps=steps))
    if table.hand is None:
        raise IllegalActionError(_why_no_moves(table.state))
    hand = table.hand.after(intent)
    return replace(table, hand=hand, saved=replace(table.saved, steps=hand.turn.steps))


def ending_event(table: Table) -> events.Event:
    """What pressing Done would record."""
    return events.Play(table.hand.turn.steps) if table.hand else events.Skip()


def _computer_acts(saved: Saved) -> bool:
    state = saved.match.state
    between_games = state.phase in (Phase.OPENING, Phase.OVER) and not state.resignation
    return saved.kind is Kind.COMPUTER and state.actor != saved.me and not between_games


def _hand(saved: Saved) -> Hand | None:
    return None if _computer_acts(saved) else hand_for(saved.match.state, saved.steps)


def _after(table: Table, event: events.Event) -> Table:
    saved = table.saved.after(event)
    moment = Moment(len(table.saved.match.events), table.state, event, saved.match.state)
    return Table(saved, _hand(saved), () if isinstance(event, events.NextGame) else (*table.moments, moment))


def _rolled(table: Table) -> Table:
    if table.state.phase not in (Phase.OPENING, Phase.ROLL) or table.state.resignation:
        raise IllegalActionError("It is not the moment to roll.")
    if not table.saved.secret:
        return replace(table, entered=())
    *ties, dice = next_throws(table.saved)
    return replace(_after(table, roll_event(table.state, dice)), ties=tuple(ties))


def _entered(table: Table, face: int) -> Table:
    """Face 0 starts the roll over."""
    if table.entered is None:
        return table
    if not (face and table.entered):
        return replace(table, entered=(face,) if face else ())
    dice = (table.entered[0], face)
    if table.state.phase is Phase.OPENING and dice[0] == dice[1]:
        return replace(table, entered=(), refusal="A tie: both throw again.")
    return _after(table, roll_event(table.state, dice))


def _why_no_moves(state: State) -> str:
    if state.resignation:
        return "Answer the resignation first."
    if state.phase is Phase.DOUBLED:
        return "Answer the double first."
    return "The game is over." if state.phase is Phase.OVER else "Roll the dice first."
