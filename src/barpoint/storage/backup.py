"""Writing a backup of everything stored, and merging one back in.

It is JSON Lines, so that it is written and read in pieces, and a damaged line costs only its entry.
"""

import json
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from dataclasses import asdict
from functools import partial
from typing import Any, NamedTuple

from barpoint.errors import BarpointError
from barpoint.formats.errors import FormatError, TooLargeError
from barpoint.formats.fields import Json, check_version, damaged, get, parse_json
from barpoint.formats.kinds import BACKUP_FORMAT
from barpoint.storage import friend_games
from barpoint.storage.attachments import attach
from barpoint.storage.collection_store import COLLECTION, HOMEWORK
from barpoint.storage.database import StorageError, Transaction
from barpoint.storage.drills import CARD
from barpoint.storage.library import FactType, Library
from barpoint.storage.match_record import MatchHeader, Outcome, dump_record, load_header, replayed
from barpoint.storage.object_stores import ATTACHMENTS, FRIENDS, MATCHES, SET_ASIDE, SETTINGS, is_local
from barpoint.storage.pacing import Pace
from barpoint.storage.preferences import dump_preferences, load_preferences
from barpoint.storage.puzzles import PUZZLES
from barpoint.storage.rollouts import ROLLOUT
from barpoint.storage.stats import leaks_of, read_stats
from barpoint.storage.store import Store
from barpoint.storage.upsert import read_header
from barpoint.text import sentences, t

VERSION = 1
MAX_LINE_MB = 50
_PARTS = {MATCHES: "match", SETTINGS: "settings", SET_ASIDE: SET_ASIDE}

FACT_TYPES: tuple[FactType[Any], ...] = (CARD, COLLECTION, HOMEWORK, ROLLOUT, PUZZLES)
_BATCH = 100


class Entry(NamedTuple):
    store: str
    key: str
    text: str


def header_line(now: int) -> str:
    return json.dumps({"format": BACKUP_FORMAT, "version": VERSION, "created": now}) + "\n"


def entry_line(entry: Entry) -> str:
    part, shelf = (_PARTS[entry.store], "") if entry.store in _PARTS else ("shelf", entry.store)
    return json.dumps({"part": part, "key": entry.key, "text": entry.text, "shelf": shelf}) + "\n"


def count_line(entries: int) -> str:
    return json.dumps({"entries": entries}) + "\n"


async def read_backup(pieces: AsyncIterator[bytes], faults: list[str]) -> AsyncIterator[Entry]:
    """What is wrong with a line, or missing at the end, is added to `faults`."""
    lines, found, stated, last_damaged = _lines(pieces), 0, None, None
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
            last_damaged = found
        found += 1
    if stated is None and last_damaged == found - 1:
        faults.pop()  # The cut is all that is wrong with that line.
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
            cause = t("Line {line} is longer than the limit of {limit} MB.", line=number, limit=MAX_LINE_MB)
            raise TooLargeError(cause)
    if rest.strip():
        yield number, rest


def _parse(line: bytes) -> Json:
    try:
        return parse_json(line.decode("utf-8-sig"), MAX_LINE_MB * 10**6)
    except UnicodeDecodeError:
        raise FormatError(t("The data is not UTF-8 text.")) from None


async def backup_lines(store: Store, now: int) -> AsyncIterator[str]:
    """Many lines at a time. Matches come before their attachments, which is the order that a restore needs."""
    active, database, count = store.active, (await store.library()).database, 0
    unsaved = [] if await store.flush() else list(filter(None, map(active.get, active.ids())))
    entries = [
        Entry(SETTINGS, "preferences", dump_preferences(active.preferences())),
        *(Entry(MATCHES, each.id, dump_record(each)) for each in unsaved if not each.is_untouched),
        *(Entry(SET_ASIDE, *pair) for pair in active.set_aside()),
    ]
    names = sorted(await database.stores(), key=lambda name: name != MATCHES)
    keys = [(name, key) for name in names if not is_local(name) for key in await database.keys(name)]
    yield header_line(now) + "".join(map(entry_line, entries))
    for start in range(0, len(keys), _BATCH):
        batch = keys[start : start + _BATCH]
        found = zip(batch, await database.get(batch), strict=True)
        lines = [entry_line(Entry(*key, text)) for key, text in found if text is not None]
        count += len(lines)
        yield "".join(lines)
    yield count_line(count + len(entries))


async def restore_backup(
    store: Store,
    set_preferences: Callable[[Json], object],
    pieces: AsyncIterator[bytes],
    should_stop: Callable[[], bool] = lambda: False,
) -> "Restore":
    """Nothing is deleted or rolled back, so a restore that is stopped or repeated does no harm."""
    await store.flush()
    restore, pace = Restore(library := await store.library()), Pace()
    async for entry in read_backup(pieces, restore.faults):
        await pace.keep()
        if should_stop():
            restore.faults.append(t("It was stopped part of the way. Restore it again for the rest."))
            break
        try:
            if entry.store == SETTINGS:
                set_preferences(asdict(store.active.preferences().merged(load_preferences(entry.text))))
            elif entry.store == MATCHES:
                restore.matches.append(await restore.add_match(entry.key, entry.text))
            else:
                await library.change(partial(restore.add_fact, *entry))
        except StorageError:
            raise
        except BarpointError as error:
            await library.change(partial(restore.add_fact, SET_ASIDE, f"{entry.store} {entry.key}", entry.text))
            lead = t("Part of the backup could not be used, and has been set aside.")
            restore.faults.append(sentences(lead, error.message))
    with suppress(BarpointError):  # Fill the caches now, while the player expects to wait.
        await leaks_of(library, await read_stats(library, store.active.preferences().screen_names))
    return restore


class Restore:
    def __init__(self, library: Library) -> None:
        self._library = library
        self.matches: list[Outcome] = []
        self.faults: list[str] = []
        self._moved: dict[str, tuple[str, MatchHeader]] = {}
        """By its id in the backup, the id here and the header there of a match that is not the same here."""

    async def add_match(self, key: str, text: str) -> Outcome:
        if await self._library.read(MATCHES, key) == text:  # The usual case needs no replay.
            return Outcome.KNOWN
        record, outcome, *_ = await self._library.save(await replayed(header := load_header(text)))
        if (record.id, record.log, record.match.settings) != (key, header.log, header.match.settings):
            self._moved[key] = record.id, header
        return outcome

    async def add_fact(self, store: str, key: str, text: str, transaction: Transaction) -> None:
        match_id, theirs = self._moved.get(key, (key, None))
        if store == SET_ASIDE or is_local(store):
            transaction.set_aside(key, text)
        elif store == FRIENDS:
            await friend_games.merge(self._library, transaction, text)
        elif store not in ATTACHMENTS:  # What a later version added is kept as it is.
            kind = next((each for each in FACT_TYPES if each.store == store), FactType[str](store, str, str, max))
            await kind.add(transaction, key, kind.load(text))
        elif header := await read_header(transaction, match_id):
            await attach(transaction, header, store, text, theirs or header)
        else:
            raise BarpointError(t("It belongs to a match that is not here."))
