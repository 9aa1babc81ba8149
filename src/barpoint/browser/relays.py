"""The site's relays as a `Network`. static/relays.js is the other end, and is fetched when it is first wanted."""

import asyncio
import json
from collections.abc import AsyncGenerator, Awaitable, Callable, Sequence
from typing import Any

from pyodide.ffi import JsException, create_proxy
from pyscript import document, window

from barpoint.browser.bundles import NOT_DOWNLOADED, asset_url
from barpoint.browser.dom import listen
from barpoint.errors import DownloadError
from barpoint.friend.chain import signing_key
from barpoint.friend.live.network import Draft, Event, Filter, RelayError

_SCRIPT = "relays.js"


class BrowserNetwork:
    def __init__(self, script: Any, urls: Sequence[str]) -> None:
        self._script, self.urls = script, urls

    @classmethod
    async def load(cls, urls: Sequence[str]) -> "BrowserNetwork":
        """It connects to nothing yet."""
        if not hasattr(window, "barpointRelays"):
            try:
                await window.barpointLoadScript(asset_url(_SCRIPT))
            except JsException as error:
                raise DownloadError(NOT_DOWNLOADED) from error
        return cls(window.barpointRelays, urls)

    async def site_time(self) -> int | None:
        return int(await self._script.siteTime()) or None

    async def subscribe(self, url: str, filters: Sequence[Filter]) -> AsyncGenerator[list[Event], None]:
        texts: asyncio.Queue[str] = asyncio.Queue()
        deliver = create_proxy(texts.put_nowait)
        end = self._script.subscribe(url, json.dumps(filters), deliver)
        try:
            while isinstance(batch := json.loads(await texts.get()), list):
                yield [Event(kind, bytes.fromhex(author), *rest) for kind, author, *rest in batch]
            raise RelayError(batch)
        finally:
            end()
            deliver.destroy()

    def publish(self, url: str, draft: Draft) -> Awaitable[None]:
        kind, secret, (tag, key), created_at, text = draft
        return _taken(self._script.publish(url, kind, signing_key(secret).hex(), tag, key.hex(), created_at, text))

    def disconnect(self) -> None:
        self._script.disconnect()

    def follow_page(self, come: Callable[[bool], None], go: Callable[[], None]) -> None:
        def seen_or_hidden(_: object) -> None:
            is_phone = bool(window.matchMedia("(pointer: coarse)").matches)
            if not document.hidden:
                come(is_phone)
            elif is_phone:  # It puts a hidden page to sleep.
                go()

        listen(document, "visibilitychange", seen_or_hidden)
        listen(window, "focus", lambda _: come(False))
        listen(window, "online", lambda _: come(True))
        listen(window, "pagehide", lambda _: go())

    def key_of(self, secret: bytes) -> bytes:
        return bytes.fromhex(self._script.keyOf(signing_key(secret).hex()))

    def key_between(self, secret: bytes, key: bytes) -> bytes:
        return bytes.fromhex(self._script.keyBetween(signing_key(secret).hex(), key.hex()))

    def encrypt(self, text: str, key: bytes) -> str:
        return str(self._script.encrypt(text, key.hex()))

    def decrypt(self, content: str, key: bytes) -> str:
        return str(self._script.decrypt(content, key.hex()))


async def _taken(answer: Awaitable[str]) -> None:
    if (reason := json.loads(await answer)) is not None:
        raise RelayError(reason)
