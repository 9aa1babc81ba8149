"""Every match on this device, and what is kept beside them. Each method raises a BarpointError where storage fails."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from barpoint.errors import BarpointError
from barpoint.formats.annotations import Annotations, load_annotations
from barpoint.formats.errors import NewerVersionError
from barpoint.storage import attachments
from barpoint.storage.database import Database, Key, StorageError, Transaction, transact
from barpoint.storage.filing import Filed, file_match, is_same_sitting, kin_of, read_match
from barpoint.storage.indexes import index, note_uncounted, unindex
from barpoint.storage.lineage import Standing
from barpoint.storage.match_record import MatchRecord, load_heading, load_saved
from barpoint.storage.object_stores import ANNOTATIONS, FILED_UNDER, MATCHES, MOVED, OF_A_MATCH, SUMMARIES, set_aside
from barpoint.storage.summary import load_summary, summary_of
from barpoint.text import sentences, t

Removed = dict[str, str]
"""What `delete` took, by shelf, for `undelete` to put back."""

_BATCH = 100
_T = TypeVar("_T")


class Library:
    def __init__(self, database: Database, announce: Callable[[frozenset[Key]], None]) -> None:
        """`announce` is told what each write has changed."""
        self.database, self._announce = database, announce
        self._one_at_a_time = asyncio.Lock()
        self._is_indexed = False

    async def change(self, work: Callable[[Transaction], Awaitable[_T]], quietly: bool = False) -> _T:
        """Run a transaction. It may be run more than once, so it must have no other effect."""

        async def noted(transaction: Transaction) -> _T:
            result = await work(transaction)
            note_uncounted(transaction)
            return result

        async with self._one_at_a_time:
            result, changed = await transact(self.database, noted)
        if changed and not quietly:
            self._announce(changed)
        return result

    async def file(self, saved: MatchRecord, quietly: bool = False) -> Filed:
        await self.complete_indexes()
        return await self.change(lambda transaction: file_match(transaction, saved), quietly)

    async def get(self, match_id: str) -> MatchRecord | None:
        """A damaged match is set aside, where a backup still includes it, and the error says so."""

        async def work(transaction: Transaction) -> MatchRecord | BarpointError | None:
            return await read_match(transaction, await present_id(transaction, match_id))

        found = await self.change(work)
        if isinstance(found, NewerVersionError):
            raise found
        if isinstance(found, BarpointError):
            lead = t("This match is damaged, and has been set aside; backups still hold it.")
            raise StorageError(sentences(lead, found.message))
        return found

    async def latest(self, saved: MatchRecord) -> MatchRecord:
        """The stored copy that has gone on from this one, or else this one under the id that it is stored by."""
        heading = saved.heading
        for kept in await kin_of(Transaction(self.database), heading):
            standing = saved.lineage.against(kept.lineage) if is_same_sitting(heading, kept) else Standing.FORKED
            if standing is Standing.BEHIND:
                return await self.get(kept.id) or saved
            if standing is not Standing.FORKED:
                return (saved if kept.id == saved.id else replace(saved, id=kept.id)).with_marks_of(kept)
        return saved

    async def delete(self, match_id: str) -> Removed:
        async def work(transaction: Transaction) -> Removed:
            texts = {shelf: await transaction.get(shelf, match_id) for shelf in (MATCHES, *OF_A_MATCH)}
            for shelf in texts:
                transaction.put(shelf, match_id, None)
            await unindex(transaction, match_id)
            return {shelf: text for shelf, text in texts.items() if text is not None}

        return await self.change(work)

    async def undelete(self, match_id: str, removed: Removed) -> None:
        """Whatever has been stored since, and has gone further, stays."""

        async def work(transaction: Transaction) -> None:
            name, old_log, log = match_id, "", ""
            if MATCHES in removed:
                saved = load_saved(removed[MATCHES])
                filed = (await file_match(transaction, saved)).saved
                name, old_log, log = filed.id, saved.log, filed.log
            for shelf in removed.keys() - {MATCHES}:
                text = attachments.refitted(shelf, removed[shelf], old_log, name, log)
                await attachments.offer(transaction, shelf, name, text, log)

        await self.change(work)

    async def attach(self, shelf: str, saved: MatchRecord, text: str) -> None:
        """Keep a record of a match, unless the match is gone or the record there has gone further."""

        async def work(transaction: Transaction) -> None:
            match_id = await present_id(transaction, saved.id)
            if (match := await transaction.get(MATCHES, match_id)) is not None:
                log = load_heading(match).lineage.log
                fitted = attachments.refitted(shelf, text, saved.log, match_id, log)
                await attachments.offer(transaction, shelf, match_id, fitted, log)

        await self.change(work)

    async def annotations(self, saved: MatchRecord) -> Annotations | None:
        """XG's comments and analysis, if the match has any that can be read and that fit it."""
        text = await self.read(ANNOTATIONS, saved.id)
        with suppress(BarpointError):
            if text is not None and (annotations := load_annotations(text)).fits(saved.match):
                return annotations
        return None

    async def read(self, shelf: str, name: str) -> str | None:
        return (await self.database.get([(shelf, name)]))[0]

    async def remove(self, shelf: str, name: str, is_damaged: bool = False) -> None:
        """What is damaged is set aside for backups to keep."""

        async def work(transaction: Transaction) -> None:
            if (text := await transaction.get(shelf, name)) is not None and is_damaged:
                set_aside(transaction, f"{shelf} {name}", text)
            transaction.put(shelf, name, None)

        await self.change(work)

    async def complete_indexes(self) -> None:
        """Index the matches that an earlier release stored. It can be cut short, and goes on at the next visit."""
        if self._is_indexed or await self.database.count(MATCHES) == await self.database.count(FILED_UNDER):
            self._is_indexed = True
            return
        indexed, past = {name for name, _ in await self.database.scan(FILED_UNDER)}, None
        while rows := await self.database.scan(MATCHES, past, _BATCH):
            await self.reindex([name for name, _ in rows if name not in indexed])
            past = rows[-1][0]
        self._is_indexed = True

    async def reindex(self, ids: Sequence[str]) -> None:
        async def work(transaction: Transaction) -> None:
            await transaction.fetch((shelf, each) for each in ids for shelf in (MATCHES, SUMMARIES, FILED_UNDER))
            for match_id in ids:
                await _index_stored(transaction, match_id)

        await self.change(work, quietly=True)


async def present_id(transaction: Transaction, match_id: str) -> str:
    """The id of the match that took this one in, if one did."""
    while await transaction.get(MATCHES, match_id) is None and (heir := await transaction.get(MOVED, match_id)):
        match_id = heir
    return match_id


async def _index_stored(transaction: Transaction, match_id: str) -> None:
    """A match is replayed only if its summary cannot be read."""
    try:
        heading = load_heading(await transaction.get(MATCHES, match_id) or "")._replace(id=match_id)
        await index(transaction, heading, load_summary(await transaction.get(SUMMARIES, match_id) or ""))
    except BarpointError as error:
        if isinstance(error, StorageError):
            raise
        if isinstance(saved := await read_match(transaction, match_id), MatchRecord):
            await index(transaction, saved.heading, summary_of(saved))
