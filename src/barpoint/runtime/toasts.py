"""The short message at the top of the page, which goes away by itself."""

import asyncio
from collections.abc import Callable

from barpoint.runtime.ports import Display
from barpoint.text import t
from barpoint.ui.actions import DismissToast, ToastAction
from barpoint.ui.icons import tool
from barpoint.ui.markup import NOTHING, button, h

_SECONDS_PER_CHARACTER = 0.07


class Toasts:
    def __init__(self, display: Display) -> None:
        self._display = display
        self._timer: asyncio.TimerHandle | None = None
        self.action: Callable[[], object] | None = None

    def show(self, text: str, label: str, action: Callable[[], object] | None) -> None:
        self.dismiss()
        self.action = action
        offer = action and button(label, ToastAction(), kind="primary")
        self._display.show_toast(h("div", h("p", text), offer, tool("close", t("Dismiss"), DismissToast())))
        seconds = (12 if action else 2.5) + len(text) * _SECONDS_PER_CHARACTER
        self._timer = asyncio.get_event_loop().call_later(seconds, self.dismiss)

    def dismiss(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = self.action = None
        self._display.show_toast(NOTHING)
