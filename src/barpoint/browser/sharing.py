"""Getting text and files out of the page. Copy and share straight from a tap's handler: Safari refuses them later."""

import asyncio
from collections.abc import Awaitable
from typing import Any

from pyodide.ffi import JsException, to_js
from pyscript import document, window

from barpoint.browser import dom
from barpoint.runtime.ports import ShareOutcome
from barpoint.text import local

_KEEP_ADDRESS_SECONDS = 600  # Safari reads a download only once its question has been answered.


def can_share() -> bool:
    return hasattr(window.navigator, "share")


def copy(text: str) -> Awaitable[bool]:
    """Starts at once; await it to learn whether the text reached the clipboard."""
    writing = window.navigator.clipboard.writeText(text) if hasattr(window.navigator, "clipboard") else None

    async def outcome() -> bool:
        try:
            if writing is not None:
                await writing
                return True
        except JsException:
            pass
        return _copy_by_selection(text)

    return outcome()


def share(text: str, url: str) -> Awaitable[ShareOutcome]:
    """The share sheet, or else the clipboard."""
    # iOS's Copy is reported to drop a URL that is given apart from the text.
    sheet = window.navigator.share(dom.to_js({"text": f"{local(text)}\n{url}"})) if can_share() else None
    copying = None if sheet is not None else copy(url)

    async def outcome() -> ShareOutcome:
        if sheet is not None and (result := await _outcome_of(sheet)) != "failed":
            return result
        return "copied" if await (copying or copy(url)) else "failed"

    return outcome()


async def _outcome_of(sheet: Any) -> ShareOutcome:
    try:
        await sheet
    except JsException as error:
        return "cancelled" if "AbortError" in str(error) else "failed"
    return "shared"


def _copy_by_selection(text: str) -> bool:
    """The old way, which also works on a page served without HTTPS."""
    focused, field = document.activeElement, document.createElement("textarea")
    field.className, field.value = "unseen", text
    (document.querySelector("dialog[open]") or document.body).appendChild(field)
    field.select()
    copied = bool(document.execCommand("copy"))
    field.remove()
    focused.focus()
    return copied


def blob_of(parts: list[Any], kind: str = "") -> Any:
    return window.Blob.new(to_js(parts), dom.to_js({"type": kind}))


def download(name: str, blob: Any) -> None:
    link = document.createElement("a")
    link.href, link.download = window.URL.createObjectURL(blob), name
    link.click()
    asyncio.get_event_loop().call_later(_KEEP_ADDRESS_SECONDS, window.URL.revokeObjectURL, link.href)


def download_text(name: str, content: str) -> None:
    # Given a text type, some browsers add ".txt" to the name.
    download(name, blob_of([content], "application/octet-stream"))


class PageFile:
    def __init__(self, name: str, parts: list[Any]) -> None:
        self.name = name
        self._file = window.File.new(to_js(parts), name, dom.to_js({"type": "text/plain"}))
        self.share_data = window.Object.new()
        self.share_data.files = to_js([self._file])

    def download(self) -> None:
        download(self.name, blob_of([self._file], "application/octet-stream"))

    def share(self) -> Awaitable[ShareOutcome]:
        return _outcome_of(window.navigator.share(self.share_data))
