"""What lists and totals need to know of a match, so that they never replay one."""

import re
from itertools import islice
from time import mktime
from typing import NamedTuple

from barpoint.coach.screen_names import seats_of
from barpoint.formats.fields import Json
from barpoint.formats.log import plain_word
from barpoint.formats.match_info import is_position
from barpoint.storage.lineage import short_hash
from barpoint.storage.match_record import Kind, MatchHeader, MatchRecord

UNIQUE_PLAYS = 16
"""Two matches that share so many first plays, dice and all, are versions of one match."""
CHARS_PER_PLAY = 4
NEITHER = -1


class Summary(NamedTuple):
    id: str
    kind: Kind
    players: tuple[str, str]
    scores: tuple[int, int] = (0, 0)
    games: int = 1
    is_finished: bool = False
    is_position: bool = False
    length: int = 1
    rules: str = "standard"
    played: int = 0
    """When it began, in milliseconds since 1970."""
    updated: int = 0
    me: int | None = None
    level: str = ""
    date: str = ""
    """As the match states it: yyyy-mm-dd, and perhaps a time."""
    place: str = ""
    is_set_up: bool = False
    """Whether it began from a position or a score."""
    has_plays: bool = False
    origin: str = ""
    opening: str = ""
    """A hash of each of the first plays, the same whatever file the match came through."""

    # Only `Library.summaries` fills in the rest.
    is_reviewed: bool = False
    """Whether its review reaches its last move."""
    was_reviewed: bool = False
    """Whether a review once did."""
    needs_digest: bool = False
    digest: int = 0
    """A checksum of the figures that count towards totals; 0 where none do."""
    events_reviewed: int = 0
    effort: int = 0
    chosen_seat: int | None = None
    """Who the player said they were, which may be `NEITHER`."""
    old_seat: int | None = None
    """The same from an earlier release, where screen names came first."""
    losses: tuple[int, ...] = (0, 0, 0, 0)
    """For each seat, its decisions and the millionths of equity that it lost."""

    @property
    def can_go_on(self) -> bool:
        return self.kind.can_go_on(self.is_finished, self.length)

    @property
    def is_over(self) -> bool:
        return self.is_finished or self.kind is Kind.IMPORTED

    @property
    def awaits_review(self) -> bool:
        return self.is_over and self.has_plays and not self.is_reviewed

    @property
    def winner(self) -> int | None:
        """A money session goes to whoever is ahead in it."""
        first, second = self.scores
        return int(second > first) if self.is_finished and first != second else None


def seat_of(summary: Summary, screen_names: tuple[str, ...]) -> int | None:
    """What they said of this match; else the seat that they played in here; else the one with one of their names."""
    if summary.chosen_seat is not None:
        return None if summary.chosen_seat == NEITHER else summary.chosen_seat
    seats = seats_of(summary.players, screen_names) if summary.me is None else [summary.me]
    return seats[0] if len(seats) == 1 else summary.old_seat


def score_of(record: MatchRecord) -> Json:
    """The fields of a summary that take a replay."""
    return {
        "scores": record.match.state.totals,
        "games": record.match.state.game + 1,
        "is_finished": record.is_finished and not record.later,
        "is_position": record.kind is Kind.IMPORTED and is_position(record.match),
    }


def summary_of(record: MatchRecord) -> Summary:
    return summary_from(record, score_of(record))


def summary_from(header: MatchHeader, score: Json) -> Summary:
    match, log, details = header.match, header.log, dict(header.match.details)
    date = f"{details.get('date', '')[:10]} {details.get('time', '')[:5]}".rstrip()
    # Each play with its roll, and each set-up position. Files differ in how they record all else.
    plays = islice(re.finditer(r"\bR\d{3} (?:P\w+|illegal\S+)|setup\S+", log), UNIQUE_PLAYS)
    return Summary(
        *(header.id, header.kind, match.players),
        **score,
        length=match.settings.length,
        rules=match.settings.rules.value,
        played=max(header.created if header.kind.is_played_here else _time_of(date, header.created), 0),
        updated=header.updated,
        me=header.me,
        level=header.level,
        date=date,
        place=(details.get("event") or details.get("site", ""))[:100],
        is_set_up=log.startswith(("setup", "score")),
        has_plays=" P" in log,
        origin=origin_of(header),
        opening="".join(short_hash(*map(plain_word, play[0].split()))[:CHARS_PER_PLAY] for play in plays),
    )


def origin_of(header: MatchHeader) -> str:
    """The same for every copy of a record, however each went on."""
    # A friend's game is created anew on each device, and many imports may be created at one moment.
    created = header.created * (header.kind is not Kind.FRIEND)
    is_told_by_id = header.kind in (Kind.FRIEND, Kind.IMPORTED)
    return short_hash(header.kind.value, created, header.id if is_told_by_id else header.secret)


def _time_of(date: str, default: int) -> int:
    """Noon where there is no time of day."""
    found = re.match(r"(19[7-9]\d|20\d\d)-(0[1-9]|1[0-2])-([0-3]\d)(?: ([01]\d|2[0-3]):([0-5]\d))?", date, re.ASCII)
    if not found:
        return default
    year, month, day, hour, minute = map(int, found.groups() if found[4] else (*found.groups()[:3], 12, 0))
    return 1000 * int(mktime((year, month, day, hour, minute, 0, 0, 0, -1)))
