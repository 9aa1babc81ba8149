"""Files into and out of the page."""

import asyncio
from collections.abc import Awaitable
from typing import Any

from pyodide.ffi import JsException, to_js
from pyscript import document, window

from barpoint.browser import dom
from barpoint.runtime.ports import ShareOutcome

_KEEP_ADDRESS_SECONDS = 600  # Safari reads a download only once its question has been answered.


def blob_of(parts: list[Any], kind: str = "") -> Any:
    return window.Blob.new(to_js(parts), dom.to_js({"type": kind}))


def download(name: str, blob: Any) -> None:
    link = document.createElement("a")
    link.href, link.download = window.URL.createObjectURL(blob), name
    link.click()
    asyncio.get_event_loop().call_later(_KEEP_ADDRESS_SECONDS, window.URL.revokeObjectURL, link.href)


def download_text(name: str, text: str) -> None:
    # Given a text type, some browsers add ".txt" to the name.
    download(name, blob_of([text], "application/octet-stream"))


class PageFile:
    def __init__(self, name: str, parts: list[Any]) -> None:
        self.name = name
        self._file = window.File.new(to_js(parts), name, dom.to_js({"type": "text/plain"}))
        self.share_data = window.Object.new()
        self.share_data.files = to_js([self._file])

    def download(self) -> None:
        download(self.name, blob_of([self._file], "application/octet-stream"))

    def share(self) -> Awaitable[ShareOutcome]:
        sheet = window.navigator.share(self.share_data)

        async def outcome() -> ShareOutcome:
            try:
                await sheet
            except JsException as error:
                return "cancelled" if "AbortError" in str(error) else "failed"
            return "shared"

        return outcome()
