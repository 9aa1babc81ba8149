"""The backup file, and the rules by which a restore merges it.

It is JSON Lines: a heading, one entry to a line, and a count. So it is written and read in pieces, and a damaged line
costs only that entry. Each entry holds its text just as it was stored, with that text's own version.
"""

import json
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from barpoint.errors import BarpointError
from barpoint.formats.errors import FormatError, NewerVersionError, TooLargeError
from barpoint.formats.fields import Json, check_version, get, parse_json

VERSION = 1
FORMAT = "barpoint-backup"
MAX_BACKUP_BYTES = 2_000_000_000
MAX_LINE_BYTES = 50_000_000


class Part(StrEnum):
    MATCH = "match"
    SHELF = "shelf"
    SETTINGS = "settings"
    SET_ASIDE = "set aside"


class Entry(NamedTuple):
    part: Part
    key: str
    text: str
    shelf: str = ""


def heading(now: int) -> str:
    return json.dumps({"format": FORMAT, "version": VERSION, "created": now}) + "\n"


def entry_line(entry: Entry) -> str:
    return json.dumps(entry._asdict(), separators=(",", ":")) + "\n"


def ending(entries: int) -> str:
    return json.dumps({"entries": entries}) + "\n"


def is_backup(start: bytes) -> bool:
    """Whether a file that begins with these bytes is a backup."""
    return start.removeprefix(b"\xef\xbb\xbf").lstrip().startswith(b"{") and FORMAT.encode() in start[:200]


@dataclass
class BackupReader:
    """Takes a backup's bytes in pieces of any size, and gives back the entries that each piece completes."""

    faults: list[str] = field(default_factory=list)
    _rest: bytes = b""
    _line: int = 0
    _entries: int = 0
    _stated: int | None = None
    _has_heading: bool = False

    def feed(self, piece: bytes) -> list[Entry]:
        *lines, self._rest = (self._rest + piece).split(b"\n")
        if len(self._rest) > MAX_LINE_BYTES:
            raise TooLargeError(f"Line {self._line + 1} is longer than the limit of {MAX_LINE_BYTES // 10**6} MB.")
        return [entry for line in lines if (entry := self._read(line))]

    def finish(self) -> list[Entry]:
        entries = self.feed(b"\n")
        if self._stated is None:
            self.faults.append("The backup is cut off, so some of it is missing.")
        elif self._stated > self._entries:
            self.faults.append(f"The backup should have {self._stated:,} entries, and has {self._entries:,}.")
        return entries

    def _read(self, line: bytes) -> Entry | None:
        self._line += 1
        if not line.strip():
            return None
        if not self._has_heading:
            self._has_heading = True
            _check_heading(line)
            return None
        try:
            data = _parse(line)
            if "entries" in data:
                self._stated = get(data, "entries", int)
                return None
            if get(data, "part", str) not in tuple(Part):
                raise FormatError("Its “part” is damaged.")
            entry = Entry(Part(data["part"]), get(data, "key", str), get(data, "text", str), get(data, "shelf", str))
        except BarpointError as error:
            self.faults.append(f"Line {self._line}: {error}")
            entry = None
        self._entries += 1
        return entry


def _parse(line: bytes) -> Json:
    try:
        return parse_json(line.decode("utf-8-sig"), MAX_LINE_BYTES)
    except UnicodeDecodeError:
        raise FormatError("The data is not UTF-8 text.") from None


def _check_heading(line: bytes) -> None:
    try:
        data = _parse(line)
        if data.get("format") != FORMAT:
            raise FormatError("It names another format.")
        check_version(data, VERSION)
    except NewerVersionError:
        raise
    except FormatError as error:
        raise FormatError(f"Line 1: this is not the heading of a Barpoint backup. {error}") from None


def is_newer(offered: str, kept: str | None) -> bool:
    """Whether a backup's match or shelf entry should replace the one here."""
    if kept is None or offered == kept:
        return kept is None
    theirs, ours = _fields(offered), _fields(kept)
    if not theirs or not ours:
        return bool(theirs)
    their_log, our_log = theirs.get("log"), ours.get("log")
    if isinstance(their_log, str) and isinstance(our_log, str) and their_log != our_log:
        # Clocks differ between devices, but a match that has gone further is surely the later one.
        for longer, shorter in ((their_log, our_log), (our_log, their_log)):
            if f"{longer} ".startswith(f"{shorter} ".lstrip()):
                return longer is their_log
    return _updated(theirs) > _updated(ours)


def is_damaged(text: str) -> bool:
    return not _fields(text)


def merged_settings(offered: str, kept: str | None, defaults: str) -> str:
    """A setting that was changed on this device stays; the others come from the backup."""
    usual = _fields(defaults)
    changed = {key: value for key, value in _fields(kept or "").items() if usual.get(key) != value}
    return json.dumps(usual | _fields(offered) | changed)


def _fields(text: str) -> Json:
    try:
        return parse_json(text, MAX_LINE_BYTES)
    except FormatError:
        return {}


def _updated(data: Json) -> float:
    updated = data.get("updated")
    return updated if isinstance(updated, int | float) else 0


def has_forked(offered: str, kept: str | None) -> bool:
    """Whether two copies of a match were played on differently, so that neither holds all of the other."""
    logs = [_fields(text).get("log") for text in (offered, kept or "")]
    if not all(isinstance(log, str) for log in logs):
        return False
    shorter, longer = sorted((f"{log} ".lstrip() for log in logs), key=len)
    return not longer.startswith(shorter)
