"""The clock on the game screen: its faces and its pause."""

import asyncio
from collections.abc import AsyncGenerator
from dataclasses import dataclass, replace

from barpoint.jobs.clock import TICK_SECONDS, ClockJob
from barpoint.rules.state import Phase
from barpoint.runtime.services import Services
from barpoint.screens.play.game.messages import SetPaused
from barpoint.session.clock import Clock
from barpoint.storage.match_record import MatchRecord
from barpoint.text import t
from barpoint.ui.clock_face import clock_face
from barpoint.ui.icons import tool
from barpoint.ui.markup import NOTHING, Markup, button, h, join
from barpoint.ui.views import BoardView


@dataclass(frozen=True, slots=True)
class GameClock:
    clock: Clock

    @classmethod
    def stored(cls, services: Services, record: MatchRecord) -> "GameClock":
        return cls(_job(services, record).read())

    @property
    def is_paused(self) -> bool:
        return self.clock.is_paused

    def paused(self, is_paused: bool) -> "GameClock":
        return GameClock(replace(self.clock, is_paused=is_paused))

    async def follow(
        self, services: Services, record: MatchRecord, pause: bool | None
    ) -> AsyncGenerator["GameClock | MatchRecord", None]:
        """The clock whenever its faces change, and the match if it is lost on time. First it does any `pause`."""
        job, shown = _job(services, record), None
        if pause is not None:
            await job.pause(pause)

        async def count() -> MatchRecord:
            await services.display.settled()  # The time that a play takes to show is not the next player's.
            return await job.run()

        counting = asyncio.ensure_future(count())
        try:
            while not counting.done():
                clock = job.read()
                if shown != (shown := (_faces(clock, None), clock.is_paused)):
                    yield GameClock(clock)
                if record.match.state.phase is Phase.OVER:
                    return
                await asyncio.wait([counting], timeout=TICK_SECONDS)
            yield counting.result()
        finally:
            counting.cancel()

    def shown_on(self, view: BoardView) -> BoardView:
        can_pause = not self.is_paused and view.state.phase not in (Phase.OPENING, Phase.OVER)
        pause = tool("pause", t("Pause"), SetPaused(True), disabled=not can_pause)
        view = replace(view, badges=_faces(self.clock, view.seating.me), tools=join(pause, view.tools))
        if not self.is_paused:
            return view
        card = h("div.card", h("h2", t("Paused")), h("div.row", button(t("Resume"), SetPaused(False), kind="primary")))
        return replace(
            view, notice=card, dock=NOTHING, status="", reach=None, scene=replace(view.scene, movable=frozenset())
        )


def _faces(clock: Clock, me: int | None) -> tuple[Markup, Markup]:
    """The computer is not timed."""
    first, second = (clock_face(clock, seat) if me in (None, seat) else NOTHING for seat in (0, 1))
    return first, second


def _job(services: Services, record: MatchRecord) -> ClockJob:
    return ClockJob(record, services.store, services.device.locks, services.device.is_hidden)
