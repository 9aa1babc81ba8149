"""The clock of a match at this screen: its ticking, its faces and its pause."""

import asyncio
import time
from dataclasses import replace

from barpoint.browser.dom import is_hidden
from barpoint.browser.shell import Shell
from barpoint.session.clocked import Timekeeper
from barpoint.session.runner import SessionRunner
from barpoint.session.session import Act, Session
from barpoint.text import t
from barpoint.ui.clock_face import clock_face
from barpoint.ui.icons import tool
from barpoint.ui.markup import NOTHING, Markup, button, h, join
from barpoint.ui.views import BoardView

TICK_SECONDS = 0.25
_LONGEST_TICK_MS = 2000
"""A longer gap means that the device was asleep."""


class Timing:
    def __init__(self, session: SessionRunner, shell: Shell) -> None:
        self._session, self._shell = session, shell
        self._keeper, self._ticked = Timekeeper(session.table, shell.store), time.monotonic()

    async def run(self) -> None:
        faces = None
        while True:
            if faces != (faces := self._faces()):
                self._shell.render()
            await asyncio.sleep(TICK_SECONDS)
            # Time that the player cannot use, because the page is hidden or a play is being shown, is not theirs.
            if lost := self._keeper.tick(self._elapsed() * (not (is_hidden() or self._shell.board.is_busy))):
                self._shell.close_dialog()
                self._session.send(Act(lost))

    def witness(self, before: Session) -> None:
        """To move a checker is to end the pause."""
        table = self._session.table
        if table.record.log != before.record.log:
            self._keeper.tick(self._elapsed())
        if (table.record.log, table.record.steps) != (before.record.log, before.record.steps):
            self._keeper.pause(False)
        self._keeper.follow(table)

    @property
    def is_paused(self) -> bool:
        return self._keeper.clock.is_paused

    def pause_or_resume(self) -> None:
        self._keeper.pause(not self.is_paused)

    def shown_on(self, stage: BoardView) -> BoardView:
        can_pause = self._keeper.clock.runner is not None and not self.is_paused
        stage = replace(
            stage,
            badges=self._faces(),
            tools=join(tool("pause", t("Pause"), "pause", disabled=not can_pause), stage.tools),
        )
        if not self.is_paused:
            return stage
        card = h("div.card", h("h2", t("Paused")), h("div.row", button(t("Resume"), "pause", kind="primary")))
        return replace(stage, notice=card, dock=NOTHING, status="")

    def _faces(self) -> tuple[Markup, Markup]:
        """The computer is not timed."""
        me = self._session.table.record.me
        first, second = (clock_face(self._keeper.clock, seat) if me in (None, seat) else NOTHING for seat in (0, 1))
        return first, second

    def _elapsed(self) -> int:
        before, self._ticked = self._ticked, time.monotonic()
        return min(round((self._ticked - before) * 1000), _LONGEST_TICK_MS)
