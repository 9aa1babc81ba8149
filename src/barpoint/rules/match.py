"""A match is its settings and a log of events; everything else is derived."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from barpoint.rules.events import Beaver, Double, Event, NextGame, Roll, SetScore, SetUp
from barpoint.rules.referee import apply
from barpoint.rules.state import Phase, Settings, State

DEFAULT_PLAYERS = ("Black", "White")


class Moment(NamedTuple):
    """An event, its index in the log, and the states on either side of it."""

    number: int
    before: State
    event: Event
    after: State


@dataclass(frozen=True, slots=True)
class Match:
    """Immutable and always legal. Make one with `Match.new`, and go on with `after`.

    Player 0 is the top player of an ID, the left column of a `.mat` file and White in SGF.
    """

    settings: Settings
    events: tuple[Event, ...]
    state: State = field(repr=False)
    players: tuple[str, str]
    details: tuple[tuple[str, str], ...]
    """Facts such as `date` (yyyy-mm-dd), `site`, `event` and `round`, as name and value."""

    @classmethod
    def new(
        cls,
        settings: Settings | None = None,
        events: Iterable[Event] = (),
        players: tuple[str, str] = DEFAULT_PLAYERS,
        details: Iterable[tuple[str, str]] = (),
    ) -> "Match":
        settings = settings or Settings()
        return cls(settings, (), State(settings), players, tuple(details)).after(*events)

    def after(self, *events: Event) -> "Match":
        """The match with more events. Raises a BarpointError at the first that the rules forbid."""
        state = self.state
        for event in events:
            state = apply(state, event)
        return replace(self, events=self.events + events, state=state)

    def moments(self) -> Iterator[Moment]:
        """Replay the log from its start."""
        before = State(self.settings)
        for number, event in enumerate(self.events):
            after = apply(before, event)
            yield Moment(number, before, event, after)
            before = after

    def games(self) -> list[list[Moment]]:
        """The replayed log, split by game. Each game after the first begins with its NextGame."""
        games: list[list[Moment]] = [[]]
        for moment in self.moments():
            if isinstance(moment.event, NextGame):
                games.append([])
            games[-1].append(moment)
        return games


def match_at(state: State, players: tuple[str, str] = DEFAULT_PLAYERS) -> Match:
    """A new match that opens at a moment of another, for playing on from there."""
    return Match.new(state.settings, _events_to(state), players)


def _events_to(state: State) -> Iterator[Event]:
    if state.scores != (0, 0) or state.crawford:
        yield SetScore(state.scores, state.crawford)
    if state.phase is Phase.OPENING:
        return
    beavers = max(state.offers - 1, 0)
    owner = None if beavers else state.cube.owner
    value = state.cube.value >> beavers
    yield SetUp(state.position, state.turn, value, state.turn if beavers and value > 1 else owner)
    if state.dice:
        yield Roll(state.turn, state.dice)
    if state.offers:
        yield Double()
        yield from [Beaver()] * beavers
    if state.resignation:
        yield state.resignation
