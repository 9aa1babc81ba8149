"""Hints, and actions taken back. Each leaves a mark on the match, so that it cannot flatter a rating."""

from dataclasses import replace

from barpoint.rules.events import Event, Play, Roll
from barpoint.rules.match import Match, Moment
from barpoint.rules.state import Phase
from barpoint.session.table import Table
from barpoint.storage.match_record import Kind, MatchRecord


def with_hint(saved: MatchRecord) -> MatchRecord:
    place = len(saved.match.events)
    return saved if place in saved.hinted else replace(saved, hinted=(*saved.hinted, place))


def with_first_try(saved: MatchRecord, event: Event | None) -> MatchRecord:
    place = len(saved.match.events)
    return (
        saved if place in dict(saved.first_tries) else replace(saved, first_tries=(*saved.first_tries, (place, event)))
    )


def play_to_take_back(table: Table) -> Moment | None:
    """The player's last play against the computer, while the game goes on."""
    if table.saved.kind is not Kind.COMPUTER or table.state.phase is Phase.OVER:
        return None
    own = (m for m in reversed(table.moments) if m.before.turn == table.saved.me)
    return next((m for m in own if isinstance(m.event, Play) and m.event.steps), None)


def taken_back(saved: MatchRecord, play: Moment) -> MatchRecord:
    """The same rolls follow, since they depend on the seed and on nothing that is played."""
    return with_first_try(_cut_to(saved, play.number), play.event)


def can_enter_again(table: Table) -> bool:
    """Whether real dice have just been typed in, and no checker has moved with them."""
    is_typed = table.saved.kind is not Kind.FRIEND and not table.saved.secret and not table.saved.is_untouched
    return (
        is_typed and table.hand is not None and not table.hand.turn.steps and isinstance(table.moments[-1].event, Roll)
    )


def without_last_roll(saved: MatchRecord) -> MatchRecord:
    return _cut_to(saved, len(saved.match.events) - 1)


def _cut_to(saved: MatchRecord, place: int) -> MatchRecord:
    match = saved.match
    cut = saved.rewritten(Match.new(match.settings, match.events[:place], match.players, match.details))
    hinted = tuple(each for each in cut.hinted if each <= place)
    return replace(cut, hinted=hinted, first_tries=tuple(each for each in cut.first_tries if each[0] <= place))
