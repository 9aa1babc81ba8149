"""Every match on this device, and shelves on which other parts of the page keep JSON text.

Each function raises a BarpointError that a player can read when storage is blocked, full or damaged.
"""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

import js
from pyodide.ffi import JsException

from barpoint.app.saved import Saved, dump_saved, load_saved
from barpoint.app.summary import Summary, dump_summary, fingerprint, load_summary, summary_of
from barpoint.browser.database import (
    MATCHES,
    SET_ASIDE,
    SHELVES,
    STORES,
    SUMMARIES,
    StorageError,
    Transaction,
    plain,
    read,
    transact,
)
from barpoint.errors import BarpointError
from barpoint.formats.errors import FormatError, NewerVersionError

PAGE_SIZE = 20

Place = tuple[int, str]
"""Where a match stands in the list: when it was updated, and its id."""


class Page(NamedTuple):
    summaries: list[Summary]
    following: Place | None
    """What to pass for the next page; None after the last."""


Removed = list[tuple[str, Any, Any]]
"""What `delete` took, as store, key and value, for `undelete` to put back."""


async def put(saved: Saved) -> None:
    """Keep a match. It is never replayed, and the size of the library makes no difference."""
    await transact((MATCHES, SUMMARIES), lambda transaction: write_match(transaction, saved))


def write_match(transaction: Transaction, saved: Saved, text: str | None = None) -> None:
    row = {"id": saved.id, "updated": saved.updated, "text": dump_summary(summary_of(saved))}
    if saved.is_finished or not saved.secret:
        row["fingerprint"] = fingerprint(saved)
    transaction.store(MATCHES).put(text or dump_saved(saved), saved.id)
    transaction.store(SUMMARIES).put(plain(row), saved.id)


async def add(saved: Saved) -> str | None:
    """Keep a match that came from outside. If the library has it already, return that one's id and change nothing."""
    found: list[str] = []

    def work(transaction: Transaction) -> None:
        request = transaction.store(SUMMARIES).index("fingerprint").getKey(fingerprint(saved))
        transaction.then(request, lambda twin: found.append(twin) if twin else write_match(transaction, saved))

    await transact((MATCHES, SUMMARIES), work)
    return next(iter(found), None)


async def get(id: str) -> Saved | None:
    """A damaged match is set aside, where a backup still includes it, and the error says so."""
    text = await read(MATCHES, lambda store: store.get(id))
    if text is None:
        return None
    try:
        if not isinstance(text, str):
            raise FormatError("It is not text.")
        return load_saved(text)
    except NewerVersionError:
        raise
    except BarpointError as error:
        await transact((MATCHES, SUMMARIES, SET_ASIDE), lambda transaction: _shelve_damaged(transaction, id, text))
        raise StorageError(f"This match is damaged, and has been set aside; backups still hold it. {error}") from None


def _shelve_damaged(transaction: Transaction, id: str, value: Any) -> None:
    set_aside(transaction, id, as_text(value))
    transaction.store(MATCHES).delete(id)
    transaction.store(SUMMARIES).delete(id)


def as_text(value: Any) -> str:
    return value if isinstance(value, str) else str(js.JSON.stringify(value))


def set_aside(transaction: Transaction, key: str, text: str) -> None:
    digest = hashlib.sha256(text.encode(errors="replace")).hexdigest()[:8]
    transaction.store(SET_ASIDE).put(text, key if key.endswith(digest) else f"{key} {digest}")


async def delete(id: str) -> Removed:
    """Remove a match, and every shelf entry that has its id as key."""
    removed: Removed = []

    def work(transaction: Transaction) -> None:
        def take(store: str, key: Any) -> None:
            transaction.then(transaction.store(store).get(key), lambda value: removed.append((store, key, value)))
            transaction.store(store).delete(key)

        def take_shelved(keys: Any) -> None:
            for key in keys or ():
                take(SHELVES, key)

        take(MATCHES, id)
        take(SUMMARIES, id)
        transaction.then(transaction.store(SHELVES).index("key").getAllKeys(id), take_shelved)

    await transact((MATCHES, SUMMARIES, SHELVES), work)
    return [(store, key, value) for store, key, value in removed if value is not None]


