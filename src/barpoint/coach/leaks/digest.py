"""What is kept of a reviewed match for finding leaks: its sums, and apart from them its list of errors."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from barpoint.coach.leaks import RULES_VERSION
from barpoint.coach.leaks.groupings import Grouping
from barpoint.coach.leaks.sums import Sums, sums_from_data, sums_to_data
from barpoint.coach.terms import damaged_figure, is_figure
from barpoint.formats.fields import check_version, get_list, parse_json

VERSION = 1
MAX_DIGEST_CHARS = 100_000
MAX_MISTAKES_CHARS = 50_000_000
_STAMP = ("events", "log", "effort", "rules")


@dataclass(frozen=True, slots=True)
class Digest:
    seats: tuple[Sums, Sums]
    events: int
    """How many of the match's events it covers. `log` is their checksum, and `effort` the review's."""
    log: int
    effort: int
    rules: int = RULES_VERSION

    @property
    def stamp(self) -> dict[str, int]:
        return {name: getattr(self, name) for name in _STAMP}


class Mistake(NamedTuple):
    """An error or blunder. `action_label` gives the words for its two actions."""

    event_index: int
    seat: int
    xgid: str
    """Without its prefix, and with the player who erred at the bottom."""
    played: str
    best: str
    loss: float
    depth: int
    mistake: str
    position: str
    score: str

    def kind(self, grouping: Grouping) -> str:
        return {Grouping.LEAKS: self.mistake, Grouping.POSITIONS: self.position, Grouping.SCORES: self.score}[grouping]


def dump_digest(digest: Digest, updated: int, marks: int = 0) -> str:
    """`marks` counts the hints and second tries that its figures allow for."""
    data = {"version": VERSION, "updated": updated, **digest.stamp, "marks": marks}
    return json.dumps(data | {"seats": [sums_to_data(sums) for sums in digest.seats]}, separators=(",", ":"))


def load_sums(text: str, seat: int) -> Sums:
    """One player's part of a digest. Raises a BarpointError for anything that `dump_digest` could not have written."""
    data = parse_json(text, MAX_DIGEST_CHARS)
    check_version(data, VERSION)
    return sums_from_data(get_list(data, "seats", dict, 2)[seat])


def dump_mistakes(mistakes: Iterable[Mistake], digest: Digest, updated: int) -> str:
    """They bear their digest's stamp, so that of two copies the same one is kept."""
    return json.dumps(
        {"version": VERSION, "updated": updated, **digest.stamp, "slips": list(mistakes)}, separators=(",", ":")
    )


def load_mistakes(text: str, kind: str = "") -> list[Mistake]:
    """With a `kind`, only those that have it in some grouping. XGIDs are checked when parsed.

    Raises a BarpointError for anything that `dump_mistakes` could not have written.
    """
    data = parse_json(text, MAX_MISTAKES_CHARS)
    check_version(data, VERSION)
    return [_mistake(row) for row in get_list(data, "slips", list) if not kind or kind in row]


def _mistake(row: list[object]) -> Mistake:
    match row:
        case [int(index), 0 | 1, str(), str(), str(), loss, int(), str(), str(), str()]:
            if index >= 0 and is_figure(loss):
                return Mistake._make(row)
    raise damaged_figure()
