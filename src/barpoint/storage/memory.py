"""In-memory stand-ins for IndexedDB and localStorage, for tests."""

import asyncio
from collections.abc import Mapping, Sequence

from barpoint.storage.database import Key, StorageError
from barpoint.text import t


class MemoryDatabase:
    """Each call gives other tasks a turn, as a real database does."""

    def __init__(self) -> None:
        self.entries: dict[Key, str] = {}
        self.is_full = False

    async def get(self, keys: Sequence[Key]) -> list[str | None]:
        await asyncio.sleep(0)
        return [self.entries.get(key) for key in keys]

    async def scan(self, store: str, after: str | None = None, limit: int = 0) -> list[tuple[str, str]]:
        await asyncio.sleep(0)
        rows = sorted((key, text) for (name, key), text in self.entries.items() if name == store)
        return [row for row in rows if after is None or row[0] > after][: limit or None]

    async def keys(self, store: str) -> list[str]:
        return [key for key, _ in await self.scan(store)]

    async def count(self, store: str) -> int:
        return len(await self.scan(store))

    async def stores(self) -> list[str]:
        return sorted({name for name, _ in self.entries})

    async def swap(self, expected: Mapping[Key, str | None], changes: Mapping[Key, str | None]) -> bool:
        await asyncio.sleep(0)
        if any(self.entries.get(key) != text for key, text in expected.items()):
            return False
        if self.is_full and any(text is not None for text in changes.values()):  # Browsers then allow only deletes.
            raise StorageError(t("This browser's storage is full."))
        for key, text in changes.items():
            if text is None:
                self.entries.pop(key, None)
            else:
                self.entries[key] = text
        return True


class MemoryKeyValueStore:
    def __init__(self) -> None:
        self.entries: dict[str, str] = {}
        self.is_full = False

    def read(self, key: str) -> str | None:
        return self.entries.get(key)

    def write(self, key: str, text: str) -> None:
        if self.is_full and len(text) > len(self.entries.get(key, "")):
            raise StorageError(t("This browser's storage is full."))
        self.entries[key] = text

    def erase(self, key: str) -> None:
        self.entries.pop(key, None)

    def names(self) -> list[str]:
        return list(self.entries)
