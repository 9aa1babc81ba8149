"""Every match on this device, and every other fact."""

import asyncio
import json
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from typing import Any, Generic, NamedTuple, TypeVar

from barpoint.errors import BarpointError
from barpoint.formats.annotations import Annotations, load_annotations
from barpoint.formats.fields import check_version, parse_json, structure
from barpoint.storage.database import Changes, Database, Key, StorageError, Transaction
from barpoint.storage.index import Index, change_notes, dump_cached, load_cached
from barpoint.storage.match_record import MatchRecord
from barpoint.storage.object_stores import ANNOTATIONS, CACHE
from barpoint.storage.summary import Summary
from barpoint.storage.upsert import Upserted, merge_copies, read_match, upsert
from barpoint.text import sentences, t

Undo = Callable[[], Awaitable[None]]
T = TypeVar("T")


class FactType(NamedTuple, Generic[T]):
    store: str
    load: Callable[[str], T]
    dump: Callable[[T], str]
    merge: Callable[[T, T], T]
    """Commutative and idempotent."""

    async def add(self, transaction: Transaction, key: str, value: T) -> None:
        stored = await transaction.load(self.store, key, self.load)
        transaction.put(self.store, key, self.dump(value if stored is None else self.merge(stored, value)))


class Dated(NamedTuple):
    updated: int
    value: int

    @classmethod
    def load(cls, text: str) -> "Dated":
        check_version(data := parse_json(text, 1000), 1)
        return structure(cls, data)

    def dump(self) -> str:
        return json.dumps({"version": 1, **self._asdict()})


class Library:
    def __init__(self, database: Database, announce: Callable[[Changes], None]) -> None:
        self.database, self._announce = database, announce
        self._index, self._lock = Index(database), asyncio.Lock()
        self.memo: dict[str, Any] = {}
        """What other modules of this package keep while the page lasts."""

    async def change(self, work: Callable[[Transaction], Awaitable[T]], quietly: bool = False, lead: str = "") -> T:
        """Run the work again until it commits. With a `lead`, damage that it set aside then raises an error."""
        async with self._lock:
            while True:
                result = await work(transaction := Transaction(self.database))
                if await self.commit(transaction, quietly):
                    break
        if lead and transaction.damage:
            raise StorageError(sentences(lead, transaction.damage.message))
        return result

    async def commit(self, transaction: Transaction, quietly: bool = False) -> bool:
        """Make all of its writes, or none if what it read has changed since."""
        if changes := transaction.changes:
            if not await self.database.swap(transaction.seen, changes | change_notes(changes)):
                return False
            if not quietly:
                self._announce(Changes(frozenset(changes), changes))
        return True

    async def summaries(self) -> list[Summary]:
        """Newest first."""
        return await self._index.read()

    async def upsert(self, transaction: Transaction, record: MatchRecord, is_just_opened: bool = False) -> Upserted:
        """`is_just_opened` is for a file or a link, as against a backup."""
        return await upsert(transaction, record, await self._index.read(may_wait=True), is_just_opened)

    async def save(self, record: MatchRecord, quietly: bool = False) -> Upserted:
        return await self.change(lambda transaction: self.upsert(transaction, record), quietly)

    async def get(self, match_id: str) -> MatchRecord | None:
        lead = t("This match is damaged, and has been set aside; backups still hold it.")
        return await self.change(lambda transaction: read_match(transaction, match_id), lead=lead)

    async def latest(self, record: MatchRecord) -> MatchRecord:
        """This record merged with its stored copy. Nothing is written."""
        summaries = await self._index.read(may_wait=True)
        return (await merge_copies(Transaction(self.database), record, summaries)).record

    async def remove(self, keys: Iterable[Key]) -> Undo:
        """It writes nothing, so it works on a full device. Undoing it leaves alone what has been stored since."""
        removed: dict[Key, str | None] = dict.fromkeys(keys)

        async def take(transaction: Transaction) -> None:
            for key in removed:
                removed[key] = await transaction.get(*key)
                transaction.put(*key, None)

        async def put_back(transaction: Transaction) -> None:
            for key, text in removed.items():
                transaction.put(*key, await transaction.get(*key) or text)

        await self.change(take)
        return lambda: self.change(put_back)

    async def annotations(self, record: MatchRecord) -> Annotations | None:
        """XG's comments and analysis, if the match has any that can be read and that fit it."""
        text = await self.read(ANNOTATIONS, record.id)
        with suppress(BarpointError):
            if text is not None and (annotations := load_annotations(text)).fits(record.match):
                return annotations
        return None

    async def fact(self, kind: FactType[T], key: str) -> T | None:
        return await self.change(lambda transaction: transaction.load(kind.store, key, kind.load))

    async def facts(self, kind: FactType[T], prefix: str = "") -> dict[str, T]:
        keys = await (transaction := Transaction(self.database)).scan(kind.store, prefix)
        found = {key: fact for key in keys if (fact := await transaction.load(kind.store, key, kind.load))}
        with suppress(StorageError):
            await self.commit(transaction)
        return found

    async def add(self, kind: FactType[T], key: str, value: T) -> None:
        await self.change(lambda transaction: kind.add(transaction, key, value))

    async def read(self, store: str, key: str) -> str | None:
        return (await self.database.get([(store, key)]))[0]

    async def cached(self, key: str, basis: str, compute: Callable[[], Awaitable[Any]]) -> Any:
        """A JSON value that depends only on `basis`, and is computed again when that changes."""
        if (value := load_cached(basis, await self.read(CACHE, key))) is None:
            text = dump_cached(basis, await compute())
            with suppress(StorageError):
                await self.database.swap({}, {(CACHE, key): text})
            value = load_cached(basis, text)
        return value
