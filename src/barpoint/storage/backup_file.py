"""The backup file: JSON Lines, so that it is written and read in pieces, and a damaged line costs only its entry."""

import json
from collections.abc import AsyncIterator
from typing import NamedTuple

from barpoint.formats.errors import FormatError, TooLargeError
from barpoint.formats.fields import Json, check_version, damaged, get, parse_json
from barpoint.storage.object_stores import MATCHES, SET_ASIDE, SETTINGS
from barpoint.text import t

VERSION = 1
FORMAT = "barpoint-backup"
MAX_BACKUP_BYTES = 2_000_000_000
MAX_LINE_MB = 50
_PARTS = {MATCHES: "match", SETTINGS: "settings", SET_ASIDE: SET_ASIDE}


class Entry(NamedTuple):
    store: str
    key: str
    text: str


def header_line(now: int) -> str:
    return json.dumps({"format": FORMAT, "version": VERSION, "created": now}) + "\n"


def entry_line(entry: Entry) -> str:
    part, shelf = (_PARTS[entry.store], "") if entry.store in _PARTS else ("shelf", entry.store)
    return json.dumps({"part": part, "key": entry.key, "text": entry.text, "shelf": shelf}) + "\n"


def count_line(entries: int) -> str:
    return json.dumps({"entries": entries}) + "\n"


def is_backup(start: bytes) -> bool:
    return start.removeprefix(b"\xef\xbb\xbf").lstrip().startswith(b"{") and FORMAT.encode() in start[:200]


async def read_backup(pieces: AsyncIterator[bytes], faults: list[str]) -> AsyncIterator[Entry]:
    """What is wrong with a line, or missing at the end, is added to `faults`."""
    lines, found, stated = _lines(pieces), 0, None
    check_version(_parse((await anext(lines))[1]), VERSION)
    async for number, line in lines:
        try:
            if "entries" in (data := _parse(line)):
                stated = get(data, "entries", int)
                continue
            stores = {part: store for store, part in _PARTS.items()} | {"shelf": get(data, "shelf", str)}
            if not (store := stores.get(get(data, "part", str))):
                raise damaged("part")
            yield Entry(store, get(data, "key", str), get(data, "text", str))
        except FormatError as error:
            faults.append(t("Line {line}: {problem}", line=number, problem=error.message))
        found += 1
    if stated is None or stated > found:
        faults.append(t("The backup is cut off, so some of it is missing."))


async def _lines(pieces: AsyncIterator[bytes]) -> AsyncIterator[tuple[int, bytes]]:
    """Those that are not blank, each with its number."""
    rest, number = b"", 1
    async for piece in pieces:
        *lines, rest = (rest + piece).split(b"\n")
        for line in lines:
            if line.strip():
                yield number, line
            number += 1
        if len(rest) > MAX_LINE_MB * 10**6:
            raise TooLargeError(
                t("Line {line} is longer than the limit of {limit} MB.", line=number, limit=MAX_LINE_MB)
            )
    if rest.strip():
        yield number, rest


def _parse(line: bytes) -> Json:
    try:
        return parse_json(line.decode("utf-8-sig"), MAX_LINE_MB * 10**6)
    except UnicodeDecodeError:
        raise FormatError(t("The data is not UTF-8 text.")) from None
