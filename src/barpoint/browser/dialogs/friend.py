"""The dialogs of play by link. Buttons that have no handler here are answered by the screen beneath."""

from collections.abc import Callable, Coroutine
from typing import TYPE_CHECKING, Any

from barpoint.browser import friend_store, sharing
from barpoint.browser.routes import SCREENS
from barpoint.browser.screen import Screen
from barpoint.errors import BarpointError
from barpoint.formats.addresses import route_in, split_route
from barpoint.formats.armor import MAX_LINK_CHARS
from barpoint.formats.errors import TooLargeError
from barpoint.friend.game import Game
from barpoint.friend.link import parse_turn_link
from barpoint.friend.recovery import is_code, make_code, parse_code, recover
from barpoint.view import friend_dialogs
from barpoint.view.friend_pages import paste_form
from barpoint.view.stage import Page

if TYPE_CHECKING:
    from barpoint.browser.shell import Shell

NOT_COPIED = "This browser would not copy it. Select the text and copy it yourself."


class PlainDialog(Screen):
    def __init__(self, shell: "Shell", draw: Callable[[], Page]) -> None:
        super().__init__(shell)
        self._draw = draw

    def view(self) -> Page:
        return self._draw()


class PasteDialog(Screen):
    _problem = ""

    def view(self) -> Page:
        return Page(
            "Paste a link", paste_form("Your friend’s link, or a recovery code", "paste", "Open", self._problem)
        )

    async def submit_paste(self, fields: dict[str, str]) -> None:
        try:
            self.shell.go(await self._route(fields["text"]))
        except BarpointError as error:
            self._problem = str(error)

    async def _route(self, text: str) -> str:
        if len(text) > MAX_LINK_CHARS:
            raise TooLargeError(f"That is too long for a link: the limit is {MAX_LINK_CHARS:,} characters.")
        if is_code(text):
            game = await restore(parse_code(text))
            self.shell.toast("Game recovered. If you have played on since you copied the code, open the newest link.")
            return f"friend={game.id}"
        route = route_in(text)
        name, argument = split_route(route or "")
        if route is None or name not in SCREENS:
            raise BarpointError("That is not a Barpoint link or a recovery code. Copy the whole of it, and try again.")
        if name == "turn":
            parse_turn_link(argument)  # A damaged link is explained here, where it can be pasted again.
        return route


class RecoveryDialog(Screen):
    def __init__(self, shell: "Shell", game: Game) -> None:
        super().__init__(shell)
        self._code, self._note = make_code(game), ""

    def view(self) -> Page:
        return friend_dialogs.recovery(self._code, self._note)

    def do_copy_code(self, _: str) -> Coroutine[Any, Any, None]:
        return self._report(sharing.copy(self._code))

    async def _report(self, copying: Coroutine[Any, Any, bool]) -> None:
        self._note = "Copied. Keep it somewhere private." if await copying else NOT_COPIED


async def restore(code: Game) -> Game:
    return await friend_store.change(code.id, lambda stored: recover(stored, code))
