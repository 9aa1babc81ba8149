"""One game with a friend: the invitation, then turn after turn on the board."""

from dataclasses import replace

from barpoint.browser import sharing
from barpoint.browser.dom import focus, now
from barpoint.features.friend import dialog_views, notices, view
from barpoint.features.friend.invitation_view import invitation_page
from barpoint.features.friend.live import LiveScreen
from barpoint.features.friend.switchboard import LINES, is_live
from barpoint.features.friend.terms_view import terms_name
from barpoint.features.friend.watching import with_handovers
from barpoint.friend.game import Game, Status
from barpoint.friend.history import History
from barpoint.friend.inviting import invitation_to
from barpoint.friend.turn_link import make_turn_link
from barpoint.rules.match import Moment
from barpoint.rules.state import State
from barpoint.session.friend import Friend
from barpoint.session.session import Session
from barpoint.storage.changes import Changes
from barpoint.storage.object_stores import FRIENDS
from barpoint.text import joined, t
from barpoint.ui.markup import NOTHING
from barpoint.ui.move_list import plain_move_list
from barpoint.ui.scene import frames_of
from barpoint.ui.seating import seating_of
from barpoint.ui.views import BoardView, Page

FROM = "&from="
"""A live game's address ends with its invitation, so that it also works when a chat app passes it to a browser."""


class FriendScreen(LiveScreen):
    _panel_shown = _was_rolling = False
    _seen: tuple[str, ...] = ()
    _offered_at: State

    def arrive(self, game: Game, request: History | None = None) -> None:
        """Show a game, with what the friend has just done played out."""
        self.friend, self._asked_by_hand = Friend(self.shell.store, game, now, is_live(game.history)), request
        self._seen = game.history.messages
        invitation = FROM + make_turn_link(invitation_to(game.history)) if self.friend.is_live else ""
        self.shell.set_address(f"friend={game.id}{invitation}")
        self.sit_down(self.friend.table(), self.friend)
        if game.history.is_invitation:
            self.spawn(self._draw_qr())
        elif not (game.has_reply and (game.sent or game.history.messages[-1])):
            self.tell(self._news)
        for work in (self._connect(), self._keep_time(), self._follow_rematch()):
            self.spawn(work)

    def view(self) -> BoardView | Page:
        game, table, situation = self.game, self.table, self.situation
        self.takes_moves = table.pending is not None
        if game.history.is_invitation:
            page = invitation_page(game, self._link_box(), situation.is_live, situation.is_cut_off)
            return Page(
                t("Your rematch") if game.history.terms.rematch_of else t("Your invitation"), page, back="friends"
            )
        stage = self.stage()
        is_playing = table.person_acts and not (table.state.result and situation.is_live)
        entries = with_handovers(self._entries, game.history, table.moments)
        return replace(
            stage,
            title=view.heading(situation),
            dock=stage.dock if is_playing else view.sending_dock(situation, sharing.can_share(), self.friend.may_claim),
            notice=notices.notice(situation, table, self.seating, self._rematch_offer()),
            panel=plain_move_list(entries, self.seating) if game.history.handovers else stage.panel,
            panel_shown=self._panel_shown,
            tools=view.tools(self._news, game.seat, situation.is_live),
            subtitle=joined(" · ", terms_name(game.history.terms), stage.subtitle),
            badges=view.badges(situation, self.friend.clock),
            back="friends",
        )

    def status(self) -> str:
        return self._note or self.table.refusal or view.status(self.situation, self.table, self._news, self.seating)

    def follow(self, changes: Changes) -> None:
        super().follow(changes)
        if changes.touch(FRIENDS, self.game.id):
            self.spawn(self._catch_up())
        if changes.touch(LINES):
            self._follow_line()
        if self.game.dealer.is_over and (changes.touch(FRIENDS) or changes.touch(LINES)):
            self.spawn(self._follow_rematch())

    def witness(self, before: Session, by_hand: bool) -> None:
        self.seating = seating_of(self.table.record, self.preferences)  # The guest's name comes with the acceptance.
        super().witness(before, by_hand)
        table, was_rolling, self._was_rolling = self.table, self._was_rolling, self.situation.awaits_dice
        if table.person_acts and not (before.person_acts or was_rolling or table.state.result):
            self.shell.play_sound("turn")
        if self._seen != self.game.history.messages:
            self._follow_messages()

    def do_menu(self, _: str) -> None:
        self._show(
            lambda: dialog_views.menu(
                self.game, self._can_resign, self.situation.is_live, bool(self.situation.requests)
            )
        )

    def do_offer_resignation(self, _: str) -> None:
        """The offers stay as they were shown. If the cube has turned meanwhile, the one chosen is refused."""
        page, self._offered_at = dialog_views.resign(self.game), self.table.state
        self._show(lambda: page)

    def do_resign(self, seat_and_level: str) -> None:
        was, state = self._offered_at, self.table.state
        if (was.game, was.cube) == (state.game, state.cube) and self._can_resign:
            super().do_resign(seat_and_level)
        else:
            self.shell.close_dialog()
            self.shell.toast(t("The game has just moved on. Look again."))

    def do_moves(self, _: str) -> None:
        self._panel_shown = not self._panel_shown

    def do_show(self, number: str) -> None:
        for moment in self.table.moments:
            if moment.number == int(number):
                self.shell.board.play(frames_of(moment, self.game.seat))

    @property
    def _can_resign(self) -> bool:
        state = self.table.state
        return not (state.result or state.resignation or self.game.history.rider)

    @property
    def _news(self) -> tuple[Moment, ...]:
        news_from = self.friend.news_from
        return tuple(moment for moment in self.table.moments if moment.number >= news_from)

    async def _catch_up(self) -> None:
        await self.session.catch_up()
        if not self.game.is_seated:
            self.shell.follow_address()
        elif self._seen != self.game.history.messages:
            self.seating = seating_of(self.friend.table(self.table).record, self.preferences)
            self._follow_messages()

    def _follow_messages(self) -> None:
        """A link on show is out of date once either player has sent another."""
        if self._qr:
            self.shell.close_dialog()
        self._seen, self._note, self._qr = self.game.history.messages, "", NOTHING
        if self.situation.status is Status.TO_SEND and not self.table.person_acts:
            self.shell.say(self.status())
            self.shell.render()
            focus("#send")
