"""A box to paste a link or a position ID into."""

from barpoint.browser.routes import SCREENS
from barpoint.browser.screen import Screen
from barpoint.errors import BarpointError
from barpoint.formats.addresses import route_in, split_route
from barpoint.formats.armor import MAX_LINK_CHARS
from barpoint.formats.errors import TooLargeError
from barpoint.formats.ids import parse_id
from barpoint.formats.xgid import make_xgid
from barpoint.friend.recovery import PREFIX as RECOVERY_PREFIX
from barpoint.view.markup import h
from barpoint.view.stage import Page


class OpenLinkDialog(Screen):
    _problem = ""

    def view(self) -> Page:
        box = h(
            "textarea", name="text", rows=4, required=True, autofocus=True, spellcheck="false", autocapitalize="off"
        )
        form = h(
            "form",
            h("label.field", h("span", "A Barpoint link, an XGID or a GNUbg ID"), box),
            h("p.problem", self._problem, role="alert"),
            h("div.row", h("button.primary", "Open", type="submit")),
            data_submit="text",
        )
        return Page("Open a link or ID", form)

    def submit_text(self, fields: dict[str, str]) -> None:
        try:
            self.shell.go(_route(fields["text"]))
        except BarpointError as error:
            self._problem = str(error)


def _route(text: str) -> str:
    if len(text) > MAX_LINK_CHARS:
        raise TooLargeError(f"That is too long for a link: the limit is {MAX_LINK_CHARS:,} characters.")
    if RECOVERY_PREFIX in text:
        raise BarpointError("That is a recovery code. Paste it under Play a friend, on the start screen.")
    route = route_in(text)
    if route and split_route(route)[0] in SCREENS:
        return route
    return f"xgid={make_xgid(parse_id(text)).removeprefix('XGID=')}"
