"""Runs the engine's kernel in a Web Worker, so that the page never waits for it."""

import asyncio
import functools
from typing import Any

import js
from pyodide.ffi import JsException, create_proxy, to_js

from barpoint.browser.bundles import asset_url
from barpoint.engine.answers import EngineError
from barpoint.engine.engine import Engine

# A worker that the browser kills says nothing, so silence is the only sign. Each try waits longer, for slow devices.
PATIENCE_SECONDS = (4.0, 15.0, 60.0)
LOADING_SECONDS = 120.0

_READY = 0  # The number under which the worker's first message is awaited; requests count from 1.


class _WorkerLostError(Exception):
    """The worker failed or fell silent; another may do better."""


class WorkerKernel:
    """The worker starts at the first call, and again whenever it is lost. A call may be cancelled at any time."""

    def __init__(self, url: str | None = None) -> None:
        self._url = url or asset_url("engine/worker.js")
        self._worker: Any = None
        self._listener: Any = None
        self._is_ready = False
        self._last_number = _READY
        self._awaited: dict[int, asyncio.Future[bytes]] = {}
        self._one_at_a_time = asyncio.Lock()

    async def call(self, request: bytes) -> bytes:
        async with self._one_at_a_time:
            for patience in PATIENCE_SECONDS:
                try:
                    return await self._ask(request, patience)
                except _WorkerLostError as loss:
                    cause = str(loss)
                    failed = "stopped working" if self._is_ready else "could not load"
                    self.close()
        raise EngineError(f"The computer player {failed}: {cause}. Check your connection and try again.")

    def close(self) -> None:
        """End the worker and free its memory. A later call starts another."""
        if self._worker is not None:
            self._worker.onmessage = self._worker.onerror = self._worker.onmessageerror = None
            self._worker.terminate()
            self._listener.destroy()
        self._worker, self._is_ready = None, False
        self._fail("it was closed")

    async def _ask(self, request: bytes, patience: float) -> bytes:
        if self._worker is None:
            self._start()
        if not self._is_ready:
            await self._reply(_READY, LOADING_SECONDS)
        if self._worker is None:
            raise _WorkerLostError("it was closed")
        self._last_number += 1
        message = {"number": self._last_number, "request": request}
        self._worker.postMessage(to_js(message, dict_converter=js.Object.fromEntries))
        return await self._reply(self._last_number, patience)

    def _start(self) -> None:
        try:
            self._worker = js.Worker.new(self._url)
        except JsException as error:
            raise _WorkerLostError("this browser would not start a worker") from error
        self._listener = create_proxy(self._hear)
        self._worker.onmessage = self._worker.onerror = self._worker.onmessageerror = self._listener

    async def _reply(self, number: int, patience: float) -> bytes:
        reply: asyncio.Future[bytes] = asyncio.get_running_loop().create_future()
        self._awaited[number] = reply
        alarm = js.setTimeout(silence := create_proxy(lambda: self._fail("it did not answer")), 1000 * patience)
        try:
            return await reply
        finally:
            js.clearTimeout(alarm)
            silence.destroy()
            del self._awaited[number]

    def _hear(self, event: Any) -> None:
        if event.type != "message":
            event.preventDefault()
            self._lose("its program did not run")
        elif hasattr(event.data, "failure"):
            self._lose(str(event.data.failure))
        else:
            self._is_ready = True
            reply = self._awaited.get(getattr(event.data, "number", _READY))
            if reply is None or reply.done():
                return  # Its caller has moved on.
            if hasattr(event.data, "refused"):
                reply.set_exception(EngineError("The engine cannot judge that position."))
            else:
                reply.set_result(event.data.reply.to_bytes() if hasattr(event.data, "reply") else b"")

    def _lose(self, cause: str) -> None:
        if any(not reply.done() for reply in self._awaited.values()):
            self._fail(cause)
        else:
            asyncio.get_event_loop().call_soon(self.close)  # Not now: this listener is still running.

    def _fail(self, cause: str) -> None:
        for reply in self._awaited.values():
            if not reply.done():
                reply.set_exception(_WorkerLostError(cause))


@functools.cache
def worker_engine() -> Engine:
    """The page's one engine, which every screen shares."""
    return Engine(WorkerKernel())
