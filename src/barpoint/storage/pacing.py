"""Long work on the page's one thread, with breaks in which the browser can draw and take input."""

import asyncio
from collections.abc import Iterable

_LONGEST_WORK_SECONDS = 0.02
_BREAK_SECONDS = 0.001  # A break of 0 would not give the browser its turn.


class Pace:
    def __init__(self) -> None:
        self._time = asyncio.get_running_loop().time
        self._resumed = self._time()

    async def keep(self) -> None:
        if self._time() - self._resumed > _LONGEST_WORK_SECONDS:
            await asyncio.sleep(_BREAK_SECONDS)
            self._resumed = self._time()


async def go_through(steps: Iterable[object]) -> None:
    pace = Pace()
    for _ in steps:
        await pace.keep()