async def undelete(removed: Removed) -> None:
    """Whatever has been stored under the same keys since then stays."""

    def put_back(transaction: Transaction, store: str, key: Any, value: Any) -> None:
        request = transaction.store(store).count(key)
        transaction.then(request, lambda is_there: is_there or transaction.store(store).put(value, key))

    def work(transaction: Transaction) -> None:
        for row in removed:
            put_back(transaction, *row)

    await transact(STORES, work)


async def page(after: Place | None = None, size: int = PAGE_SIZE) -> Page:
    """Summaries, newest first. Only this page's rows are read, however many there are."""
    rows: list[Any] = []

    def collect(cursor: Any) -> None:
        if cursor:
            rows.append(cursor.value)
            if len(rows) <= size:
                cursor.continue_()

    def work(transaction: Transaction) -> None:
        older = js.IDBKeyRange.upperBound(plain(list(after)), True) if after else None
        transaction.then(transaction.store(SUMMARIES).index("recent").openCursor(older, "prev"), collect)

    await transact((SUMMARIES,), work, writes=False)
    following = (rows[size - 1].updated, rows[size - 1].id) if len(rows) > size else None
    return Page(await _summaries(rows[:size]), following)


async def search(query: str, after: Place | None = None, size: int = PAGE_SIZE) -> Page:
    """Like `page`, for the matches whose players, event or date hold every word of a query."""
    older = js.IDBKeyRange.upperBound(plain(list(after)), True) if after else None
    found: list[Summary] = []
    plain_words = [word for word in query.lower().split() if word.isascii() and word.isalnum()]
    for row in reversed(list(await read(SUMMARIES, lambda store: store.index("recent").getAll(older)))):
        # Most rows can be ruled out without being parsed.
        if all(word in str(row.text).lower() for word in plain_words):
            found += (summary for summary in await _summaries([row]) if summary.mentions(query))
            if len(found) > size:
                return Page(found[:size], (found[size - 1].updated, found[size - 1].id))
    return Page(found, None)


async def _summaries(rows: list[Any]) -> list[Summary]:
    summaries = []
    for row in rows:
        try:
            summaries.append(load_summary(str(getattr(row, "text", ""))))
        except FormatError:
            with suppress(BarpointError):  # A summary can always be made again from a match that is sound.
                if saved := await get(row.id):
                    summaries.append(summary_of(saved))
                    await put(saved)
    return summaries


async def count(store: str = SUMMARIES) -> int:
    return int(await read(store, lambda each: each.count()))


async def shelf_put(shelf: str, key: str, text: str) -> None:
    """Keep versioned JSON text. Give it an `updated` number, by which a restore tells newer from older."""
    await transact((SHELVES,), lambda transaction: write_shelf(transaction, shelf, key, text))


def write_shelf(transaction: Transaction, shelf: str, key: str, text: str) -> None:
    transaction.store(SHELVES).put(plain({"key": key, "text": text}), plain([shelf, key]))


async def shelf_get(shelf: str, key: str) -> str | None:
    row = await read(SHELVES, lambda store: store.get(plain([shelf, key])))
    return None if row is None else shelf_text(row)


def shelf_text(row: Any) -> str:
    return as_text(getattr(row, "text", row))


async def shelf_all(shelf: str) -> dict[str, str]:
    # An array sorts after every string, so this range is the whole shelf.
    whole = js.IDBKeyRange.bound(plain([shelf]), plain([shelf, []]))
    rows = await read(SHELVES, lambda store: store.getAll(whole))
    return {row.key: shelf_text(row) for row in rows if hasattr(row, "key")}


async def shelf_delete(shelf: str, key: str) -> None:
    await transact((SHELVES,), lambda transaction: transaction.store(SHELVES).delete(plain([shelf, key])))


async def shelf_set_aside(shelf: str, key: str) -> None:
    """Take an entry that cannot be read off its shelf, and keep it for backups."""
    text = await shelf_get(shelf, key)

    def work(transaction: Transaction) -> None:
        set_aside(transaction, f"{shelf} {key}", text or "")
        transaction.store(SHELVES).delete(plain([shelf, key]))

    if text is not None:
        await transact((SHELVES, SET_ASIDE), work)


async def is_persistent() -> bool:
    """Whether the browser has promised not to clear the library when space runs short."""
    return await _ask(lambda storage: storage.persisted())


async def ask_to_persist() -> bool:
    return await _ask(lambda storage: storage.persist())


async def _ask(question: Callable[[Any], Any]) -> bool:
    try:
        return bool(await question(js.navigator.storage))
    except (JsException, AttributeError):
        return False
