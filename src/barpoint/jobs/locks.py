"""Named locks that all of a browser's tabs share, as `navigator.locks` gives them."""

import asyncio
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import TypeVar

T = TypeVar("T")


@dataclass(eq=False)
class LockRequest:
    name: str
    steal: bool
    granted: asyncio.Event = field(default_factory=asyncio.Event)
    stolen: asyncio.Event = field(default_factory=asyncio.Event)


class Locks(ABC):
    async def run(self, name: str, work: Callable[[], Awaitable[T]], steal: bool = False) -> T:
        """Wait for the lock, first come first served, and hold it while `work` runs. Cancel this to give it up.

        `steal` takes the lock at once, which a tab in use needs when the holder may be asleep in the background. The
        holder's work is then cancelled, and begins again when the lock next comes to it. So `work` starts by reading
        what is left to do.
        """
        while True:
            request = LockRequest(name, steal)
            release = self._request(request)
            try:
                await request.granted.wait()
                job, theft = asyncio.ensure_future(work()), asyncio.ensure_future(request.stolen.wait())
                try:
                    done, _ = await asyncio.wait((job, theft), return_when=asyncio.FIRST_COMPLETED)
                finally:
                    job.cancel()
                    theft.cancel()
                if job in done:
                    return job.result()
            finally:
                release()
            steal = False

    @abstractmethod
    async def is_held(self, name: str) -> bool:
        """Whether any tab holds it, this one included."""

    @abstractmethod
    def _request(self, request: LockRequest) -> Callable[[], None]:
        """Join the queue. What is returned leaves it, or releases the lock."""


class MemoryLocks(Locks):
    """Locks within one process. In a test the tabs share one of these, and a tab dies when its tasks are cancelled."""

    def __init__(self) -> None:
        self._queues: dict[str, list[LockRequest]] = defaultdict(list)  # The holder is first.

    async def is_held(self, name: str) -> bool:
        return bool(self._queues[name])

    def _request(self, request: LockRequest) -> Callable[[], None]:
        queue = self._queues[request.name]
        if request.steal and queue:
            queue[0].stolen.set()
            queue[0] = request
        else:
            queue.append(request)
        queue[0].granted.set()

        def release() -> None:
            if request in queue:
                queue.remove(request)
            if queue:
                queue[0].granted.set()

        return release
