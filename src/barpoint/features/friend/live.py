"""The part of a friend's screen that keeps a line open: presence, phrases, requests, the clock and the rematch."""

import asyncio
import time

from barpoint.errors import BarpointError
from barpoint.features.friend import dialog_views, notices
from barpoint.features.friend.joining import agree_on_rematch, own_rematch
from barpoint.features.friend.model import Situation
from barpoint.features.friend.sending import SendingScreen
from barpoint.features.friend.switchboard import switchboard
from barpoint.friend.game import Game
from barpoint.friend.history import History
from barpoint.friend.live.line import Line
from barpoint.friend.seats import granted, request_in, turned_down
from barpoint.rules.time_control import forfeit
from barpoint.session.session import Act
from barpoint.text import t
from barpoint.ui.clock_face import clock_face
from barpoint.ui.markup import Markup

_TICK_SECONDS = 0.25
_PHRASE_GAP_SECONDS = 2.0
_RELOAD_SECONDS = 10


class LiveScreen(SendingScreen):
    _line: Line | None = None
    _is_broken = False
    _asked_by_hand: History | None = None
    _own_rematch: Game | None = None
    _wants_rematch = _is_agreeing = _has_rematch_news = False
    _last_phrase = -_PHRASE_GAP_SECONDS

    @property
    def situation(self) -> Situation:
        is_live = self.friend.is_live and bool(self.game.history.keys)
        return Situation(self.game, is_live, self._line if is_live else None, self._is_broken, self._asked_by_hand)

    def close(self) -> None:
        switchboard(self.shell).leave(self._line)
        super().close()

    def do_phrases(self, _: str) -> None:
        self._show(dialog_views.phrases)

    def do_say(self, key: str) -> None:
        self.shell.close_dialog()
        if self._line:
            self._line.say(key)
            self._show_phrase(self.game.name, key)

    def do_show_request(self, _: str) -> None:
        if requests := self.situation.requests:
            self._asked_by_hand = requests[0]
        self.shell.close_dialog()

    async def do_grant(self, _: str) -> None:
        if link := self.situation.new_request:
            await self.friend.change(lambda game: granted(game, link))
            self._asked_by_hand = None
            await self.session.catch_up()

    async def do_turn_down(self, _: str) -> None:
        link, self._asked_by_hand = self.situation.new_request, None
        if link and link.request and (request := request_in(self.game, link)):
            await self.friend.change(lambda game: turned_down(game, request))

    async def do_claim(self, _: str) -> None:
        await self.friend.claim()
        await self.session.catch_up()

    async def do_rematch(self, _: str) -> None:
        self._wants_rematch = True
        await self._follow_rematch()

    async def _connect(self) -> None:
        while self._line is None:
            try:
                self._line, self._is_broken = await switchboard(self.shell).connect(self.game), False
                switchboard(self.shell).attend(self._line)
                return
            except BarpointError:
                self._is_broken = True
                self.shell.render()
                await asyncio.sleep(_RELOAD_SECONDS)

    def _follow_line(self) -> None:
        phrase = self._line and self._line.friend.new_phrase()
        if phrase and time.monotonic() - self._last_phrase >= _PHRASE_GAP_SECONDS:
            self._last_phrase = time.monotonic()
            self._show_phrase(self.game.friend, phrase)

    def _show_phrase(self, name: str, key: str) -> None:
        if key in dialog_views.PHRASES:
            self.shell.toast(t("{name}: {phrase}", name=name, phrase=dialog_views.PHRASES[key]))

    def _rematch_offer(self) -> Markup:
        return notices.rematch_offer(self.game, self._own_rematch, bool(self._line and self._line.rematch_offer()))

    async def _follow_rematch(self) -> None:
        """Once both players want one, go to it. What comes while the library is being read is not missed."""
        self._has_rematch_news = True
        if self._is_agreeing:
            return
        self._is_agreeing = True
        try:
            while self._has_rematch_news:
                self._has_rematch_news = False
                if agreed := await self._agreed_rematch():
                    return self.shell.go(f"friend={agreed.id}", replace=True)
        finally:
            self._is_agreeing = False

    async def _agreed_rematch(self) -> Game | None:
        own = self._own_rematch = await own_rematch(self.shell, self.game)
        self._wants_rematch = self._wants_rematch or (own is not None and own.history.is_invitation)
        if not self._wants_rematch:
            return None
        offer = self._line.rematch_offer() if self._line else None
        own = self._own_rematch = await agree_on_rematch(self.shell, self.game, offer)
        return None if own.history.is_invitation and self.situation.is_live else own

    async def _keep_time(self) -> None:
        shown = None
        while clock := self.friend.clock:
            game, table = self.game, self.table
            is_on_show = table.person_acts and not (table.state.result or self.shell.board.is_busy)
            if game.question and not game.started and is_on_show:
                await self.friend.start_clock()
            elif game.question and clock.overrun is not None:
                self.session.send(Act(forfeit(game.dealer.state, game.seat)))
            if shown != (shown := (clock_face(clock, 0), clock_face(clock, 1), self.friend.may_claim)):
                self.shell.render()
            await asyncio.sleep(_TICK_SECONDS)
