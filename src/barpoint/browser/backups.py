"""Writing a backup of everything stored, and merging one back in."""

import hashlib
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

import js
from pyodide.ffi import JsException

from barpoint.app import backup
from barpoint.app.backup import Entry, Part
from barpoint.app.preferences import Preferences, dump_preferences, load_preferences
from barpoint.app.saved import Kind, Saved, dump_saved, load_saved
from barpoint.app.summary import fingerprint
from barpoint.browser import library
from barpoint.browser.database import (
    MATCHES,
    SET_ASIDE,
    SHELVES,
    SUMMARIES,
    StorageError,
    Transaction,
    plain,
    read,
    transact,
)
from barpoint.browser.dom import now
from barpoint.browser.transfer import blob_of, read_bytes
from barpoint.errors import BarpointError
from barpoint.formats.errors import TooLargeError
from barpoint.formats.fields import parse_json

if TYPE_CHECKING:
    from barpoint.browser.shell import Shell

_BATCH = 100
_PIECE_BYTES = 500_000
_DAMAGED_IN_JOURNAL = "barpoint.damaged."


@dataclass
class Restored:
    matches: int = 0
    known: int = 0
    """Matches that were here already, or further on."""
    others: int = 0
    faults: list[str] = field(default_factory=list)


async def catch_up(shell: "Shell") -> bool:
    """File the matches in hand, and say whether that worked. A full device must still list, back up and delete."""
    try:
        await shell.store.flush()
    except StorageError:
        return False
    return True


async def make_backup(shell: "Shell") -> tuple[Any, int]:
    """The file, and how many matches it holds."""
    first = [Entry(Part.SETTINGS, "preferences", dump_preferences(shell.journal.preferences()))]
    if not await catch_up(shell):
        unfiled = filter(None, map(shell.journal.peek, shell.journal.ids()))
        first += (Entry(Part.MATCH, saved.id, dump_saved(saved)) for saved in unfiled if not saved.is_untouched)
    first += _damaged_in_journal()
    parts, entries = [backup.heading(now()), *map(backup.entry_line, first)], len(first)
    matches = {entry.key for entry in first if entry.part is Part.MATCH}
    for store in (MATCHES, SHELVES, SET_ASIDE):
        async for batch in _batches(store):
            # As a Blob, each batch leaves Python's memory.
            parts.append(blob_of(["".join(backup.entry_line(_entry(store, key, value)) for key, value in batch)]))
            entries += len(batch)
            matches.update(key for key, _ in batch if store == MATCHES)
    return blob_of([*parts, backup.ending(entries)], "application/octet-stream"), len(matches)


def _damaged_in_journal() -> list[Entry]:
    try:
        rows = js.Object.entries(js.localStorage)
    except (JsException, AttributeError):
        return []  # Where localStorage is blocked, nothing was set aside in it.
    return [Entry(Part.SET_ASIDE, key, text) for key, text in rows if key.startswith(_DAMAGED_IN_JOURNAL)]


async def _batches(store: str) -> AsyncIterator[list[tuple[Any, Any]]]:
    def ask(transaction: Transaction) -> tuple[Any, Any]:
        return transaction.store(store).getAllKeys(rest, _BATCH), transaction.store(store).getAll(rest, _BATCH)

    rest = None
    while True:
        keys, values = await transact((store,), ask, writes=False)
        batch = list(zip(keys.result, values.result, strict=True))
        if not batch:
            return
        yield batch
        rest = js.IDBKeyRange.lowerBound(batch[-1][0], True)


def _entry(store: str, key: Any, value: Any) -> Entry:
    if store == SHELVES:
        return Entry(Part.SHELF, key[1], library.shelf_text(value), key[0])
    return Entry(Part.MATCH if store == MATCHES else Part.SET_ASIDE, str(key), library.as_text(value))


