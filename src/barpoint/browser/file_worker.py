"""The Web Worker that reads match files, with a Python of its own. static/reader.js is the other end."""

import asyncio
from typing import Any

import js
from pyodide.ffi import create_proxy, to_js

from barpoint.browser import dom
from barpoint.browser.bundles import NOT_DOWNLOADED, asset_url
from barpoint.errors import BarpointError, DownloadError
from barpoint.text import t


class WebFileWorker:
    def __init__(self) -> None:
        self._worker = js.Worker.new(asset_url("reader.js"), dom.to_js({"type": "module"}))
        self._listener = create_proxy(self._hear)
        self._worker.onmessage = self._worker.onerror = self._listener
        self._answers = asyncio.Queue[bytes | BarpointError]()
        self._worker.postMessage(js.Array.of(js.barpointBoot.runtime, js.document.baseURI, asset_url("reader.wasm")))

    async def ask(self, request: bytes) -> bytes:
        data = to_js(request)
        self._worker.postMessage(data, js.Array.of(data.buffer))
        if isinstance(answer := await self._answers.get(), BarpointError):
            raise answer
        return answer

    def close(self) -> None:
        self._worker.onmessage = self._worker.onerror = None
        self._worker.terminate()
        self._listener.destroy()

    def _hear(self, event: Any) -> None:
        if event.type != "message" or event.data == "":
            event.preventDefault()
            self._answers.put_nowait(DownloadError(NOT_DOWNLOADED))
        elif isinstance(event.data, str):
            self._answers.put_nowait(BarpointError(t("Reading the files failed ({cause}).", cause=event.data)))
        else:
            self._answers.put_nowait(event.data.to_bytes())
