"""The browser as the app's `Device`."""

import traceback
from collections.abc import AsyncIterator, Awaitable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from pyodide.ffi import JsException
from pyscript import document, window

from barpoint.browser import dom, language, sharing
from barpoint.browser.bundles import late, read_asset
from barpoint.browser.locks import page_locks
from barpoint.browser.sound import Sounds
from barpoint.browser.tabs import BrowserTab
from barpoint.ui.markup import Markup
from barpoint.ui.views import BoardView

if TYPE_CHECKING:
    from barpoint.engine.engine import Engine
    from barpoint.friend.live.network import Network
    from barpoint.jobs.host import Worker


def _stay(event: Any) -> None:
    event.preventDefault()


def is_installed() -> bool:
    return bool(window.matchMedia("(display-mode: standalone)").matches)


class Browser:
    open_tab = staticmethod(BrowserTab)
    now = staticmethod(dom.now)
    late = staticmethod(late)
    read_asset = staticmethod(read_asset)
    copy = staticmethod(sharing.copy)
    share = staticmethod(sharing.share)
    download = staticmethod(sharing.download_text)
    fetch_language = staticmethod(language.can_fetch)

    def __init__(self, sounds: Sounds) -> None:
        self._sounds = sounds
        self.locks = page_locks()
        self.site_address = f"{window.location.origin}{window.location.pathname}"
        self.can_share = sharing.can_share()
        self.languages: Mapping[str, str] = {code: each["name"] for code, each in language.offered().items()}
        self.relay_urls: Sequence[str] = str(document.querySelector("meta[name=barpoint-relays]").content).split()

    def is_hidden(self) -> bool:
        return bool(document.hidden)

    async def engine(self, background: bool = False) -> "Engine":
        def load() -> "Engine":
            from barpoint.browser.engine_worker import worker_engine

            return worker_engine(background)

        return await late(load)

    async def network(self) -> "Network":
        def load() -> Awaitable["Network"]:
            from barpoint.browser.relays import BrowserNetwork

            return BrowserNetwork.load(self.relay_urls)

        return await (await late(load))

    def confirm_leaving(self, is_on: bool) -> None:
        window.onbeforeunload = _stay if is_on else None

    async def save_picture(self, name: str, diagram: Markup, board: BoardView) -> None:
        def begin() -> Awaitable[None]:
            from barpoint.browser.pictures import save_picture

            return save_picture(name, diagram, board)

        await (await late(begin))

    async def start_file_worker(self) -> "Worker":
        def start() -> "Worker":
            from barpoint.browser.file_worker import WebFileWorker

            return WebFileWorker()

        return await late(start)

    async def is_storage_persistent(self, asks: bool = False) -> bool:
        try:
            return bool(await (window.navigator.storage.persist() if asks else window.navigator.storage.persisted()))
        except (JsException, AttributeError):
            return False

    @property
    def can_share_files(self) -> bool:
        return self.can_share and bool(window.navigator.canShare(sharing.PageFile("a.txt", []).share_data))

    @property
    def should_install(self) -> bool:
        return getattr(window.navigator, "standalone", None) is False

    async def prepare_file(self, name: str, pieces: AsyncIterator[str]) -> sharing.PageFile:
        # As a Blob, each piece leaves Python's memory.
        return sharing.PageFile(name, [sharing.blob_of([piece]) async for piece in pieces])

    def print_page(self) -> None:
        window.print()

    def reload(self) -> None:
        window.location.reload()

    async def update_now(self) -> bool:
        return bool(await window.barpointUpdates.updateNow())

    async def take_waiting_update(self) -> None:
        # In Chromium, a request that wakes the old service worker in the middle of the handover stalls it.
        await self._sounds.settled.wait()
        if not dom.by_id("dialog").open:
            window.barpointUpdates.takeIfWaiting()

    def log(self, error: Exception) -> None:
        window.console.error("".join(traceback.format_exception(error)))
