"""Hints, and actions taken back. Each leaves a mark on the match, so that it cannot flatter a rating."""

from dataclasses import replace

from barpoint.rules.events import Event, Play, Roll
from barpoint.rules.match import Match, Moment
from barpoint.rules.state import Phase
from barpoint.session.session import Session
from barpoint.storage.match_record import Kind, MatchRecord


def with_hint(record: MatchRecord) -> MatchRecord:
    place = len(record.match.events)
    return record if place in record.hinted else replace(record, hinted=(*record.hinted, place))


def with_first_try(record: MatchRecord, event: Event | None) -> MatchRecord:
    place = len(record.match.events)
    return (
        record
        if place in dict(record.first_tries)
        else replace(record, first_tries=(*record.first_tries, (place, event)))
    )


def play_to_take_back(session: Session) -> Moment | None:
    """The player's last play against the computer, while the game goes on."""
    if session.record.kind is not Kind.COMPUTER or session.state.phase is Phase.OVER:
        return None
    own = (m for m in reversed(session.moments) if m.before.turn == session.record.me)
    return next((m for m in own if isinstance(m.event, Play) and m.event.steps), None)


def taken_back(record: MatchRecord, play: Moment) -> MatchRecord:
    """The same rolls follow, since they depend on the seed and on nothing that is played."""
    return with_first_try(_cut_to(record, play.number), play.event)


def can_enter_again(session: Session) -> bool:
    """Whether real dice have just been typed in, and no checker has moved with them."""
    is_typed = session.record.kind is not Kind.FRIEND and not session.record.secret and not session.record.is_untouched
    return (
        is_typed
        and session.pending is not None
        and not session.pending.turn.steps
        and isinstance(session.moments[-1].event, Roll)
    )


def without_last_roll(record: MatchRecord) -> MatchRecord:
    return _cut_to(record, len(record.match.events) - 1)


def _cut_to(record: MatchRecord, place: int) -> MatchRecord:
    match = record.match
    cut = record.rewritten(Match.new(match.settings, match.events[:place], match.players, match.details))
    hinted = tuple(each for each in cut.hinted if each <= place)
    return replace(cut, hinted=hinted, first_tries=tuple(each for each in cut.first_tries if each[0] <= place))
