"""Decides which worker answers which request. It knows nothing of browsers: the workers report to it."""

import asyncio
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from barpoint.engine.answers import EngineError
from barpoint.engine.kernel import refusal
from barpoint.text import t

# Time is counted in ticks, so that a page which was asleep does not find all its workers overdue.
TICK_SECONDS = 1.0
# A worker that the browser kills says nothing, so silence is the only sign. Each try waits longer, for slow devices.
TIMEOUTS = (4, 15, 60)
LOADING_TIMEOUT = 120
LONGEST_IDLE = 20


class Worker(Protocol):
    """It reports later, never from within these calls, and says nothing once it is closed."""

    def send(self, request: bytes) -> None: ...

    def close(self) -> None: ...


@dataclass(eq=False)
class _Job:
    request: bytes
    background: bool
    reply: asyncio.Future[bytes]
    failures: int = 0


@dataclass
class _WorkerStatus:
    is_ready: bool = False
    job: _Job | None = None
    quiet_ticks: int = 0


class Pool:
    """Keeps `size` workers busy at most. One more may start, so that a player never waits behind background work.

    Workers start when there is work for them, and all but one end when there has been none for a while.
    """

    def __init__(self, start: Callable[["Pool"], Worker], size: int) -> None:
        self._start, self.size, self._most_workers = start, size, size + 1
        self._workers: dict[Worker, _WorkerStatus] = {}
        self._waiting: tuple[deque[_Job], deque[_Job]] = (deque(), deque())
        self._failed_starts = 0
        self._is_ticking = False

    async def call(self, request: bytes, background: bool = False) -> bytes:
        job = _Job(request, background, asyncio.get_running_loop().create_future())
        self._waiting[background].append(job)
        self._dispatch()
        return await job.reply

    def ready(self, worker: Worker) -> None:
        self._workers[worker] = _WorkerStatus(is_ready=True)
        self._failed_starts = 0
        self._dispatch()

    def heartbeat(self, worker: Worker) -> None:
        """The answer is a long one, and is still coming. If nobody wants it now, only closing the worker stops it."""
        status = self._workers[worker]
        status.quiet_ticks = 0
        if status.job and status.job.reply.done():
            self._close(worker)
            self._dispatch()

    def replied(self, worker: Worker, reply: bytes | None) -> None:
        """None is a refusal."""
        job, self._workers[worker] = self._workers[worker].job, _WorkerStatus(is_ready=True)
        self._dispatch()
        if job and not job.reply.done():
            job.reply.set_exception(refusal()) if reply is None else job.reply.set_result(reply)

    def lost(self, worker: Worker, cause: str = "") -> None:
        """The worker failed, and another may do better. If none does, callers are told the cause."""
        status = self._close(worker)
        cause = cause or t("The engine stopped working. Reload the page and try again.")
        if status.job:
            status.job.failures += 1
            if status.job.failures < len(TIMEOUTS):
                self._waiting[status.job.background].appendleft(status.job)
            else:
                _fail(status.job, cause)
        elif not status.is_ready:
            self._did_not_start(cause)
        self._dispatch()

    def tick(self) -> None:
        for worker, status in reversed(list(self._workers.items())):
            status.quiet_ticks += 1
            if status.is_ready and not status.job:
                if status.quiet_ticks > LONGEST_IDLE and len(self._workers) > 1:
                    self._close(worker)
            elif status.quiet_ticks > (TIMEOUTS[status.job.failures] if status.job else LOADING_TIMEOUT):
                self.lost(worker)

    def _close(self, worker: Worker) -> _WorkerStatus:
        worker.close()
        return self._workers.pop(worker)

    def _did_not_start(self, cause: str) -> None:
        if any(status.is_ready for status in self._workers.values()):
            self._most_workers = len(self._workers)  # Memory may be short, so start no more for now.
            return
        self._failed_starts += 1
        if self._failed_starts == len(TIMEOUTS):
            self._failed_starts = 0
            for queue in self._waiting:
                while queue:
                    _fail(queue.popleft(), cause)

    def _dispatch(self) -> None:
        for worker, status in self._workers.items():
            if status.is_ready and not status.job and (runnable := self._runnable()):
                status.job, status.quiet_ticks = runnable[0], 0
                self._waiting[status.job.background].remove(status.job)
                worker.send(status.job.request)
        while self._needs_another():
            try:
                self._workers[self._start(self)] = _WorkerStatus()
            except EngineError as error:
                self._did_not_start(error.message)
        if not self._is_ticking:
            self._schedule_tick()

    def _runnable(self) -> list[_Job]:
        """The waiting jobs that should be running. The player's come first, whatever runs in the background."""
        for queue in self._waiting:
            for job in [job for job in queue if job.reply.done()]:
                queue.remove(job)
        running = [status.job for status in self._workers.values() if status.job]
        awaited = sum(not (job.background or job.reply.done()) for job in running)
        urgent = list(self._waiting[0])[: max(self.size - awaited, 0)]
        return urgent + list(self._waiting[1])[: max(self.size - len(running) - len(urgent), 0)]

    def _needs_another(self) -> bool:
        starting = sum(not status.is_ready for status in self._workers.values())
        # The first worker loads alone, and the others are given its files.
        is_first_loading = starting == len(self._workers) > 0
        runnable = self._runnable()
        # The extra worker is only for requests that the player waits for.
        most = self._most_workers if runnable and not runnable[0].background else min(self._most_workers, self.size)
        return not is_first_loading and len(self._workers) < most and len(runnable) > starting

    def _schedule_tick(self) -> None:
        self._is_ticking = len(self._workers) > 1 or any(
            status.job or not status.is_ready for status in self._workers.values()
        )
        if self._is_ticking:
            asyncio.get_event_loop().call_later(TICK_SECONDS, self._on_tick)
        else:
            self._most_workers = self.size + 1

    def _on_tick(self) -> None:
        self.tick()
        self._schedule_tick()


def _fail(job: _Job, cause: str) -> None:
    if not job.reply.done():
        job.reply.set_exception(EngineError(cause))
