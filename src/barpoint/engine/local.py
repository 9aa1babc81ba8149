"""The page's own kernel.wasm, run in this process. It is never shipped to the browser."""

import asyncio
import os
import threading
import zlib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import wasmtime

from barpoint.assets import static_file
from barpoint.engine.answers import EngineError
from barpoint.engine.engine import Engine
from barpoint.engine.kernel import refusal

MOST_JOBS = 256

# The page uses heartbeats to notice a dead worker. Threads need none, so this ignores them.
_HOST = '(module (func (export "heartbeat")))'


class _Program:
    """The compiled kernel and its weights, which any number of instances share."""

    def __init__(self, weights: Path | None) -> None:
        self.compiler = wasmtime.Engine()
        try:
            self.module = wasmtime.Module(self.compiler, static_file("engine/kernel.wasm").read_bytes())
            self.weights = zlib.decompress((weights or static_file("engine/weights.bin")).read_bytes())
        except (OSError, zlib.error, wasmtime.WasmtimeError) as error:
            raise EngineError(f"The engine's files could not be read: {str(error).splitlines()[0]}") from error
        self.host = wasmtime.Module(self.compiler, _HOST)


class _Instance:
    """For one thread at a time."""

    def __init__(self, program: _Program) -> None:
        self._store = wasmtime.Store(program.compiler)
        heartbeat = wasmtime.Instance(self._store, program.host, []).exports(self._store)["heartbeat"]
        self._exports = wasmtime.Instance(self._store, program.module, [heartbeat]).exports(self._store)
        memory = self._exports["memory"]
        assert isinstance(memory, wasmtime.Memory)
        self._memory = memory
        if len(program.weights) != self._run("weights_size"):
            raise EngineError("The engine's weights do not fit its kernel.")
        memory.write(self._store, program.weights, self._run("weights_address"))
        self._run("prepare")
        self._request, self._reply = self._run("request_address"), self._run("reply_address")
        self._request_limit = self._run("request_limit")

    def answer(self, request: bytes) -> bytes:
        self._memory.write(self._store, request[: self._request_limit], self._request)
        length = self._run("answer", len(request))
        if length < 0:
            raise refusal()
        return bytes(self._memory.read(self._store, self._reply, self._reply + length))

    def _run(self, name: str, *arguments: int) -> int:
        function = self._exports[name]
        assert isinstance(function, wasmtime.Func)
        return int(function(self._store, *arguments) or 0)


class LocalKernel:
    def __init__(self, weights: Path | None = None) -> None:
        self._instance, self._busy = _Instance(_Program(weights)), threading.Lock()

    async def call(self, request: bytes) -> bytes:
        with self._busy:
            return self._instance.answer(request)


class ThreadedKernel:
    """wasmtime lets go of Python's lock while the kernel runs, so threads use all the cores."""

    def __init__(self, jobs: int, weights: Path | None = None) -> None:
        self._program = _Program(weights)
        self._idle = [_Instance(self._program)]
        self._threads = ThreadPoolExecutor(jobs, "barpoint-engine")

    async def call(self, request: bytes) -> bytes:
        return await asyncio.wrap_future(self._threads.submit(self._answer, request))

    def _answer(self, request: bytes) -> bytes:
        try:
            instance = self._idle.pop()
        except IndexError:
            instance = _Instance(self._program)
        try:
            return instance.answer(request)
        finally:
            self._idle.append(instance)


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
    return Engine(ThreadedKernel(jobs), jobs)
