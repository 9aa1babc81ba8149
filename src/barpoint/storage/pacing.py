"""Long work on the page's one thread, with breaks in which the browser can draw and take input."""

import asyncio
import time
from collections.abc import Callable, Iterable

_LONGEST_WORK_SECONDS = 0.02
_BREAK_SECONDS = 0.001  # A break of 0 would not give the browser its turn.
_WORK_PER_CALL = 15


class Pace:
    def __init__(self) -> None:
        self._time = asyncio.get_running_loop().time
        self._resumed = self._time()

    async def keep(self) -> None:
        """Take a break if one is due."""
        if self._time() - self._resumed > _LONGEST_WORK_SECONDS:
            await asyncio.sleep(_BREAK_SECONDS)
            self._resumed = self._time()


async def go_through(steps: Iterable[object]) -> None:
    pace = Pace()
    for _ in steps:
        await pace.keep()


class Throttle:
    """Something to do now and then during long work. Where it takes long itself, it is done less often."""

    def __init__(self, seconds: float) -> None:
        self._seconds, self._due = seconds, time.monotonic() + seconds

    def when_due(self, work: Callable[[], object]) -> None:
        if (started := time.monotonic()) > self._due:
            work()
            ended = time.monotonic()
            self._due = ended + max(self._seconds, _WORK_PER_CALL * (ended - started))
