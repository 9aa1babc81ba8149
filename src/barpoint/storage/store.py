"""Keeps the matches that are being played: at once in `ActiveMatches`, and a moment later in the library."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Protocol

from barpoint.errors import BarpointError
from barpoint.formats.errors import NewerVersionError
from barpoint.storage.active_matches import ActiveMatches, KeyValueStore
from barpoint.storage.database import Changes, Key
from barpoint.storage.lineage import Relation, short_hash
from barpoint.storage.match_record import ClockReading, MatchRecord, Outcome
from barpoint.storage.object_stores import ATTACHMENTS, CLOCKS, MATCHES, SUMMARIES
from barpoint.text import t

if TYPE_CHECKING:
    from barpoint.storage.library import Library, Undo

_UNTOUCHED_KEPT = 8
_PATIENCE_SECONDS = 2.0
BOTH_KEPT = t("This match has also been played on elsewhere, so it goes on in a copy here. Both are kept.")


class Tab(Protocol):
    def now(self) -> int: ...

    def run(self, work: Coroutine[Any, Any, None]) -> object: ...

    def warn(self, error: BarpointError) -> None: ...

    def follow(self, changes: Changes) -> None:
        """Have this tab's screen catch up."""

    def broadcast(self, changed: frozenset[Key]) -> None:
        """Have the other tabs catch up."""


class Store:
    save_delay = 1.5
    """Seconds. It keeps the library off the path of a tap."""

    def __init__(self, storage: KeyValueStore, open_library: Callable[[], Awaitable["Library"]], tab: Tab) -> None:
        self.active = ActiveMatches(storage, tab.now, tab.warn)
        self.library, self.clock = open_library, self.active.clock
        self._tab = tab
        self._unsaved: list[str] = []
        self._has_warned = False

    def begin(self, record: MatchRecord) -> None:
        """A new match survives a reload, but is not listed anywhere until something happens in it."""
        self.active.put(record)
        others = map(self._active, set(self.active.ids()) - {record.id, *self.active.unfinished()})
        untouched = sorted((each.created, each.id) for each in others if each and each.is_untouched)
        for _, match_id in untouched[:-_UNTOUCHED_KEPT]:
            self.active.forget(match_id)

    def keep(self, record: MatchRecord) -> MatchRecord:
        """Returns the match as stored. If it was played on elsewhere, that is further on or has a new id."""
        record = replace(record, updated=max(self._tab.now(), record.updated + 1), clock=self.clock(record))
        stored, relation = self._active_copy(record)
        while relation is Relation.FORKED:
            self._save_later(record.id)  # The copy that has the id is saved first, so that it keeps the id.
            record = replace(record, id=short_hash(record.id, record.lineage))
            self._tab.warn(BarpointError(BOTH_KEPT))
            stored, relation = self._active_copy(record)
        if stored and relation is Relation.BEHIND:
            record = self.active.with_steps(stored).merged(record)
        elif stored:
            record = record.merged(replace(stored, steps=record.steps) if relation is Relation.SAME else stored)
        self._save_later(record.id, is_urgent=not self.active.put(record) or record.is_finished)
        self._tab.broadcast(frozenset([(MATCHES, record.id)]))
        return record

    def keep_clock(self, record: MatchRecord, reading: ClockReading) -> None:
        """Quick enough for every tick."""
        self.active.put_clock(record, reading)
        if self.active.as_written(record.id) is None:  # Only an active match takes its reading to the library.
            self.active.put(record)
            self._save_later(record.id, is_urgent=True)
        self._tab.broadcast(frozenset([(CLOCKS, record.id)]))

    async def find(self, match_id: str) -> MatchRecord:
        """The copy that has gone furthest. A library that fails or hangs does not hold up an active match."""
        active = self.active.get(match_id)
        if active is None:
            if record := await (await self.library()).get(match_id):
                return self.active.with_steps(record)
            raise BarpointError(t("That match is not stored in this browser. To send one to someone, use Share."))
        with suppress(TimeoutError):
            async with asyncio.timeout(_PATIENCE_SECONDS):
                with suppress(BarpointError):
                    if not active.is_untouched:
                        return await self._save(active)
                return await self.latest(active)
        return active

    async def latest(self, record: MatchRecord) -> MatchRecord:
        """This match, or the stored copy that has gone on from it. A library that hangs is not waited for."""
        if (active := self._active(record.id)) and record.relation_to(active) in (Relation.BEHIND, Relation.SAME):
            record = active.merged(record)
        with suppress(BarpointError, TimeoutError):
            library = await self.library()
            async with asyncio.timeout(_PATIENCE_SECONDS):
                record = await library.latest(record)
        return record

    async def flush(self) -> bool:
        """Save every active match in the library. It says if that failed: a full device must still list and delete."""
        try:
            await self._save_all([*self._unsaved, *sorted(self.active.ids())])
        except BarpointError:
            return False
        return True

    async def delete(self, match_id: str) -> "Undo":
        await self.flush()
        undo = await (await self.library()).remove((store, match_id) for store in (MATCHES, SUMMARIES, *ATTACHMENTS))
        self.active.forget(match_id)
        return undo

    def _active(self, match_id: str) -> MatchRecord | None:
        with suppress(NewerVersionError):
            return self.active.get(match_id)
        return None

    def _active_copy(self, record: MatchRecord) -> tuple[MatchRecord | None, Relation]:
        """The active match with this one's id, and how this one stands to it."""
        try:
            kept = self.active.as_written(record.id)
        except NewerVersionError:
            return None, Relation.FORKED
        return kept, record.relation_to(kept) if kept else Relation.AHEAD

    async def _save(self, record: MatchRecord) -> MatchRecord:
        """Save a match in the library, and update the active copy if the library had more."""
        result = await (await self.library()).save(record, quietly=True)
        stored = result.record
        if stored.id != record.id or stored.lineage != record.lineage:
            if self._active_copy(record)[1] in (Relation.SAME, Relation.AHEAD):
                self.active.forget(record.id)
                if stored.can_go_on and self._active_copy(stored)[1] is Relation.AHEAD:
                    self.active.put(stored)
            if result.outcome is Outcome.DIFFERS and not result.conflict:
                self._tab.warn(BarpointError(BOTH_KEPT))
            self._tab.follow(Changes(frozenset([(MATCHES, record.id)])))
        if result.outcome is not Outcome.KNOWN:
            self._tab.broadcast(frozenset([(MATCHES, record.id), (MATCHES, stored.id)]))
        return stored

    def _save_later(self, match_id: str, is_urgent: bool = False) -> None:
        async def save() -> None:
            await asyncio.sleep(0 if is_urgent else self.save_delay)
            try:
                await self._save_all(self._unsaved)
            except BarpointError as error:
                if not self._has_warned:
                    self._has_warned = True
                    self._tab.warn(error)

        if is_urgent or not self._unsaved:
            self._tab.run(save())
        self._unsaved.append(match_id)

    async def _save_all(self, ids: list[str]) -> None:
        """A match stops being active only once the library has all of it."""
        self._unsaved = []
        for match_id in dict.fromkeys(ids):
            if (record := self._active(match_id)) and not record.is_untouched:
                await self._save(record)
                if match_id not in self.active.unfinished() and self._active(match_id) == record:
                    self.active.forget(match_id)
