"""A link to a game in which this browser has no seat: accept it, ask to carry on here, or watch."""

import asyncio
from collections.abc import Coroutine
from dataclasses import replace
from typing import Any

from barpoint.browser import sharing
from barpoint.browser.dom import now
from barpoint.browser.relays import site_relays
from barpoint.errors import BarpointError
from barpoint.features.friend import arrival_view, view
from barpoint.features.friend.dialogs import PasteDialog
from barpoint.features.friend.invitation_view import accept_page
from barpoint.features.friend.joining import join_game, new_keys, restore
from barpoint.features.friend.switchboard import is_live, switchboard
from barpoint.features.friend.watching import WatchScreen
from barpoint.friend.errors import RecoveryError
from barpoint.friend.game import Game, Standing
from barpoint.friend.history import History, game_id
from barpoint.friend.live.line import Line
from barpoint.friend.recovery import parse_code
from barpoint.friend.seats import ask_for_seat
from barpoint.friend.turn_link import make_turn_link
from barpoint.storage import friend_games
from barpoint.storage.changes import Changes
from barpoint.storage.object_stores import FRIENDS
from barpoint.text import t
from barpoint.ui.markup import button, h
from barpoint.ui.views import BoardView, Page

_LOOK_FIRST_SECONDS = 3.0
"""An acceptance waits so long at most for the relays to say whether the invitation is taken."""


class ArrivalScreen(WatchScreen):
    _game: Game | None = None
    """What is stored: a request, or a seat that is or may be another browser's."""
    _line: Line | None = None
    _problem: BarpointError | None = None
    _is_watching = _is_busy = False

    async def arrive(self, link: History, stored: Game | None) -> None:
        library = await self.shell.store.library()
        earlier = await friend_games.find(library, game_id(link.terms.rematch_of)) if link.terms.rematch_of else None
        self._is_rematch, self._name = earlier is not None, earlier.name if earlier else self.shell.preferences.name
        self._game = stored
        self.show(replace(link, request=None))
        self.spawn(self._wait_for_answer(stored) if stored and self._is_asking else self.look_out())

    def close(self) -> None:
        switchboard(self.shell).leave(self._line)
        super().close()

    def view(self) -> BoardView | Page:
        history, game, relays = self.history, self._game, site_relays() if is_live(self.history) else []
        if history.is_invitation:
            return Page(t("Invitation"), accept_page(history, self._name, self._is_rematch, relays))
        if not (relays or self._is_asking or self._is_watching or history.dealer.is_over):
            return Page(t("Not in this browser"), arrival_view.stranger_page(history, self._problem))
        stage = super().view()
        if history.dealer.is_over or not isinstance(stage, BoardView):
            return stage
        if self._is_watching:
            return replace(stage, dock=h("div.row", button(t("Carry on here…"), "watch", kind="quiet")))
        if game and self._is_asking:
            return replace(stage, notice=arrival_view.asking_card(game, self._line, bool(relays), sharing.can_share()))
        return replace(stage, notice=arrival_view.stranger_card(history, game))

    def follow(self, changes: Changes) -> None:
        if changes.touch(FRIENDS, self.history.id) and not self._is_busy:
            self.spawn(self._catch_up())

    async def submit_accept(self, fields: dict[str, str]) -> None:
        if self._is_busy:
            return
        self._is_busy, self._name = True, fields["name"]
        try:
            await self._look_first()
            if self.history.is_invitation:
                game = await join_game(self.shell, self.history, self._name)
                self.shell.set_preferences({"name": self._name})
                self.shell.go(f"friend={game.id}", replace=True)
        finally:
            self._is_busy = False

    async def do_ask(self, seat: str) -> None:
        seen, asking = self._game, ask_for_seat(self.history, int(seat), *await new_keys(is_live(self.history)))
        library = await self.shell.store.library()
        await friend_games.change(
            library,
            asking.id,
            now(),
            lambda stored: stored if stored and stored != seen and stored.is_seated else asking,
        )

    async def submit_recover(self, fields: dict[str, str]) -> None:
        try:
            code = parse_code(fields["text"])
            if code.id != self.history.id:
                raise RecoveryError(t("That recovery code is for another game."))
            await restore(self.shell, code)
        except BarpointError as error:
            self._problem = error

    def do_watch(self, _: str) -> None:
        self._is_watching = not self._is_watching

    def do_paste(self, _: str) -> None:
        self.shell.show_dialog(PasteDialog(self.shell))

    def do_copy_arrival(self, _: str) -> Coroutine[Any, Any, None]:
        return self._report(sharing.copy(sharing.address(f"turn={make_turn_link(self.history)}")))

    def do_send_request(self, _: str) -> Coroutine[Any, Any, None]:
        assert self._game
        return self._report(sharing.share(view.message(self._game), sharing.address(f"turn={self._game.link}")))

    @property
    def _is_asking(self) -> bool:
        return self._game is not None and self._game.standing is Standing.ASKING

    async def _report(self, sending: Coroutine[Any, Any, str | bool]) -> None:
        if (outcome := await sending) not in ("shared", "cancelled"):
            self.shell.toast(
                sharing.NOT_COPIED if outcome in ("failed", False) else t("Link copied. Paste it in any chat.")
            )

    async def _look_first(self) -> None:
        for _ in range(round(_LOOK_FIRST_SECONDS * 20) if is_live(self.history) else 0):
            if self.lookout and not self.lookout.is_connecting:
                return
            await asyncio.sleep(0.05)

    async def _wait_for_answer(self, game: Game) -> None:
        self._line = await switchboard(self.shell).connect(game)
        switchboard(self.shell).attend(self._line)

    async def _catch_up(self) -> None:
        """Where the seat or the request has changed, the address now opens something else."""
        seen, stored = self._game, await friend_games.find(await self.shell.store.library(), self.history.id)
        if (stored and (stored.secret, stored.standing)) != (seen and (seen.secret, seen.standing)):
            self.shell.follow_address()
        elif stored and self._is_asking:
            self._game = stored
            self.show(replace(stored.history, request=None))
