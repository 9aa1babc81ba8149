"""Where stepping through a match stops."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from barpoint.rules import events
from barpoint.rules.match import Match, Moment
from barpoint.rules.state import State
from barpoint.storage.pacing import Pace

_OPENS_A_GAME = (events.NextGame, events.SetScore, events.SetUp)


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


def comments_at(comments: Mapping[str, str], stops: Sequence[Stop], at: int) -> list[str]:
    """Those on the events that lead to a stop, so that one on a roll is read with its play."""
    previous = at - 1 - (at > 1 and stops[at - 1].is_no_double)
    first = stops[previous].number + 1 if at else 0
    last = stops[at].number + (at == len(stops) - 1)  # A file may also comment on the move that comes next.
    return [comments[str(index)] for index in range(first, last + 1) if str(index) in comments]
