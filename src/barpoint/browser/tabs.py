"""This tab's store, and the channel on which tabs tell each other what they have stored."""

import json
from collections.abc import Callable, Coroutine
from typing import TYPE_CHECKING, Any

from pyscript import window

from barpoint.browser import dom
from barpoint.browser.bundles import late
from barpoint.browser.local_storage import LocalStorage
from barpoint.errors import BarpointError
from barpoint.storage.database import Changes, Key
from barpoint.storage.store import Store

if TYPE_CHECKING:
    from barpoint.storage.library import Library


class BrowserTab:
    def __init__(
        self,
        run: Callable[[Coroutine[Any, Any, None]], object],
        warn: Callable[[BarpointError], None],
        follow: Callable[[Changes], None],
    ) -> None:
        self._run, self._warn, self._follow = run, warn, follow
        self._library: Library | None = None
        self._channel = window.BroadcastChannel.new("barpoint")
        dom.listen(self._channel, "message", self._hear)
        self.store = Store(LocalStorage(), self._open_library, self)

    def now(self) -> int:
        return dom.now()

    def run(self, work: Coroutine[Any, Any, None]) -> None:
        self._run(work)

    def warn(self, error: BarpointError) -> None:
        self._warn(error)

    def follow(self, changes: Changes) -> None:
        self._follow(changes)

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
        self._follow(changes)

    def _hear(self, event: dom.Event) -> None:
        self._follow(Changes(frozenset(map(tuple, json.loads(event.data)))))
