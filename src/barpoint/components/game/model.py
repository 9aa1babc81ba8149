"""A game as the board shows it, and the messages that its controls send."""

from dataclasses import dataclass

from barpoint.msg import Msg
from barpoint.rules import events
from barpoint.session.pending_play import Move
from barpoint.session.session import Choice, Session, finished_turn
from barpoint.storage.preferences import Preferences
from barpoint.ui.actions import AskToDouble, Beaver, Done, Double, Pass, Roll, Take
from barpoint.ui.move_list import Entry, Show, entries_for
from barpoint.ui.seating import Seating, seating_of


@dataclass(frozen=True, slots=True)
class GameBoard:
    session: Session
    seating: Seating
    entries: tuple[Entry, ...]
    """This game's move list."""

    @classmethod
    def of(cls, session: Session, preferences: Preferences) -> "GameBoard":
        return cls(session, seating_of(session.record, preferences), tuple(entries_for(session.moments)))

    def reach(self, source: int) -> dict[int, bool]:
        return self.session.pending.targets(source) if self.session.pending else {}


class AskToResign(Msg): ...


class Resign(Msg):
    """It names the player, because the turn may pass while the question is open."""

    seat: int
    level: int


class Accept(Msg): ...


class Refuse(Msg): ...


class NextGame(Msg): ...


class AutomaticChoice(Msg):
    """What the page does for the player, as their settings ask."""

    choice: Choice


Message = Move | AskToDouble | AskToResign | Show
"""The screen passes these to `update`."""
Decision = Roll | Done | Double | Take | Pass | Beaver | Resign | Accept | Refuse | NextGame | AutomaticChoice
"""The screen makes the `choice_of` these final, and passes the session that follows to `advance`."""

_EVENTS: dict[type, events.Event] = {
    Double: events.Double(),
    Take: events.Take(),
    Pass: events.Drop(),
    Beaver: events.Beaver(),
    Accept: events.Accept(),
    Refuse: events.Refuse(),
    NextGame: events.NextGame(),
}


def choice_of(session: Session, decision: Decision) -> Choice:
    match decision:
        case Roll():
            return None
        case Done():
            return finished_turn(session)
        case AutomaticChoice(choice):
            return choice
        case Resign(seat, level):
            return events.Resign(seat, level)
    return _EVENTS[type(decision)]
