"""Hints, and actions taken back. Each is noted in the match, so that it cannot flatter the player's PR."""

from dataclasses import replace

from barpoint.rules.events import Event, Play, Roll, Skip
from barpoint.rules.match import Match, Moment
from barpoint.rules.plays import legal_plays
from barpoint.rules.state import Phase
from barpoint.session.session import Session, session_for
from barpoint.storage.match_record import Kind, MatchRecord


def with_hint(record: MatchRecord) -> MatchRecord:
    index = len(record.match.events)
    return record if index in record.hinted else replace(record, hinted=(*record.hinted, index))


def with_first_try(record: MatchRecord, event: Event | None) -> MatchRecord:
    index = len(record.match.events)
    if index in dict(record.first_tries):
        return record
    return replace(record, first_tries=(*record.first_tries, (index, event)))


def play_to_take_back(session: Session, skip_forced: bool = False) -> Moment | None:
    """The player's last play against the computer, while the game goes on.

    Where forced turns are played for them, `skip_forced` looks for the last play that they chose.
    """
    if session.record.kind is not Kind.COMPUTER or session.state.phase is Phase.OVER:
        return None
    own = (moment for moment in reversed(session.moments) if moment.before.turn == session.record.me)
    plays = [moment for moment in own if isinstance(moment.event, Play) and moment.event.steps]
    chosen = (play for play in plays if not (skip_forced and _was_forced(play)))
    return next(chosen, plays[0] if plays else None)


def taken_back(record: MatchRecord, play: Moment) -> Session:
    """The same rolls follow, since they depend on the seed and on nothing that is played."""
    return session_for(with_first_try(_cut_to(record, play.number), play.event))


def roll_to_correct(session: Session) -> Moment | None:
    """The last roll of real dice, the computer's too, until a person has done something since."""
    record = session.record
    if record.kind is Kind.FRIEND or record.secret or record.is_untouched or record.steps:
        return None
    for moment in reversed(session.moments):
        if isinstance(moment.event, Roll):
            return moment
        by_computer = record.kind is Kind.COMPUTER and moment.before.actor != record.me
        if not (by_computer or moment.event in (Play(), Skip())):
            break
    return None


def asking_again(record: MatchRecord, roll: Moment) -> Session:
    return replace(session_for(_cut_to(record, roll.number)), entered=())


def _was_forced(play: Moment) -> bool:
    assert play.before.dice
    return len(legal_plays(play.before.position, play.before.dice)) == 1


def _cut_to(record: MatchRecord, length: int) -> MatchRecord:
    match = record.match
    cut = record.rewritten(Match.new(match.settings, match.events[:length], match.players, match.details))
    hinted = tuple(index for index in cut.hinted if index <= length)
    return replace(cut, hinted=hinted, first_tries=tuple(each for each in cut.first_tries if each[0] <= length))
