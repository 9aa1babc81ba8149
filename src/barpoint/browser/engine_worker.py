"""Runs the engine's kernel in Web Workers, so that the page never waits for it."""

import asyncio
import functools
from typing import Any

import js
from pyodide.ffi import JsException, create_proxy, to_js

from barpoint.browser.bundles import asset_url
from barpoint.engine.answers import EngineError
from barpoint.engine.engine import Engine
from barpoint.engine.pool import Pool
from barpoint.text import t

# Any device may run this many workers. One that reports more gigabytes of memory may run one for each.
_MODEST_WORKERS = 4


class WebWorker:
    """static/engine/worker.js is the other end."""

    _files: Any = None
    """The compiled kernel and its weights, as the first worker handed them back."""

    def __init__(self, pool: Pool) -> None:
        self._pool, self._is_ready = pool, False
        try:
            self._worker = js.Worker.new(asset_url("engine/worker.js"))
        except JsException as error:
            raise EngineError(_not_loaded("")) from error
        self._listener = create_proxy(self._hear)
        self._worker.onmessage = self._worker.onerror = self._worker.onmessageerror = self._listener
        self._worker.postMessage(WebWorker._files)

    def send(self, request: bytes) -> None:
        self._worker.postMessage(to_js(request))

    def close(self) -> None:
        self._worker.onmessage = self._worker.onerror = self._worker.onmessageerror = None
        self._worker.terminate()
        asyncio.get_event_loop().call_soon(self._listener.destroy)  # Not now: it may be running.

    def _hear(self, event: Any) -> None:
        if event.type != "message":
            event.preventDefault()
            self._pool.lost(self, "" if self._is_ready else _not_loaded("worker.js"))
        elif self._is_ready:
            self._hear_answer(event.data)
        elif isinstance(event.data, str):
            self._pool.lost(self, _not_loaded(event.data))
        else:
            WebWorker._files, self._is_ready = WebWorker._files or event.data, True
            self._pool.ready(self)

    def _hear_answer(self, data: Any) -> None:
        if not isinstance(data, str):
            self._pool.replied(self, data.to_bytes())
        elif data == "heartbeat":
            self._pool.heartbeat(self)
        else:
            self._pool.replied(self, None)


def _not_loaded(file: str) -> str:
    if file:
        return t("The engine could not load {file}. Check your connection and try again.", file=file)
    return t("This browser cannot run the engine.")


@functools.cache
def _pool() -> Pool:
    cores = getattr(js.navigator, "hardwareConcurrency", 1) or 1
    gigabytes = getattr(js.navigator, "deviceMemory", 0) or 0
    return Pool(WebWorker, int(min(cores, max(_MODEST_WORKERS, gigabytes))))


@functools.cache
def worker_engine(background: bool = False) -> Engine:
    """The engine that every screen shares. Reviews and rollouts ask for `background`, and give way to the player."""
    return Engine(functools.partial(_pool().call, background=background), _pool().size)
