"""One game by link: the invitation, then turn after turn on the board."""

from collections.abc import Callable, Coroutine
from dataclasses import replace
from typing import Any

from barpoint.app.correspondence import Visit, visit_to
from barpoint.app.hand import Move, hand_for
from barpoint.browser import bundles, friend_store, library, sharing
from barpoint.browser.dialogs.friend import NOT_COPIED, PasteDialog, PlainDialog, RecoveryDialog
from barpoint.browser.dom import by_id
from barpoint.browser.screens.moving import MovingScreen
from barpoint.errors import BarpointError
from barpoint.friend.errors import AnsweredError
from barpoint.friend.game import Game, Status, rematch
from barpoint.friend.table import Decision, NoDouble, Question
from barpoint.rules import events
from barpoint.view import friend_board, friend_dialogs
from barpoint.view.friend_pages import invitation_page, link_box, terms_name
from barpoint.view.markup import Markup
from barpoint.view.move_list import entries_for, move_list
from barpoint.view.playing import last_play
from barpoint.view.scene import frames_of, scene_of
from barpoint.view.seating import Seating, seating_for
from barpoint.view.speech import describe
from barpoint.view.stage import NOTHING, Page, Stage

_GONE = "That game is not stored in this browser. A recovery code brings it here: paste it under Play a friend."


