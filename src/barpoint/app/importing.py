"""Files coming in and going out: what is kept of one, what is said about it, and what it is called."""

import re
from dataclasses import dataclass, replace
from enum import Enum

from barpoint.app.saved import MAX_SAVED_CHARS, Kind, Saved
from barpoint.app.summary import fingerprint
from barpoint.formats.errors import TooLargeError
from barpoint.rules.match import Match

MAX_FILES = 10_000


class Verdict(Enum):
    ADDED = "added"
    KNOWN = "already in the library"
    RESTORED = "restored"
    FAILED = "not read"


@dataclass(frozen=True, slots=True)
class Report:
    """What became of one file."""

    name: str
    verdict: Verdict
    remarks: tuple[str, ...] = ()
    match_id: str = ""
    title: str = ""


def imported(match: Match, now: int) -> Saved:
    """Its id comes from its moves, so the same match has the same id on every device."""
    saved = Saved.new(Kind.IMPORTED, match, now)
    if len(saved.log) > MAX_SAVED_CHARS * 0.99:
        raise TooLargeError("This match has more moves than the library can keep.")
    return replace(saved, id=fingerprint(saved))


def report_of(name: str, saved: Saved, twin: str | None) -> Report:
    notes = tuple(dict(saved.match.details).get("notes", "").splitlines())
    verdict = Verdict.KNOWN if twin else Verdict.ADDED
    return Report(name, verdict, notes, twin or saved.id, " v ".join(saved.match.players))


def file_name(*words: str, extension: str) -> str:
    """A name that every file system takes, and that cannot lead out of its folder."""
    parts = (re.sub(r"[\W_]+", "-", word).strip("-")[:24] for word in words)
    return f"{'-'.join(filter(None, parts)) or 'match'}.{extension}"
