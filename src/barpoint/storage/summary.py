"""What the library's list shows of a match. It is stored beside the match, so the list never replays one."""

import json
import re
import zlib
from dataclasses import asdict, dataclass
from time import mktime

from barpoint.formats.fields import check_version, get, get_list, parse_json
from barpoint.formats.match_info import is_position
from barpoint.storage.match_record import Kind, MatchRecord, can_go_on, damaged

VERSION = 2
"""It adds recorded matches, and the fields after `has_notes`."""
MAX_SUMMARY_CHARS = 10_000


@dataclass(frozen=True, slots=True)
class Summary:
    id: str
    kind: Kind
    players: tuple[str, str]
    length: int
    scores: tuple[int, int]
    games: int
    is_finished: bool
    created: int
    updated: int
    me: int | None = None
    level: str = ""
    date: str = ""
    """When a match from elsewhere was played, as yyyy-mm-dd, if that is known."""
    place: str = ""
    """The event or site."""
    has_notes: bool = False
    time: str = ""
    """As hh:mm."""
    checksum: int | None = None
    """Of the log, which shows whether a review covers it."""
    is_position: bool = False

    @property
    def can_go_on(self) -> bool:
        return can_go_on(self.kind, self.is_finished, self.length)

    @property
    def played(self) -> int:
        """When the match began: for one from elsewhere, its own date if it has one, at noon if it has no time."""
        date = re.match(r"(19[7-9]\d|20\d\d)-(0[1-9]|1[0-2])-([0-3]\d)", self.date, re.ASCII)
        if self.kind.is_played_here or not date:
            return max(self.created, 0)
        clock = re.match(r"([01]\d|2[0-3]):([0-5]\d)", self.time, re.ASCII)
        year, month, day, hour, minute = map(int, (*date.groups(), *(clock.groups() if clock else (12, 0))))
        return 1000 * max(int(mktime((year, month, day, hour, minute, 0, 0, 0, -1))), 0)


def summary_of(saved: MatchRecord) -> Summary:
    match, details = saved.match, dict(saved.match.details)
    return Summary(
        *(saved.id, saved.kind, match.players, match.settings.length, match.state.totals, match.state.game + 1),
        *(
            saved.is_finished and not saved.later,
            saved.created,
            saved.updated,
            saved.me,
            saved.level,
            details.get("date", "")[:10],
        ),
        place=(details.get("event") or details.get("site", ""))[:100],
        has_notes="notes" in details,
        time=details.get("time", "")[:5],
        checksum=zlib.crc32(saved.log.encode()),
        is_position=saved.kind is Kind.IMPORTED and is_position(match),
    )


def dump_summary(summary: Summary) -> str:
    return json.dumps({"version": VERSION, **asdict(summary)}, separators=(",", ":"))


def load_summary(text: str) -> Summary:
    data = parse_json(text, MAX_SUMMARY_CHARS)
    if check_version(data, VERSION) == 1:
        data |= {"time": "", "checksum": None, "is_position": False}
    if get(data, "kind", str) not in tuple(Kind) or data.get("me") not in (None, 0, 1):
        raise damaged("kind")
    left, right = get_list(data, "players", str, 2)
    left_score, right_score = get_list(data, "scores", int, 2)
    return Summary(
        *(get(data, "id", str), Kind(data["kind"]), (left, right), get(data, "length", int), (left_score, right_score)),
        *(
            get(data, "games", int),
            get(data, "is_finished", bool),
            get(data, "created", int),
            get(data, "updated", int),
        ),
        *(data.get("me"), get(data, "level", str), get(data, "date", str), get(data, "place", str)),
        has_notes=get(data, "has_notes", bool),
        time=get(data, "time", str),
        checksum=None if data.get("checksum") is None else get(data, "checksum", int),
        is_position=get(data, "is_position", bool),
    )