async def restore(shell: "Shell", file: Any, progress: Callable[[float], None]) -> Restored:
    """Nothing here is deleted or rolled back, so a restore that is stopped or repeated does no harm."""
    if file.size > backup.MAX_BACKUP_BYTES:
        raise TooLargeError(f"The backup is larger than the limit of {backup.MAX_BACKUP_BYTES // 10**9} GB.")
    await shell.store.flush()
    reader = backup.BackupReader()
    restored = Restored(faults=reader.faults)
    for start in range(0, file.size, _PIECE_BYTES):
        entries = reader.feed(await read_bytes(file, start, start + _PIECE_BYTES))
        if start + _PIECE_BYTES >= file.size:
            entries += reader.finish()
        for done, entry in enumerate(entries):
            await _merge(shell, entry, restored)
            progress((start + min(_PIECE_BYTES, file.size - start) * done / len(entries)) / file.size)
    return restored


async def _merge(shell: "Shell", entry: Entry, restored: Restored) -> None:
    if entry.part is Part.MATCH:
        await _merge_match(shell, entry, restored)
    elif entry.part is Part.SHELF:
        await transact((SHELVES,), lambda transaction: _merge_shelved(transaction, entry, restored))
    elif entry.part is Part.SET_ASIDE:
        await _set_aside(entry)
    else:
        try:
            load_preferences(entry.text)
        except BarpointError as error:
            restored.faults.append(f"The settings could not be read. {error}")
            return
        kept, usual = map(dump_preferences, (shell.journal.preferences(), Preferences()))
        shell.set_preferences(parse_json(backup.merged_settings(entry.text, kept, usual), backup.MAX_LINE_BYTES))


def _merge_shelved(transaction: Transaction, entry: Entry, restored: Restored) -> None:
    def decide(row: Any) -> None:
        if backup.is_newer(entry.text, None if row is None else library.shelf_text(row)):
            library.write_shelf(transaction, entry.shelf, entry.key, entry.text)
            restored.others += 1

    transaction.then(transaction.store(SHELVES).get(plain([entry.shelf, entry.key])), decide)


async def _merge_match(shell: "Shell", entry: Entry, restored: Restored) -> None:
    if await read(MATCHES, lambda store: store.get(entry.key)) == entry.text:
        restored.known += 1  # The usual case, and it needs no replay.
        return
    try:
        saved = load_saved(entry.text)
    except BarpointError as error:
        restored.faults.append(f"A match could not be read, and has been set aside. {error}")
        await _set_aside(entry)
        return
    written: list[str] = []
    await transact((MATCHES, SUMMARIES, SET_ASIDE), lambda transaction: _offer(transaction, saved, entry.text, written))
    for match_id in written:
        shell.journal.forget(match_id)  # Its older copy would hide the restored one.
    restored.matches += bool(written)
    restored.known += not written


def _offer(transaction: Transaction, saved: Saved, text: str, written: list[str]) -> None:
    def write(twin: str | None = None) -> None:
        if twin is None:
            library.write_match(transaction, saved)
            written.append(saved.id)

    def decide(value: Any) -> None:
        kept = None if value is None else library.as_text(value)
        if kept is None and saved.kind is Kind.IMPORTED:
            transaction.then(transaction.store(SUMMARIES).index("fingerprint").getKey(fingerprint(saved)), write)
        elif saved.kind is not Kind.FRIEND and backup.has_forked(text, kept):
            copy = replace(saved, id=hashlib.sha256(f"{saved.id} {saved.log}".encode()).hexdigest()[:16])
            _offer(transaction, copy, text, written)
        elif backup.is_newer(text, kept):
            if kept is not None and backup.is_damaged(kept):
                library.set_aside(transaction, saved.id, kept)
            write()

    transaction.then(transaction.store(MATCHES).get(saved.id), decide)


async def _set_aside(entry: Entry) -> None:
    await transact((SET_ASIDE,), lambda transaction: library.set_aside(transaction, entry.key, entry.text))
