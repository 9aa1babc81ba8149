"""A game by link as its player meets it: what is news, and what the library keeps."""

from dataclasses import dataclass

from barpoint.app.saved import Kind, Saved
from barpoint.formats.log import make_log
from barpoint.friend.game import Game, Status
from barpoint.friend.stored import Record
from barpoint.rules.events import NextGame
from barpoint.rules.match import Moment
from barpoint.rules.state import Phase, State


@dataclass(frozen=True, slots=True)
class Visit:
    game: Game
    moments: tuple[Moment, ...]
    """The whole match so far."""
    news_from: int
    """Where in the log this player's last decision, or else their friend's last link, begins."""
    shown: int
    """How many events the board shows: all, unless it lingers on a game that has just ended."""

    @property
    def state(self) -> State:
        return self.moments[self.shown - 1].after if self.shown else self.game.match.state

    @property
    def lingers(self) -> bool:
        return self.shown < len(self.moments)

    @property
    def can_go_on(self) -> bool:
        """Whether the board lingers although the next game has had its opening roll."""
        return self.lingers and self.moments[-1].after.phase is not Phase.OPENING

    @property
    def news(self) -> tuple[Moment, ...]:
        return self.moments[self.news_from : self.shown]

    @property
    def this_game(self) -> tuple[Moment, ...]:
        return last_game(self.moments[: self.shown])


def visit_to(game: Game, has_seen_result: bool = False) -> Visit:
    moments, history = tuple(game.match.moments()), game.history
    starts = (0, 0, *history.table.ends)
    only_passed_on_a_share = game.has_reply and not history.messages[-1]
    news_from = starts[-3 if only_passed_on_a_share else -2]
    next_game = next((m.number for m in moments[news_from:] if isinstance(m.event, NextGame)), None)
    if next_game is None:
        return Visit(game, moments, news_from, len(moments))
    has_begun = game.match.state.phase is not Phase.OPENING
    if has_begun and (has_seen_result or game.status is Status.WAITING):
        return Visit(game, moments, next_game, len(moments))
    return Visit(game, moments, news_from, next_game)


def last_game(moments: tuple[Moment, ...]) -> tuple[Moment, ...]:
    return tuple(moment for moment in moments if moment.after.game == moments[-1].after.game)


def saved_of(record: Record) -> Saved:
    game, created, updated = record
    return Saved(game.id, Kind.FRIEND, game.match, make_log(game.match.events), created, updated, game.seat)
