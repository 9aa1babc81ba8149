"""This tab's store, and the channel on which tabs tell each other what they have stored."""

import json
from collections.abc import Callable, Coroutine, Iterator, MutableMapping
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, Any

from pyodide.ffi import JsException
from pyscript import window

from barpoint.browser import dom
from barpoint.browser.bundles import late
from barpoint.errors import BarpointError
from barpoint.storage.database import Changes, Key, StorageError
from barpoint.storage.store import Store
from barpoint.text import t

if TYPE_CHECKING:
    from barpoint.storage.library import Library

_REFUSALS = JsException, AttributeError


class BrowserTab:
    def __init__(
        self,
        run: Callable[[Coroutine[Any, Any, None]], object],
        warn: Callable[[BarpointError], None],
        follow: Callable[[Changes], None],
    ) -> None:
        self.now, self.run, self.warn, self.follow = dom.now, run, warn, follow
        self._library: Library | None = None
        self._channel = window.BroadcastChannel.new("barpoint")
        dom.listen(self._channel, "message", self._hear)
        self.store = Store(LocalStorage(), self._open_library, self)

    def broadcast(self, changed: frozenset[Key]) -> None:
        self._channel.postMessage(json.dumps(list(changed)))

    async def _open_library(self) -> "Library":
        return self._library or await late(self._make_library)

    def _make_library(self) -> "Library":
        from barpoint.browser.indexed_db import IndexedDb
        from barpoint.storage.library import Library

        self._library = self._library or Library(IndexedDb(), self._announce)
        return self._library

    def _announce(self, changes: Changes) -> None:
        self.broadcast(frozenset(changes.texts))
        self.follow(changes)

    def _hear(self, event: dom.Event) -> None:
        self.follow(Changes(frozenset(map(tuple, json.loads(event.data)))))


class LocalStorage(MutableMapping[str, str]):
    """Where the browser blocks it, it is empty, and only a write raises an error."""

    @cached_property
    def _storage(self) -> Any:
        return window.localStorage

    def __getitem__(self, key: str) -> str:
        if (text := self.get(key)) is None:
            raise KeyError(key)
        return str(text)

    def get(self, key: str, default: Any = None) -> Any:
        """Most reads find nothing, and an exception is slow in the page."""
        try:
            return text if isinstance(text := self._storage.getItem(key), str) else default
        except _REFUSALS:
            return default

    def __setitem__(self, key: str, text: str) -> None:
        try:
            self._storage.setItem(key, text)
        except _REFUSALS as error:
            is_full = "Quota" in str(error)  # not for players
            raise StorageError(
                t("This browser’s storage is full.") if is_full else t("This browser is blocking storage.")
            ) from None

    def __delitem__(self, key: str) -> None:
        with suppress(*_REFUSALS):
            self._storage.removeItem(key)

    def __iter__(self) -> Iterator[str]:
        with suppress(*_REFUSALS):
            yield from list(window.Object.keys(self._storage))

    def __len__(self) -> int:
        return sum(1 for _ in self)
