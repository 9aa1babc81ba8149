"""What reviews, rollouts and imports need of the page. `runtime.services.Services` has it all."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from barpoint.formats.fields import Json
from barpoint.jobs.locks import Locks
from barpoint.storage.database import Changes
from barpoint.storage.preferences import Preferences
from barpoint.storage.store import Store

if TYPE_CHECKING:
    from barpoint.engine.engine import Engine

T = TypeVar("T")


class Worker(Protocol):
    async def ask(self, request: bytes) -> bytes:
        """Raises a BarpointError if the worker could not start, or has failed."""

    def close(self) -> None: ...


class Device(Protocol):
    locks: Locks

    def now(self) -> int: ...

    def is_hidden(self) -> bool: ...

    async def late(self, importer: Callable[[], T]) -> T: ...

    async def engine(self, background: bool = False) -> "Engine": ...

    async def start_file_worker(self) -> Worker: ...

    async def is_storage_persistent(self, asks: bool = False) -> bool: ...


class Host(Protocol):
    store: Store
    preferences: Preferences
    followers: list[Callable[[Changes], None]]

    @property
    def device(self) -> Device: ...

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]: ...

    def go(self, route: str) -> None: ...

    def set_preferences(self, values: Json) -> None: ...

    def toast(self, text: str, label: str = "", action: Callable[[], object] | None = None) -> None: ...

    def warn(self, error: Exception) -> None: ...
