"""The dialogs of a game with a friend that have state of their own."""

from collections.abc import Coroutine
from typing import Any

from barpoint.browser import sharing
from barpoint.browser.screen import Screen
from barpoint.browser.shell import Shell
from barpoint.errors import BarpointError
from barpoint.features.friend import dialog_views
from barpoint.features.friend.joining import restore
from barpoint.formats.errors import TooLargeError
from barpoint.formats.links.addresses import route_in, split_route
from barpoint.formats.links.base62 import MAX_LINK_CHARS
from barpoint.friend.game import Game
from barpoint.friend.recovery import is_code, make_code, parse_code
from barpoint.friend.turn_link import parse_turn_link
from barpoint.text import t
from barpoint.ui.views import Page


class PasteDialog(Screen):
    _problem: BarpointError | None = None

    def view(self) -> Page:
        form = dialog_views.paste_form(t("Your friend’s link, or a recovery code"), "paste", t("Open"), self._problem)
        return Page(t("Paste a link"), form)

    async def submit_paste(self, fields: dict[str, str]) -> None:
        try:
            self.shell.go(await self._route(fields["text"]))
        except BarpointError as error:
            self._problem = error

    async def _route(self, text: str) -> str:
        if len(text) > MAX_LINK_CHARS:
            raise TooLargeError(
                t("That is too long for a link: the limit is {limit} characters.", limit=MAX_LINK_CHARS)
            )
        if is_code(text):
            return f"friend={(await restore(self.shell, parse_code(text))).id}"
        route = route_in(text)
        name, argument = split_route(route or "")
        if route is None or not self.shell.routes.is_screen(name):
            raise BarpointError(
                t("That is not a Barpoint link or a recovery code. Copy the whole of it, and try again.")
            )
        if name == "turn":
            parse_turn_link(argument)  # A damaged link is explained here, where it can be pasted again.
        return route


class RecoveryDialog(Screen):
    def __init__(self, shell: Shell, game: Game) -> None:
        super().__init__(shell)
        self._code, self._note = make_code(game), ""

    def view(self) -> Page:
        return dialog_views.recovery(self._code, self._note)

    def do_copy_code(self, _: str) -> Coroutine[Any, Any, None]:
        return self._report(sharing.copy(self._code))

    async def _report(self, copying: Coroutine[Any, Any, bool]) -> None:
        self._note = t("Copied. Keep it somewhere private.") if await copying else sharing.NOT_COPIED
