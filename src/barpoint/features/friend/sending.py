"""The part of a friend's screen that sends links by hand, and looks after the stored game."""

from collections.abc import Callable, Coroutine
from dataclasses import replace
from typing import Any

from barpoint.browser import sharing
from barpoint.browser.bundles import late
from barpoint.browser.screen import PlainDialog
from barpoint.features.friend import dialog_views, view
from barpoint.features.friend.dialogs import PasteDialog, RecoveryDialog
from barpoint.features.friend.invitation_view import link_box
from barpoint.features.play.table_screen import TableScreen
from barpoint.friend.game import Game
from barpoint.friend.inviting import invitation_to
from barpoint.friend.turn_link import make_turn_link
from barpoint.session.friend import Friend
from barpoint.text import t
from barpoint.ui.markup import NOTHING, Markup
from barpoint.ui.views import Page


class SendingScreen(TableScreen):
    allows_help = False
    friend: Friend
    _note = ""
    _qr = NOTHING

    @property
    def game(self) -> Game:
        return self.friend.game

    def do_send(self, _: str) -> Coroutine[Any, Any, None]:
        return self._sent(self.game, sharing.share(view.message(self.game), self._address))

    def do_copy(self, _: str) -> Coroutine[Any, Any, None]:
        return self._sent(self.game, sharing.copy(self._address))

    def do_copy_watch(self, _: str) -> Coroutine[Any, Any, None]:
        return self._report(sharing.copy(sharing.address(f"watch={make_turn_link(invitation_to(self.game.history))}")))

    async def do_mark_sent(self, _: str) -> None:
        await self.friend.mark_sent(self.game, not self.game.sent)
        self._note = ""
        self.shell.close_dialog()

    async def do_be_sure(self, _: str) -> None:
        await self.friend.change(lambda game: replace(game, unsure=False))

    def do_link(self, _: str) -> None:
        self._show(lambda: Page(t("Your reply to {name}", name=self.game.friend), self._link_box()))
        self.spawn(self._draw_qr())

    def do_paste(self, _: str) -> None:
        self.shell.show_dialog(PasteDialog(self.shell))

    def do_recovery_code(self, _: str) -> None:
        self.shell.show_dialog(RecoveryDialog(self.shell, self.game))

    def do_ask_to_remove(self, _: str) -> None:
        self._show(lambda: dialog_views.removal(self.game))

    async def do_remove(self, _: str) -> None:
        shell, game_id = self.shell, self.game.id
        undelete = await shell.store.delete(game_id)

        async def undo() -> None:
            await undelete()
            shell.go(f"friend={game_id}")

        shell.go("friends", replace=True)
        shell.toast(t("Removed."), t("Undo"), undo)

    @property
    def _address(self) -> str:
        return sharing.address(f"turn={self.game.link}")

    def _link_box(self) -> Markup:
        return link_box(self.game, self._address, self._qr, sharing.can_share(), self._note, not self.friend.is_live)

    def _show(self, draw: Callable[[], Page]) -> None:
        self.shell.show_dialog(PlainDialog(self.shell, draw))

    async def _draw_qr(self) -> None:
        self._qr = await late(lambda: _qr_code(self._address))

    async def _report(self, copying: Coroutine[Any, Any, bool]) -> None:
        is_copied = await copying
        self.shell.close_dialog()
        self.shell.toast(t("Link copied.") if is_copied else sharing.NOT_COPIED)

    async def _sent(self, game: Game, sending: Coroutine[Any, Any, str | bool]) -> None:
        outcome = await sending
        if outcome in ("failed", False):
            if not game.history.is_invitation:
                self.do_link("")
            self._note = sharing.NOT_COPIED
        elif outcome != "cancelled":
            await self.friend.mark_sent(game)
            is_current = self.game.history.messages == game.history.messages and outcome != "shared"
            self._note = t("Link copied. Paste it in any chat.") if is_current else ""
        self.shell.say(self.status())


def _qr_code(address: str) -> Markup:
    from barpoint.ui.qr import qr_code

    return qr_code(address)
