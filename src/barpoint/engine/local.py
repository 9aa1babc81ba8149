"""The page's own kernel.wasm, run in this process. It is never shipped to the browser."""

import threading
import zlib
from pathlib import Path

import wasmtime

from barpoint.assets import static_file
from barpoint.engine.answers import EngineError
from barpoint.engine.engine import Engine


class LocalKernel:
    def __init__(self, weights: Path | None = None) -> None:
        self._store = wasmtime.Store()
        self._busy = threading.Lock()
        try:
            module = wasmtime.Module(self._store.engine, static_file("engine/kernel.wasm").read_bytes())
            unpacked = zlib.decompress((weights or static_file("engine/weights.bin")).read_bytes())
        except (OSError, zlib.error, wasmtime.WasmtimeError) as error:
            raise EngineError(f"The engine's files could not be read: {str(error).splitlines()[0]}") from error
        self._exports = wasmtime.Instance(self._store, module, []).exports(self._store)
        memory = self._exports["memory"]
        assert isinstance(memory, wasmtime.Memory)
        self._memory = memory
        if len(unpacked) != self._run("weights_size"):
            raise EngineError("The engine's weights do not fit its kernel.")
        memory.write(self._store, unpacked, self._run("weights_address"))
        self._run("prepare")
        self._request, self._reply = self._run("request_address"), self._run("reply_address")
        self._request_limit = self._run("request_limit")

    async def call(self, request: bytes) -> bytes:
        with self._busy:
            self._memory.write(self._store, request[: self._request_limit], self._request)
            length = self._run("answer", len(request))
            if length < 0:
                raise EngineError("The engine cannot judge that position.")
            return bytes(self._memory.read(self._store, self._reply, self._reply + length))

    def _run(self, name: str, *arguments: int) -> int:
        function = self._exports[name]
        assert isinstance(function, wasmtime.Func)
        return int(function(self._store, *arguments) or 0)


def local_engine() -> Engine:
    """An engine that thinks in the calling thread. Starting one takes a moment, so keep it."""
    return Engine(LocalKernel())