class FriendScreen(MovingScreen):
    """`#friend=<id>`. Every change is stored before it is shown."""

    allows_help = False
    visit: Visit
    _note = ""
    _qr = NOTHING
    _panel_shown = _has_seen_result = _is_storing = False

    async def open(self, argument: str) -> None:
        self.arrive(_present(await friend_store.find(argument)))

    def arrive(self, game: Game) -> None:
        """Show a game, with what the friend has just done played out."""
        self.shell.set_address(f"friend={game.id}")
        self._has_seen_result = False
        self._sit_down(game)
        if not (game.has_reply and (game.sent or game.history.messages[-1])):
            self._tell_news()

    @property
    def game(self) -> Game:
        return self.visit.game

    @property
    def seating(self) -> Seating:
        return seating_for(self.game.history.players, self.game.seat, self.shell.preferences)

    def view(self) -> Stage | Page:
        visit, game, seating = self.visit, self.game, self.seating
        if game.history.is_invitation:
            title = "Your rematch" if game.history.terms.rematch_of else "Your invitation"
            return Page(title, invitation_page(game, self._link_box()), back="friends")
        state, terms = visit.state, game.history.terms
        return Stage(
            friend_board.heading(game),
            state,
            seating,
            scene_of(state, game.seat, self.hand, last_play(visit.moments[: visit.shown])),
            status=self.refusal or self._status(),
            alert=bool(self.refusal),
            dock=friend_board.dock(visit, self.hand, sharing.can_share()),
            notice=friend_board.notice(visit, seating),
            panel=move_list(self._entries, seating),
            panel_shown=self._panel_shown,
            tools=friend_board.tools(visit),
            subtitle=terms_name(terms) + " · Crawford" * state.crawford,
            back="friends",
        )

    def wake(self) -> None:
        self.spawn(self._catch_up())

    def move(self, move: Move) -> None:
        if not self._is_storing:
            super().move(move)

    async def do_done(self, _: str) -> None:
        if self.hand:
            await self._decide(events.Play(self.hand.turn.steps))

    async def do_roll(self, _: str) -> None:
        await self._decide(NoDouble())

    async def do_double(self, _: str) -> None:
        await self._decide(events.Double())

    async def do_take(self, _: str) -> None:
        await self._decide(events.Take())

    async def do_pass(self, _: str) -> None:
        await self._decide(events.Drop())

    async def do_accept(self, _: str) -> None:
        await self._decide(events.Accept())

    async def do_refuse(self, _: str) -> None:
        await self._decide(events.Refuse())

    async def do_resign(self, level: str) -> None:
        await self._decide(events.Resign(self.game.seat, int(level)))

    def do_next_game(self, _: str) -> None:
        self._has_seen_result = True
        self._sit_down(self.game)
        self._tell_news()

    async def do_rematch(self, _: str) -> None:
        self.shell.go(f"friend={(await friend_store.add(rematch(self.game))).id}")

    def do_send(self, _: str) -> Coroutine[Any, Any, None]:
        return self._sent(self.game, sharing.share(friend_board.message(self.game), self._address))

    def do_copy(self, _: str) -> Coroutine[Any, Any, None]:
        return self._sent(self.game, sharing.copy(self._address))

    async def do_mark_sent(self, _: str) -> None:
        await self._mark_sent(self.game)
        self.shell.close_dialog()

    def do_link(self, _: str) -> None:
        self._show(lambda: Page(f"Your reply to {self.game.friend}", self._link_box()))
        self.spawn(self._draw_qr())

    def do_paste(self, _: str) -> None:
        self.shell.show_dialog(PasteDialog(self.shell))

    def do_recovery_code(self, _: str) -> None:
        self.shell.show_dialog(RecoveryDialog(self.shell, self.game))

    def do_menu(self, _: str) -> None:
        can_resign = self.game.question in (Question.CUBE, Question.PLAY) and not self.visit.lingers
        self._show(lambda: friend_dialogs.menu(self.game, can_resign))

    def do_offer_resignation(self, _: str) -> None:
        self._show(lambda: friend_dialogs.resign(self.game))

    def do_ask_to_remove(self, _: str) -> None:
        self._show(lambda: friend_dialogs.removal(self.game))

    async def do_remove(self, _: str) -> None:
        shell, game_id = self.shell, self.game.id
        removed = await library.delete(game_id)

        async def undo() -> None:
            await library.undelete(removed)
            shell.go(f"friend={game_id}")

        shell.go("friends", replace=True)
        shell.toast("Removed.", "Undo", undo)

    def do_moves(self, _: str) -> None:
        self._panel_shown = not self._panel_shown

    def do_show(self, number: str) -> None:
        self.shell.board.play(frames_of(self.visit.moments[int(number)], self.game.seat))

    @property
    def _address(self) -> str:
        return sharing.address(f"turn={self.game.link}")

    def _status(self) -> str:
        return friend_board.status(self.visit, self.hand, self.seating, self._note)

    def _link_box(self) -> Markup:
        return link_box(self.game, self._address, self._qr, sharing.can_share(), self._note)

    def _show(self, draw: Callable[[], Page]) -> None:
        self.shell.show_dialog(PlainDialog(self.shell, draw))

    def _sit_down(self, game: Game) -> None:
        self.visit = visit_to(game, self._has_seen_result)
        self.hand = hand_for(self.visit.state) if game.question is Question.PLAY else None
        self.takes_moves = self.hand is not None
        self._entries = entries_for(self.visit.this_game)
        self.refusal, self._note, self._qr = "", "", NOTHING
        if game.history.is_invitation:
            self.spawn(self._draw_qr())

    def _tell_news(self) -> None:
        for moment in self.visit.news:
            self.shell.board.play(frames_of(moment, self.game.seat))
            self.shell.say(describe(moment, self.seating))
        self.shell.say(self._status())

    async def _draw_qr(self) -> None:
        qr = await bundles.require("barpoint.view.qr")
        self._qr = qr.qr_code(self._address)

    async def _decide(self, decision: Decision) -> None:
        if self._is_storing:
            return
        seen, shown = self.game, self.visit.shown

        def decided(stored: Game | None) -> Game:
            if not _is_same_turn(_present(stored), seen):
                raise AnsweredError("This turn has been answered in another tab, and that answer stands.")
            return seen.after(decision)

        self.shell.close_dialog()
        self._is_storing = True
        try:
            game = await friend_store.change(seen.id, decided)
        except AnsweredError:
            self._sit_down(_present(await friend_store.find(seen.id)))
            raise
        finally:
            self._is_storing = False
        self._sit_down(game)
        for moment in self.visit.moments[shown:]:
            self.shell.say(describe(moment, self.seating))
        self.shell.say(self._status())
        if self.visit.state.result:
            self.shell.play_sound("end")
        if game.status is Status.TO_SEND:
            self.shell.render()
            by_id("send").focus()

    async def _sent(self, game: Game, sending: Coroutine[Any, Any, str | bool]) -> None:
        outcome = await sending
        if outcome in ("failed", False):
            if not game.history.is_invitation:
                self.do_link("")
            self._note = NOT_COPIED
        elif outcome != "cancelled":
            await self._mark_sent(game)
            friend = "your friend" if game.history.is_invitation else game.friend
            self._note = "" if outcome == "shared" else f"Link copied. Paste it to {friend} in any chat."
        self.shell.say(self._status())

    async def _mark_sent(self, game: Game) -> None:
        def marked(stored: Game | None) -> Game:
            stored = _present(stored)
            return replace(stored, sent=True) if _is_same_turn(stored, game) else stored

        self._follow(await friend_store.change(game.id, marked))

    async def _catch_up(self) -> None:
        stored = await friend_store.find(self.game.id)
        if stored and not self._is_storing:
            self._follow(stored)

    def _follow(self, stored: Game) -> None:
        if not _is_same_turn(stored, self.game):
            self.shell.close_dialog()
            self.arrive(stored)
        elif stored.sent != self.game.sent:
            self.visit = replace(self.visit, game=stored)


def _present(stored: Game | None) -> Game:
    if stored is None:
        raise BarpointError(_GONE)
    return stored


def _is_same_turn(one: Game, other: Game) -> bool:
    return (one.link, one.rolled) == (other.link, other.rolled)
