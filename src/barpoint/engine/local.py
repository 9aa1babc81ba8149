"""The page's own kernel.wasm, run in this process. It is never shipped to the browser."""

import asyncio
import os
import zlib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import wasmtime

from barpoint.assets import static_file
from barpoint.engine.answers import EngineError
from barpoint.engine.engine import Engine
from barpoint.engine.kernel import refusal

MOST_JOBS = 256

# The page uses heartbeats to notice a dead worker. Threads need none, so this ignores them.
_HOST = '(module (func (export "heartbeat")))'


class LocalKernel:
    """Each request in progress has an instance of its own. wasmtime lets go of Python's lock while one runs."""

    def __init__(self, weights: Path | None = None, threads: int = 0) -> None:
        """With no `threads`, it works in the caller's."""
        self._compiler = wasmtime.Engine()
        try:
            self._module = wasmtime.Module(self._compiler, static_file("engine/kernel.wasm").read_bytes())
            self._weights = zlib.decompress((weights or static_file("engine/weights.bin")).read_bytes())
        except (OSError, zlib.error, wasmtime.WasmtimeError) as error:
            raise EngineError(f"The engine's files could not be read: {str(error).splitlines()[0]}") from error
        store, exports = self._start()
        self._request, self._reply = exports["request_address"](store), exports["reply_address"](store)
        self._request_limit = exports["request_limit"](store)
        self._idle = [(store, exports)]
        self._threads = ThreadPoolExecutor(threads, "barpoint-engine") if threads else None

    async def __call__(self, request: bytes) -> bytes:
        if self._threads:
            return await asyncio.wrap_future(self._threads.submit(self._answer, request))
        return self._answer(request)

    def _start(self) -> tuple[wasmtime.Store, Any]:
        store = wasmtime.Store(self._compiler)
        host = wasmtime.Instance(store, wasmtime.Module(self._compiler, _HOST), []).exports(store)
        exports: Any = wasmtime.Instance(store, self._module, [host["heartbeat"]]).exports(store)
        if len(self._weights) != exports["weights_size"](store):
            raise EngineError("The engine's weights do not fit its kernel.")
        exports["memory"].write(store, self._weights, exports["weights_address"](store))
        exports["prepare"](store)
        return store, exports

    def _answer(self, request: bytes) -> bytes:
        try:
            store, exports = self._idle.pop()
        except IndexError:
            store, exports = self._start()
        try:
            exports["memory"].write(store, request[: self._request_limit], self._request)
            if (length := exports["answer"](store, len(request))) < 0:
                raise refusal()
            return bytes(exports["memory"].read(store, self._reply, self._reply + length))
        finally:
            self._idle.append((store, exports))


def count_cores() -> int:
    """Those that this process may use."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, MOST_JOBS)


def local_engine() -> Engine:
    """An engine that thinks in the calling thread. Starting one takes a moment, so keep it."""
    return Engine(LocalKernel())


def threaded_engine(jobs: int | None = None) -> Engine:
    """An engine with up to `jobs` threads, by default one for each core. It gives the same answers as any other.

    Deep searches and rollouts spread over the threads, as do questions that are awaited together.
    """
    jobs = count_cores() if jobs is None else jobs
    if not (isinstance(jobs, int) and 1 <= jobs <= MOST_JOBS):
        raise EngineError(f"The number of jobs is from 1 to {MOST_JOBS}, not {jobs}.")
    return Engine(LocalKernel(threads=jobs), jobs)
