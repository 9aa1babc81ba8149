"""The clock of a match at this screen. Of the tabs that show the match, one counts the time and stores it."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, replace

from barpoint.jobs.locks import Locks
from barpoint.rules.time_control import forfeit
from barpoint.session.clock import Clock, clock_of, reading_of
from barpoint.storage.match_record import MatchRecord
from barpoint.storage.store import Store

TICK_SECONDS = 0.1
_LONGEST_TICK_SECONDS = 2.0
"""A longer gap means that the device was asleep."""


@dataclass(frozen=True)
class ClockJob:
    """For the match as it stands. Start a new one after each event."""

    record: MatchRecord
    store: Store
    locks: Locks
    is_hidden: Callable[[], bool]

    def read(self) -> Clock:
        clock = clock_of(self.record, self.store.clock(self.record))
        assert clock
        return clock

    async def run(self) -> MatchRecord:
        """Until a player's time runs out. Returns the match with that loss stored."""
        while True:
            while self.is_hidden():
                await asyncio.sleep(TICK_SECONDS)
            # The tab that holds the lock may have been put to sleep with it.
            if lost := await self.locks.run(self._lock, self._count_while_shown, steal=True):
                return lost

    async def pause(self, is_paused: bool) -> None:
        async def write() -> None:
            self._write(replace(self.read(), is_paused=is_paused))

        await self.locks.run(self._lock, write, steal=True)

    @property
    def _lock(self) -> str:
        return f"clock-{self.record.id}"

    async def _count_while_shown(self) -> MatchRecord | None:
        now = asyncio.get_running_loop().time
        counted_to = now()
        while not self.is_hidden():
            await asyncio.sleep(TICK_SECONDS)
            elapsed = min(now() - counted_to, _LONGEST_TICK_SECONDS)
            counted_to = now()
            self._write(clock := self.read().after(round(elapsed * 1000)))
            if clock.runner is not None and clock.overrun is not None:
                return self.store.keep(self.record.after(forfeit(self.record.match.state, clock.runner)))
        return None

    def _write(self, clock: Clock) -> None:
        reading, stored = reading_of(self.record, clock), self.store.clock(self.record)
        if stored is None or reading != stored._replace(serial=reading.serial):
            self.store.keep_clock(self.record, reading)
