"""The backup file.

It is JSON Lines: a header, one entry to a line, and a count. So it is written and read in pieces, and a damaged line
costs only that entry. Each entry holds its text just as it was stored, with that text's own version.
"""

import json
from collections.abc import AsyncIterator
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from barpoint.errors import BarpointError
from barpoint.formats.errors import FormatError, NewerVersionError, TooLargeError
from barpoint.formats.fields import Json, check_version, damaged, get, parse_json
from barpoint.text import sentences, t

VERSION = 1
FORMAT = "barpoint-backup"
MAX_BACKUP_BYTES = 2_000_000_000
MAX_LINE_BYTES = 50_000_000
_FIELDS = ("part", "key", "text", "shelf")


class Part(StrEnum):
    MATCH = "match"
    FACT = "shelf"
    SETTINGS = "settings"
    SET_ASIDE = "set aside"  # not for players


class Entry(NamedTuple):
    part: Part
    key: str
    text: str
    store: str = ""


def header_line(now: int) -> str:
    return json.dumps({"format": FORMAT, "version": VERSION, "created": now}) + "\n"


def entry_line(entry: Entry) -> str:
    return json.dumps(dict(zip(_FIELDS, entry, strict=True)), separators=(",", ":")) + "\n"


def count_line(entries: int) -> str:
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
    _has_header: bool = False

    async def entries(self, pieces: AsyncIterator[bytes]) -> AsyncIterator[Entry]:
        async for piece in pieces:
            for entry in self.feed(piece):
                yield entry
        for entry in self.finish():
            yield entry

    def feed(self, piece: bytes) -> list[Entry]:
        *lines, self._rest = (self._rest + piece).split(b"\n")
        if len(self._rest) > MAX_LINE_BYTES:
            raise TooLargeError(
                t(
                    "Line {line} is longer than the limit of {limit} MB.",
                    line=self._line + 1,
                    limit=MAX_LINE_BYTES // 10**6,
                )
            )
        return [entry for line in lines if (entry := self._read(line))]

    def finish(self) -> list[Entry]:
        entries = self.feed(b"\n")
        if self._stated is None:
            self.faults.append(t("The backup is cut off, so some of it is missing."))
        elif self._stated > self._entries:
            self.faults.append(
                t(
                    "Part of the backup is missing: it has {found} of {stated} entries.",
                    found=self._entries,
                    stated=self._stated,
                )
            )
        return entries

    def _read(self, line: bytes) -> Entry | None:
        self._line += 1
        if not line.strip():
            return None
        if not self._has_header:
            self._has_header = True
            _check_header(line)
            return None
        try:
            data = _parse(line)
            if "entries" in data:
                self._stated = get(data, "entries", int)
                return None
            if get(data, "part", str) not in tuple(Part):
                raise damaged("part")
            entry = Entry(Part(data["part"]), *(get(data, name, str) for name in _FIELDS[1:]))
        except BarpointError as error:
            self.faults.append(t("Line {line}: {problem}", line=self._line, problem=error.message))
            entry = None
        self._entries += 1
        return entry


def _parse(line: bytes) -> Json:
    try:
        return parse_json(line.decode("utf-8-sig"), MAX_LINE_BYTES)
    except UnicodeDecodeError:
        raise FormatError(t("The data is not UTF-8 text.")) from None


def _check_header(line: bytes) -> None:
    try:
        data = _parse(line)
        if data.get("format") != FORMAT:
            raise damaged("format")
        check_version(data, VERSION)
    except NewerVersionError:
        raise
    except FormatError as error:
        raise FormatError(
            sentences(t("Line 1: this is not the heading of a Barpoint backup."), error.message)
        ) from None
