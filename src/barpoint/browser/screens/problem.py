"""Shown in place of a screen that could not be opened."""

from typing import TYPE_CHECKING

from barpoint.browser.screen import Screen
from barpoint.view.markup import button, h
from barpoint.view.stage import Page

if TYPE_CHECKING:
    from barpoint.browser.shell import Shell


class ProblemScreen(Screen):
    def __init__(self, shell: "Shell", message: str) -> None:
        super().__init__(shell)
        self._message = message

    def view(self) -> Page:
        actions = (h("a.button.primary", "Start screen", href="#"), button("Paste a link", "dialog", "open"))
        card = h(
            "div.card",
            h("p.problem", self._message, role="alert"),
            h("p.muted", "Nothing that you have saved was changed."),
            h("div.row", actions),
        )
        return Page("This could not be opened", card)
