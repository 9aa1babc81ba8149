"""The site's relays as a `Mailbox`. static/relays.js is the other end, and is fetched when it is first wanted."""

import asyncio
import json
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from typing import Any

from pyodide.ffi import JsException, create_proxy
from pyscript import document, window

from barpoint.browser.bundles import NOT_DOWNLOADED, asset_url
from barpoint.browser.dom import Event, is_hidden, listen
from barpoint.errors import DownloadError
from barpoint.friend.chain import signing_key
from barpoint.friend.live.mailbox import Answer, Parcel, Room

_SCRIPT = "relays.js"


def site_relays() -> list[str]:
    """The only addresses that the page's policy lets it reach."""
    return str(document.querySelector("meta[name=barpoint-relays]").content).split()


def follow_the_page(come: Callable[[], None], go: Callable[[], None]) -> None:
    """A phone puts a hidden page to sleep, so there to hide it is to leave."""

    def seen_or_hidden(_: Event) -> None:
        if not is_hidden():
            come()
        elif window.matchMedia("(pointer: coarse)").matches:
            go()

    listen(document, "visibilitychange", seen_or_hidden)
    listen(window, "online", lambda _: come())
    listen(window, "pagehide", lambda _: go())


class Relays:
    def __init__(self, script: Any) -> None:
        self._script, self._relays = script, site_relays()

    @classmethod
    async def load(cls) -> "Relays":
        """It connects to nothing yet."""
        if not hasattr(window, "barpointRelays"):
            try:
                await window.barpointLoadScript(asset_url(_SCRIPT))
            except JsException as error:
                raise DownloadError(NOT_DOWNLOADED) from error
        return cls(window.barpointRelays)

    @property
    def relays(self) -> Sequence[str]:
        return self._relays

    def key_of(self, secret: bytes) -> bytes:
        return bytes.fromhex(self._script.keyOf(signing_key(secret).hex()))

    async def listen(self, relay: str, room: Room) -> AsyncIterator[list[Parcel]]:
        texts: asyncio.Queue[str] = asyncio.Queue()
        deliver = create_proxy(texts.put_nowait)
        end = self._script.listen(relay, room.name, room.key.hex(), deliver)
        try:
            while (parcels := json.loads(await texts.get())) is not None:
                yield [Parcel(bytes.fromhex(key), text, int(stamp)) for key, text, stamp in parcels]
        finally:
            end()
            deliver.destroy()

    def send(self, relay: str, room: Room, secret: bytes, text: str, stamp: int) -> Awaitable[Answer]:
        return _answer(self._script.send(relay, room.name, room.key.hex(), signing_key(secret).hex(), text, stamp))

    def whisper(self, secret: bytes, key: bytes, text: str) -> str:
        return str(self._script.whisper(signing_key(secret).hex(), key.hex(), text))

    def overhear(self, secret: bytes, key: bytes, text: str) -> str:
        return str(self._script.overhear(signing_key(secret).hex(), key.hex(), text))


async def _answer(sending: Awaitable[str]) -> Answer:
    return Answer(await sending)
