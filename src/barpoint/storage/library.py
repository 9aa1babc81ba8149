"""Every match on this device, and every other fact. Each method raises a BarpointError where storage fails."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar

from barpoint.errors import BarpointError
from barpoint.formats.annotations import Annotations, load_annotations
from barpoint.formats.errors import NewerVersionError
from barpoint.storage.attachments import adapted, attach
from barpoint.storage.database import Database, Key, StorageError, Transaction, transact
from barpoint.storage.facts import Dated, FactType
from barpoint.storage.index import Index, note_changes, sealed, unsealed
from barpoint.storage.lineage import Relation
from barpoint.storage.match_format import load_header, replayed
from barpoint.storage.match_record import MatchRecord
from barpoint.storage.object_stores import ANNOTATIONS, ATTACHMENTS, CACHE, MATCHES, SUMMARIES
from barpoint.storage.summary import Summary, summary_of
from barpoint.storage.upsert import Upserted, current_id, is_copy, read_match, upsert
from barpoint.text import sentences, t

Deleted = dict[str, str]
"""What `delete` took, by object store, for `undelete` to put back."""
T = TypeVar("T")


class Library:
    def __init__(self, database: Database, announce: Callable[[frozenset[Key]], None]) -> None:
        """`announce` is told what each write has changed."""
        self.database, self._announce = database, announce
        self._index, self._lock = Index(database), asyncio.Lock()
        self.memo: dict[str, Any] = {}
        """For other modules of this package: what they keep for as long as the page lasts."""

    async def change(self, work: Callable[[Transaction], Awaitable[T]], quietly: bool = False) -> T:
        """Run a transaction. It may be run more than once, so it must have no other effect."""

        async def noted(transaction: Transaction) -> T:
            result = await work(transaction)
            note_changes(transaction)
            return result

        async with self._lock:
            result, changed = await transact(self.database, noted)
        if changed and not quietly:
            self._announce(changed)
        return result

    async def summaries(self) -> list[Summary]:
        """Of every match, newest first."""
        return await self._index.read()

    async def upsert(self, transaction: Transaction, record: MatchRecord, is_just_opened: bool = False) -> Upserted:
        """`is_just_opened` is for a file or a link, as against a backup."""
        return await upsert(transaction, record, await self._index.read(may_wait=True), is_just_opened)

    async def save(self, record: MatchRecord, quietly: bool = False) -> Upserted:
        return await self.change(lambda transaction: self.upsert(transaction, record), quietly)

    async def get(self, match_id: str) -> MatchRecord | None:
        """A damaged match is set aside, where a backup still includes it, and the error says so."""

        async def work(transaction: Transaction) -> MatchRecord | BarpointError | None:
            return await read_match(transaction, await current_id(transaction, match_id))

        found = await self.change(work)
        if isinstance(found, NewerVersionError):
            raise found
        if isinstance(found, BarpointError):
            lead = t("This match is damaged, and has been set aside; backups still hold it.")
            raise StorageError(sentences(lead, found.message))
        return found

    async def latest(self, record: MatchRecord) -> MatchRecord:
        """This record merged with its stored copy, under the id that it is stored by. Nothing is written."""
        header, origin = record.header, summary_of(record).origin
        ids = [record.id, *(each.id for each in await self._index.read(may_wait=True) if each.origin == origin)]
        for key, text in zip(ids, await self.database.get([(MATCHES, key) for key in ids]), strict=True):
            with suppress(BarpointError):
                stored = load_header(text or "")._replace(id=key)
                relation = header.relation_to(stored) if is_copy(header, stored) else Relation.FORKED
                if relation is Relation.BEHIND:
                    return await replayed(stored)
                if relation is not Relation.FORKED:
                    return (record if key == record.id else replace(record, id=key)).merged(stored)
        return record

    async def delete(self, match_id: str) -> Deleted:
        """It writes nothing, so it works on a full device."""

        async def work(transaction: Transaction) -> Deleted:
            texts = {store: await transaction.get(store, match_id) for store in (MATCHES, *ATTACHMENTS)}
            for store in (*texts, SUMMARIES):
                transaction.put(store, match_id, None)
            return {store: text for store, text in texts.items() if text is not None}

        return await self.change(work)

    async def undelete(self, match_id: str, deleted: Deleted) -> None:
        async def work(transaction: Transaction) -> None:
            if MATCHES not in deleted:  # An invitation to a friend has no match yet.
                for store, text in deleted.items():
                    transaction.put(store, match_id, await transaction.get(store, match_id) or text)
                return
            old = await replayed(load_header(deleted[MATCHES]))
            new = (await self.upsert(transaction, old)).record
            for store in deleted.keys() - {MATCHES}:
                await attach(transaction, new.header, store, adapted(store, deleted[store], old, new))

        await self.change(work)

    async def annotations(self, record: MatchRecord) -> Annotations | None:
        """XG's comments and analysis, if the match has any that can be read and that fit it."""
        text = await self.read(ANNOTATIONS, record.id)
        with suppress(BarpointError):
            if text is not None and (annotations := load_annotations(text)).fits(record.match):
                return annotations
        return None

    async def fact(self, kind: FactType[T], key: str) -> T | None:
        return await self.change(lambda transaction: transaction.load(kind.store, key, kind.load))

    async def facts(self, kind: FactType[T]) -> dict[str, T]:
        """By key. A damaged one is set aside; one from a newer version raises its error."""
        found = {}
        for key, text in await self.database.scan(kind.store):
            try:
                found[key] = kind.load(text)
            except BarpointError:
                with suppress(StorageError):
                    await self.fact(kind, key)
        return found

    async def add(self, kind: FactType[T], key: str, value: T, quietly: bool = False) -> None:
        """Merge a fact with the stored one."""
        await self.change(lambda transaction: kind.add(transaction, key, value), quietly)

    async def set(self, kind: FactType[Dated], key: str, value: object, now: int) -> None:
        """It counts as later than the stored value, even if that came from a device whose clock is fast."""
        stored = await self.fact(kind, key)
        await self.add(kind, key, Dated(max(now, stored.updated + 1 if stored else 0), json.dumps(value)))

    async def read(self, store: str, key: str) -> str | None:
        return (await self.database.get([(store, key)]))[0]

    async def remove(self, store: str, key: str, is_damaged: bool = False) -> None:
        """What is damaged is set aside for backups to keep."""

        async def work(transaction: Transaction) -> None:
            if (text := await transaction.get(store, key)) is not None and is_damaged:
                transaction.set_aside(f"{store} {key}", text)
            transaction.put(store, key, None)

        await self.change(work)

    async def cached(self, key: str, basis: str, compute: Callable[[], Awaitable[Any]]) -> Any:
        """A JSON value that depends only on `basis`, and is computed again when that changes."""
        if (value := unsealed(basis, await self.read(CACHE, key))) is None:
            text = sealed(basis, await compute())
            with suppress(StorageError):
                await self.database.swap({}, {(CACHE, key): text})
            value = unsealed(basis, text)
        return value
