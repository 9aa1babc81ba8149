"""What the library's list shows of a match. It is stored beside the match, so the list never replays one."""

import hashlib
import json
from dataclasses import asdict, dataclass

from barpoint.app.saved import Kind, Saved
from barpoint.formats.errors import FormatError
from barpoint.formats.fields import check_version, get, get_list, parse_json

VERSION = 1
MAX_SUMMARY_CHARS = 10_000
_FEW_MOVES = 12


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
    """When an imported match was played, as yyyy-mm-dd, if its file says."""
    place: str = ""
    """The event or site of an imported match."""
    has_notes: bool = False

    def mentions(self, query: str) -> bool:
        text = " ".join((*self.players, self.place, self.date)).casefold()
        return all(word in text for word in query.casefold().split())


def summary_of(saved: Saved) -> Summary:
    match, details = saved.match, dict(saved.match.details)
    return Summary(
        *(saved.id, saved.kind, match.players, match.settings.length, match.state.totals, match.state.game + 1),
        *(saved.is_finished, saved.created, saved.updated, saved.me, saved.level, details.get("date", "")[:10]),
        place=(details.get("event") or details.get("site", ""))[:100],
        has_notes="notes" in details,
    )


def dump_summary(summary: Summary) -> str:
    return json.dumps({"version": VERSION, **asdict(summary)}, separators=(",", ":"))


def load_summary(text: str) -> Summary:
    data = parse_json(text, MAX_SUMMARY_CHARS)
    check_version(data, VERSION)
    if get(data, "kind", str) not in tuple(Kind) or data.get("me") not in (None, 0, 1):
        raise FormatError("Its “kind” or seat is damaged.")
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
    )


def fingerprint(saved: Saved) -> str:
    """The same for one match whichever kind of file it came through, and in whatever order its steps are written."""
    match = saved.match
    moves = [_in_order(word) for word in saved.log.split() if word[0] in "RP" or word.startswith(("illegal", "setup"))]
    # Two matches of a move or two can be alike in all but their time.
    when = [value for key, value in match.details if key in ("date", "time") and len(moves) < _FEW_MOVES]
    facts = [match.players, match.settings.length, match.state.totals, match.state.cube.value, when, moves]
    return hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:16]


def _in_order(word: str) -> str:
    if word[0] == "R":
        return word[:2] + "".join(sorted(word[2:]))
    return "".join(sorted(word[1::2])) if word[0] == "P" else word
