"""From an address, `#name` or `#name=argument`, to the screen that it opens."""

from collections.abc import Awaitable, Callable, Mapping
from importlib import import_module
from typing import NamedTuple

from barpoint.errors import BarpointError, OutdatedError
from barpoint.formats.errors import quoted
from barpoint.runtime.screen import Start, static
from barpoint.runtime.services import Services
from barpoint.text import t
from barpoint.ui.forms import remedy_button
from barpoint.ui.markup import h, link_button
from barpoint.ui.views import Page

Opener = Callable[[Services, str], Awaitable[Start]]
"""Loads what an address's argument names. Its BarpointError is shown in place of the screen."""


class Route(NamedTuple):
    opener: str
    """As `module:function`, below `barpoint.screens`. The module is downloaded when it is first wanted."""
    is_dialog: bool = False

    @property
    def place(self) -> str:
        return self.opener.partition(".")[0]

    @property
    def module(self) -> str:
        return f"barpoint.screens.{self.opener.partition(':')[0]}"

    def load(self) -> Opener:
        opener: Opener = getattr(import_module(self.module), self.opener.partition(":")[2])
        return opener


async def open_route(services: Services, routes: Mapping[str, Route], name: str, argument: str) -> Start:
    if name not in routes:
        words = t("This link is cut off, altered or too new: nothing here is called {name}.", name=quoted(name))
        raise OutdatedError(words)
    return await (await services.device.late(routes[name].load))(services, argument)


def problem_screen(error: BarpointError) -> Start:
    actions = (
        remedy_button(error),
        h("a.button" if error.remedy else "a.button.primary", t("Start screen"), href="#"),
        link_button(t("Paste a link"), "open"),
    )
    card = h(
        "div.card",
        h("p.problem", error.message, role="alert"),
        h("p.muted", t("Nothing that you have saved was changed.")),
        h("div.row", actions),
    )
    return static(Page(t("This could not be opened"), card))
