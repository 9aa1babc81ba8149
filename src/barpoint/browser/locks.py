"""`navigator.locks` as `Locks`. The browser frees a tab's locks when the tab dies."""

import asyncio
from collections.abc import Callable
from functools import cache

from pyodide.ffi import JsException, create_proxy
from pyscript import window

from barpoint.browser.dom import to_js
from barpoint.jobs.locks import LockRequest, Locks, MemoryLocks


@cache
def page_locks() -> Locks:
    """A page served over plain http has no `navigator.locks`, so there a lock holds within the tab alone."""
    return BrowserLocks() if window.isSecureContext else MemoryLocks()


class BrowserLocks(Locks):
    async def is_held(self, name: str) -> bool:
        return any(lock.name == name for lock in (await window.navigator.locks.query()).held)

    def _request(self, request: LockRequest) -> Callable[[], None]:
        released, waiting = asyncio.Event(), window.AbortController.new()

        async def hold(_lock: object) -> None:
            request.granted.set()
            await released.wait()

        async def ask() -> None:
            callback = create_proxy(hold)
            options = to_js({"steal": request.steal})
            if not request.steal:  # The browser refuses the two together.
                options.signal = waiting.signal
            try:
                await window.navigator.locks.request(request.name, options, callback)
            except JsException as error:
                request.granted.set()  # Where the browser refuses locks, the work goes on without one.
                if error.name == "AbortError":  # It was stolen, or the request withdrawn.
                    request.stolen.set()
            finally:
                callback.destroy()

        def release() -> None:
            released.set()
            waiting.abort()

        _asking.add(task := asyncio.ensure_future(ask()))
        task.add_done_callback(_asking.discard)
        return release


_asking: set[asyncio.Task[None]] = set()  # The event loop keeps only weak references to tasks.
