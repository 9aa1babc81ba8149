"""IndexedDB, as transactions that can be awaited.

A transaction closes as soon as the page's event loop turns, so one is never held across an `await`: its requests are
made in one go, or in the callbacks of earlier ones.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

import js
from pyodide.ffi import JsException, create_proxy, to_js

from barpoint.errors import BarpointError

NAME = "barpoint"
VERSION = 1
MATCHES, SUMMARIES, SHELVES, SET_ASIDE = STORES = ("matches", "summaries", "shelves", "set aside")
_INDEXES: dict[str, dict[str, object]] = {
    MATCHES: {},
    SUMMARIES: {"recent": ["updated", "id"], "fingerprint": "fingerprint"},
    SHELVES: {"key": "key"},
    SET_ASIDE: {},
}
_PATIENCE_SECONDS = 20

_FULL = "This device has no room left for Barpoint. Back up the library, then delete some matches or free some space."
_BLOCKED = "This browser does not let Barpoint store matches. Allow site data for this page, or leave private browsing."
_REASONS = {
    "QuotaExceededError": _FULL,
    "SecurityError": _BLOCKED,
    "VersionError": "The library belongs to a newer version of Barpoint. Reload the page to update.",
}

_T = TypeVar("_T")
_opening: "asyncio.Future[Any] | None" = None


class StorageError(BarpointError):
    """Storage that is blocked, full or damaged."""


def plain(value: object) -> Any:
    """Lists and dictionaries as JavaScript's arrays and objects."""
    return to_js(value, dict_converter=js.Object.fromEntries)


class Transaction:
    """All of its writes happen, or none."""

    def __init__(self, raw: Any) -> None:
        self.raw = raw
        self.done: asyncio.Future[None] = asyncio.get_event_loop().create_future()
        self._proxies: list[Any] = []
        self._failure: Exception | None = None
        raw.oncomplete = self._proxy(lambda _: self._finish(None))
        raw.onabort = self._proxy(lambda _: self._finish(self._failure or _explained(raw.error)))

    def store(self, name: str) -> Any:
        return self.raw.objectStore(name)

    def then(self, request: Any, use: Callable[[Any], object]) -> None:
        """Call `use` with a request's result, or None, while the transaction is still open."""

        def on_success(_: Any) -> None:
            result = request.result
            self.attempt(lambda: use(result if result or isinstance(result, int | str) else None))

        request.onsuccess = self._proxy(on_success)

    def attempt(self, work: Callable[[], _T]) -> _T | None:
        try:
            return work()
        except Exception as error:
            self._failure = _explained(error) if isinstance(error, JsException) else error
            with suppress(JsException):  # It has been aborted already.
                self.raw.abort()
            return None

    def _proxy(self, callback: Callable[[Any], None]) -> Any:
        self._proxies.append(create_proxy(callback))
        return self._proxies[-1]

    def _finish(self, failure: Exception | None) -> None:
        if not self.done.done():
            self.done.set_exception(failure) if failure else self.done.set_result(None)
        asyncio.get_event_loop().call_soon(_destroy, self._proxies)


async def read(store: str, ask: Callable[[Any], Any]) -> Any:
    """The result of one request to a store."""
    request = await transact((store,), lambda transaction: ask(transaction.store(store)), writes=False)
    return request.result


async def transact(stores: tuple[str, ...], work: Callable[[Transaction], Any], writes: bool = True) -> Any:
    """Run `work`, and return its result once everything that it asked for is done. Raises StorageError."""
    transaction = Transaction(await _begin(stores, "readwrite" if writes else "readonly"))
    result = transaction.attempt(lambda: work(transaction))
    await transaction.done
    return result


async def _begin(stores: tuple[str, ...], mode: str, tries: int = 2) -> Any:
    global _opening
    opening = _opening = _opening or asyncio.ensure_future(_open())
    try:
        return (await asyncio.shield(opening)).transaction(plain(list(stores)), mode)
    except (JsException, StorageError) as error:
        if _opening is opening:
            _opening = None
        if isinstance(error, StorageError):
            raise
        if tries == 1:
            raise _explained(error) from None
    # The connection closes when site data is cleared, and Safari drops it from a page left in the background.
    return await _begin(stores, mode, tries - 1)


async def _open() -> Any:
    try:
        request = js.indexedDB.open(NAME, VERSION)
    except (JsException, AttributeError):
        raise StorageError(_BLOCKED) from None
    answered = asyncio.Event()
    proxies = [create_proxy(lambda _: _create_stores(request.result)), create_proxy(lambda _: answered.set())]
    request.onupgradeneeded = proxies[0]
    request.onsuccess = request.onerror = proxies[1]
    try:
        await asyncio.wait_for(answered.wait(), _PATIENCE_SECONDS)
    except TimeoutError:
        raise StorageError("The library does not answer. Close other Barpoint tabs, and reload this one.") from None
    _destroy(proxies)
    if request.error:
        raise _explained(request.error)
    connection = request.result
    # Holding on would block a newer version in another tab, or the clearing of site data.
    connection.onversionchange = connection.close.bind(connection)
    return connection


def _create_stores(connection: Any) -> None:
    for name, indexes in _INDEXES.items():
        store = connection.createObjectStore(name)
        for index, path in indexes.items():
            store.createIndex(index, plain(path))


def _destroy(proxies: list[Any]) -> None:
    for proxy in proxies:
        proxy.destroy()


def _explained(error: Any) -> StorageError:
    # Pyodide wraps an exception that has no stack, and then only its text has the name.
    name = next((name for name in _REASONS if name in str(error)), getattr(error, "name", "AbortError"))
    return StorageError(_REASONS.get(name, f"The browser's storage failed ({name}). Reload the page and try again."))
