"""All that the library asks of a database, and transactions on top of that."""

import hashlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple, Protocol, TypeVar

from barpoint.errors import BarpointError
from barpoint.formats.errors import NewerVersionError
from barpoint.storage.object_stores import SET_ASIDE

Key = tuple[str, str]
"""An object store, and a key in it."""

_T = TypeVar("_T")


class Changes(NamedTuple):
    keys: frozenset[Key] | None = None
    """None where it is not known, as when a tab wakes and may have missed some."""
    texts: Mapping[Key, str | None] = {}
    """What this tab has itself just written, so that it need not be read back."""

    def touch(self, store: str, key: str | None = None) -> bool:
        """Whether an entry, or with no key any in the object store, may have changed."""
        return self.keys is None or any(each[0] == store and key in (None, each[1]) for each in self.keys)


class StorageError(BarpointError):
    """Storage that is blocked, full or damaged."""


class Database(Protocol):
    """Object stores of text. Every method raises a StorageError where it fails."""

    async def get(self, keys: Sequence[Key]) -> list[str | None]: ...

    async def keys(self, store: str) -> list[str]: ...

    async def count(self, store: str) -> int: ...

    async def stores(self) -> list[str]:
        """Those that hold anything."""

    async def swap(self, expected: Mapping[Key, str | None], changes: Mapping[Key, str | None]) -> bool:
        """Make all the changes if all is as expected, and otherwise none. None is no entry."""


class Transaction:
    """Notes what was read and what is to be written. It sees its own writes."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self.seen: dict[Key, str | None] = {}
        self._written: dict[Key, str | None] = {}
        self.damage: BarpointError | None = None

    async def get(self, store: str, key: str) -> str | None:
        await self.read_ahead([(store, key)])
        return self._written.get((store, key), self.seen.get((store, key)))

    async def read_ahead(self, keys: Sequence[Key]) -> None:
        """In one request, where `get` would make one for each."""
        if keys := [key for key in keys if key not in self._written and key not in self.seen]:
            self.seen.update(zip(keys, await self._database.get(keys), strict=True))

    async def scan(self, store: str, prefix: str = "") -> dict[str, str]:
        """By key, as stored."""
        keys = [(store, key) for key in await self._database.keys(store) if key.startswith(prefix)]
        self.seen.update(zip(keys, await self._database.get(keys) if keys else (), strict=True))
        return {key[1]: text for key in keys if (text := self.seen[key]) is not None}

    def put(self, store: str, key: str, text: str | None) -> None:
        self._written[store, key] = text

    def set_aside(self, label: str, text: str) -> None:
        """Keep damaged text where backups will include it."""
        digest = hashlib.sha256(text.encode(errors="replace")).hexdigest()[:8]
        self.put(SET_ASIDE, label if label.endswith(digest) else f"{label} {digest}", text)

    @contextmanager
    def checking(self, store: str, key: str) -> Iterator[None]:
        """Around the parsing of an entry: a damaged one is set aside, and one from a newer version raises its error."""
        try:
            yield
        except NewerVersionError:
            raise
        except BarpointError as error:
            self.set_aside(f"{store} {key}", self.seen.get((store, key)) or "")
            self.put(store, key, None)
            self.damage = error

    async def load(self, store: str, key: str, parse: Callable[[str], _T]) -> _T | None:
        """None if it is missing or damaged."""
        if (text := await self.get(store, key)) is not None:
            with self.checking(store, key):
                return parse(text)
        return None

    @property
    def changes(self) -> dict[Key, str | None]:
        return {key: text for key, text in self._written.items() if key not in self.seen or self.seen[key] != text}
