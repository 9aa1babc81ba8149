"""A box to paste a link or a position into."""

from barpoint.browser.screen import Screen
from barpoint.errors import BarpointError
from barpoint.formats.errors import TooLargeError
from barpoint.formats.ids.find import parse_id
from barpoint.formats.ids.xgid import make_xgid
from barpoint.formats.links.addresses import route_in, split_route
from barpoint.formats.links.base62 import MAX_LINK_CHARS
from barpoint.formats.pastes import holds_a_match
from barpoint.friend.recovery import PREFIX as RECOVERY_PREFIX
from barpoint.rules.state import State
from barpoint.runtime.services import Services
from barpoint.text import t
from barpoint.ui.geometry import WIDE
from barpoint.ui.marks import picture
from barpoint.ui.markup import Markup, button, h, join
from barpoint.ui.scene import scene_of
from barpoint.ui.strips import game_name
from barpoint.ui.views import Page

_XGID_COLONS = 9


class OpenLinkDialog(Screen):
    """`open`, or `open=<pasted text>`."""

    _given = _problem = ""
    _meant: str | State = ""

    async def open(self, argument: str) -> None:
        self._given = argument[:MAX_LINK_CHARS]
        self._problem = self._look_at(argument) if argument else ""

    def view(self) -> Page:
        manner = {"spellcheck": "false", "autocapitalize": "off", "dir": "ltr", "data_change": "text"}
        # It is drawn the same each time, and so keeps whatever has been put in it.
        box = h("textarea", self._given, name="text", rows=3, required=True, autofocus=not self._given, **manner)
        form = h(
            "form",
            h("label.field", h("span", t("A Barpoint link, an XGID or a GNUbg ID")), box),
            h("p.problem", self._problem, role="alert"),
            _offer(self._meant)
            if isinstance(self._meant, State)
            else h("div.row", h("button.primary", t("Open"), type="submit")),
            data_submit="text",
        )
        return Page(t("Open a link or ID"), form)

    def change_text(self, _: str, text: str) -> None:
        self._problem = ""
        self._look_at(text)

    def submit_text(self, fields: dict[str, str]) -> None:
        self._problem = self._look_at(fields["text"])
        if self._meant:
            self.shell.go(self._meant if isinstance(self._meant, str) else f"analyse={_bare_xgid(self._meant)}")

    def _look_at(self, text: str) -> str:
        """Returns what is wrong with it."""
        try:
            self._meant = _meaning(text, self.shell.routes)
        except BarpointError as error:
            self._meant = ""
            return error.message
        return ""


def _meaning(text: str, routes: Services) -> str | State:
    """A route, or a position."""
    if holds_a_match(text):
        return f"import={text}"
    if len(text) > MAX_LINK_CHARS:
        raise TooLargeError(t("That is too long for a link: the limit is {limit} characters.", limit=MAX_LINK_CHARS))
    if RECOVERY_PREFIX in text:
        raise BarpointError(t("That is a recovery code. Paste it under Play a friend, on the start screen."))
    route = route_in(text) or ""
    name, argument = split_route(route)
    # Any other link to a position says what is missing from it, or that nobody is on roll yet.
    is_a_position = name == "xgid" and argument.count(":") == _XGID_COLONS and "&" not in argument
    return route if name and routes.is_screen(name) and not is_a_position else parse_id(text)


def _offer(state: State) -> Markup:
    return join(
        h("div.pasted", picture(WIDE, scene_of(state, 1), ""), h("p.muted", game_name(state), role="status")),
        h(
            "div.row.pinned",
            h("button.primary", t("Analyse"), type="submit", autofocus=True),
            button(t("Play on from here"), "dialog", f"setup={_bare_xgid(state)}"),
        ),
    )


def _bare_xgid(state: State) -> str:
    return make_xgid(state).removeprefix("XGID=")
