"""What an import needs of the page."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any, Protocol, TypeVar

from barpoint.formats.fields import Json
from barpoint.jobs.imports.reader import Worker
from barpoint.storage.store import Store

T = TypeVar("T")


class Device(Protocol):
    def now(self) -> int: ...

    async def late(self, importer: Callable[[], T]) -> T: ...

    async def start_file_worker(self) -> Worker: ...

    async def is_storage_persistent(self, asks: bool = False) -> bool: ...


class Host(Protocol):
    store: Store

    @property
    def device(self) -> Device: ...

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]: ...

    def go(self, route: str) -> None: ...

    def set_preferences(self, values: Json) -> None: ...

    def toast(self, text: str, label: str = "", action: Callable[[], object] | None = None) -> None: ...
