"""Getting text out of the page. Call these straight from a tap's handler: Safari refuses them any later."""

from collections.abc import Coroutine
from typing import Any

from pyodide.ffi import JsException
from pyscript import document, window

from barpoint.browser.dom import to_js
from barpoint.runtime.ports import ShareOutcome
from barpoint.text import local


def can_share() -> bool:
    return hasattr(window.navigator, "share")


def copy(text: str) -> Coroutine[Any, Any, bool]:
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


def share(text: str, url: str) -> Coroutine[Any, Any, ShareOutcome]:
    """The share sheet, or else the clipboard."""
    # iOS's Copy is reported to drop a URL that is given apart from the text.
    sheet = window.navigator.share(to_js({"text": f"{local(text)}\n{url}"})) if can_share() else None
    copying = None if sheet is not None else copy(url)

    async def outcome() -> ShareOutcome:
        try:
            if sheet is not None:
                await sheet
                return "shared"
        except JsException as error:
            if "AbortError" in str(error):
                return "cancelled"
        return "copied" if await (copying or copy(url)) else "failed"

    return outcome()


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
