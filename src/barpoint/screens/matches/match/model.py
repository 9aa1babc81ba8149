"""Where stepping through a match stops, the screen's state, and its messages."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from barpoint.coach.decisions import Decision
from barpoint.components import analysis
from barpoint.components.analysis import Analysis
from barpoint.formats.annotations import Annotations
from barpoint.formats.match_info import is_position
from barpoint.msg import Msg
from barpoint.rules import events
from barpoint.rules.match import Match, Moment
from barpoint.rules.state import State
from barpoint.runtime.screen import StoreChanged
from barpoint.screens.matches.match.report import Report
from barpoint.storage.match_record import Kind, MatchRecord
from barpoint.storage.pacing import Pace
from barpoint.storage.preferences import Preferences
from barpoint.ui.actions import Swipe
from barpoint.ui.form_messages import ChangeField
from barpoint.ui.move_list import Show
from barpoint.ui.seating import Seating, seating_for
from barpoint.ui.stepper import Step, StepGame

_OPENS_A_GAME = (events.NextGame, events.SetScore, events.SetUp)
REPLAY, REVIEW, ANALYSIS = "replay", "review", "analysis"
"""The views, each named as its route is."""


class Stop(NamedTuple):
    number: int
    """The index in the log of the last event included; -1 before the first."""
    state: State
    moment: Moment | None
    """The decision made here; None at a game's start, and at a last roll that is still to be played."""

    @property
    def is_no_double(self) -> bool:
        """Stepping passes over these, unless the review calls one a mistake."""
        return self.moment is not None and isinstance(self.moment.event, events.Roll)


async def stops_of(match: Match) -> tuple[Stop, ...]:
    """One at the start of each game, and one for each decision. A long match does not hold up the page."""
    stops, pace = [Stop(-1, State(match.settings), None)], Pace()
    for moment in match.moments():
        number, before, event, after = moment
        if isinstance(event, _OPENS_A_GAME):
            if stops[-1].moment is None:
                stops.pop()
            stops.append(Stop(number, after, None))
        elif not isinstance(event, events.Roll):
            stops.append(Stop(number, after, moment))
        else:
            stops += [Stop(number, before, moment)] * before.can_double
            stops += [Stop(number, after, None)] * (number == len(match.events) - 1)
        await pace.keep()
    return tuple(stops)


class MistakeFilter(NamedTuple):
    """Which mistakes are listed and gone through, and in what order. Its fields go in the address as they are."""

    by: str = ""
    """A seat, or "both". Empty is the player's own."""
    costliest: str = ""
    blunders: str = ""


@dataclass(frozen=True, slots=True)
class Model:
    record: MatchRecord
    stops: tuple[Stop, ...]
    tab: str = REPLAY
    at: int = 0
    """Which stop is on show."""
    annotations: Annotations | None = None
    seat: int | None = None
    """Who this device's player was."""
    asks_seat: bool = False
    """Whether the seat was unknown when the screen opened."""
    has_answered: bool = False
    report: Report | None = None
    """None where a review is not allowed."""
    filter: MistakeFilter = field(default_factory=MistakeFilter)
    last_mistake: int | None = None
    analysis: Analysis | None = None
    is_flipped: bool = False

    @property
    def stop(self) -> Stop:
        return self.stops[self.at]

    @property
    def decision(self) -> Decision | None:
        return self.report.decisions.get(self.stop.number) if self.report and self.stop.moment else None

    @property
    def is_position(self) -> bool:
        return self.record.kind is Kind.IMPORTED and is_position(self.record.match)

    @property
    def whose_mistakes(self) -> int | None:
        return {"0": 0, "1": 1, "both": None}.get(self.filter.by, self.seat)

    @property
    def mistakes(self) -> Mapping[int, Decision]:
        """Those that the filter lets through, in its order."""
        found = self.report.mistakes if self.report else {}
        return {
            index: found[index]
            for index in sorted(found, key=self._order)
            if self.whose_mistakes in (None, found[index].player)
            and (found[index].grade == "blunder" or not self.filter.blunders)
        }

    def next_mistake(self, by: int) -> int | None:
        """In order of cost it goes on from the last mistake shown, even if the user has stepped away from it."""
        indexes, here = list(self.mistakes), self.last_mistake if self.filter.costliest else self.stop.number
        if here is None:
            return indexes[0] if indexes and by > 0 else None
        others = (each for each in indexes[::by] if each != here)
        return next((each for each in others if (self._order(each) > self._order(here)) == (by > 0)), None)

    def is_stepped_to(self, at: int) -> bool:
        stop = self.stops[at]
        return not stop.is_no_double or bool(self.report and stop.number in self.report.mistakes)

    def comments(self, at: int) -> list[str]:
        """Those on the events that lead to a stop, so that one on a roll is read with its play."""
        comments, stops = self.annotations.comments if self.annotations else {}, self.stops
        previous = at - 1 - (at > 1 and stops[at - 1].is_no_double)
        first = stops[previous].number + 1 if at else 0
        last = stops[at].number + (at == len(stops) - 1)  # A file may also comment on the move that comes next.
        return [comments[str(index)] for index in range(first, last + 1) if str(index) in comments]

    def route(self, tab: str, index: int = -1) -> str:
        parameters = {"at": str(index) * (index >= 0), **self.filter._asdict()}
        return f"{tab}={self.record.id}" + "".join(f"&{name}={value}" for name, value in parameters.items() if value)

    @property
    def address(self) -> str:
        return self.route(self.tab, self.stop.number if self.at else -1)

    def seating(self, preferences: Preferences) -> Seating:
        record, players = self.record, self.record.match.players
        seating = seating_for(players, record.me, preferences, record.kind, record.level)
        if self.seat not in (None, record.me):
            if all(name is given for name, given in zip(seating.names, players, strict=True)):
                seating = seating_for(players, self.seat, preferences, record.kind)
            else:  # Players who go by their colours keep them.
                seating = replace(seating if self.seat == seating.bottom else seating.flipped(), me=self.seat)
        return seating.flipped() if self.is_flipped else seating

    def _order(self, index: int) -> tuple[float, int]:
        decision = self.report.decisions.get(index) if self.report and self.filter.costliest else None
        return -decision.loss if decision else 0, index


class ShowTab(Msg):
    tab: str


class Scrub(Msg):
    name: str
    at: str


class StepMistake(Msg):
    by: int


class Flip(Msg): ...


class OpenMenu(Msg): ...


class ChooseSeat(Msg):
    name: str
    seat: str


class SeatRead(Msg):
    seat: int | None


class RunReview(Msg):
    """Stops or continues the review. With `updates`, it redoes one that an earlier engine made."""

    updates: bool


class ReviewChanged(Msg):
    report: Report


Stepping = Show | Scrub | Step | StepGame | StepMistake | Swipe
Reviewing = ChangeField | ChooseSeat | SeatRead | StoreChanged | RunReview | ReviewChanged
Message = Stepping | Reviewing | ShowTab | Flip | OpenMenu | analysis.Message
