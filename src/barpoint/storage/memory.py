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

    async def keys(self, store: str) -> list[str]:
        await asyncio.sleep(0)
        return sorted(key for name, key in self.entries if name == store)

    async def count(self, store: str) -> int:
        return len(await self.keys(store))

    async def stores(self) -> list[str]:
        return sorted({name for name, _ in self.entries})

    async def swap(self, expected: Mapping[Key, str | None], changes: Mapping[Key, str | None]) -> bool:
        await asyncio.sleep(0)
        if any(self.entries.get(key) != text for key, text in expected.items()):
            return False
        if self.is_full and any(text is not None for text in changes.values()):  # Browsers then allow only deletes.
            raise StorageError(t("This browser’s storage is full."))
        for key, text in changes.items():
            self.entries.pop(key, None)
            if text is not None:
                self.entries[key] = text
        return True


class MemoryKeyValueStore(dict[str, str]):
    is_full = False

    def __setitem__(self, key: str, text: str) -> None:
        if self.is_full and len(text) > len(self.get(key, "")):
            raise StorageError(t("This browser’s storage is full."))
        super().__setitem__(key, text)
