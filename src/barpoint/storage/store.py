"""Keeps the matches that are being played: at once in the journal, and a moment later in the library.

Both follow one rule. A write extends the stored log or both copies are kept, and a read takes the copy that has gone
further.
"""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Protocol

from barpoint.errors import BarpointError
from barpoint.formats.errors import NewerVersionError
from barpoint.storage.active_matches import ActiveMatches, KeyValueStore
from barpoint.storage.database import Key
from barpoint.storage.lineage import Standing
from barpoint.storage.match_record import MatchRecord
from barpoint.storage.object_stores import MATCHES
from barpoint.text import t
from barpoint.text.figures import DAY

if TYPE_CHECKING:
    from barpoint.storage.library import Library

_UNTOUCHED_KEPT = 5
_PATIENCE_SECONDS = 2.0
BOTH_KEPT = t("This match has also been played on elsewhere, so it goes on in a copy here. Both are kept.")


class Tab(Protocol):
    """What a store needs of the page that it is in."""

    def now(self) -> int: ...

    def run(self, work: Coroutine[Any, Any, None]) -> None:
        """In the background."""

    def warn(self, error: BarpointError) -> None: ...

    def follow(self, changed: frozenset[Key]) -> None:
        """Have this tab's screen catch up."""

    def broadcast(self, changed: frozenset[Key]) -> None:
        """Have the other tabs catch up."""


class Store:
    filing_delay = 1.5
    """Seconds. It keeps the library off the path of a tap."""

    def __init__(self, slate: KeyValueStore, open_library: Callable[[], Awaitable["Library"]], tab: Tab) -> None:
        self.active = ActiveMatches(slate, tab.now, tab.warn)
        self.library = open_library
        self._tab = tab
        self._unfiled: dict[str, MatchRecord] = {}
        self._untouched: deque[str] = deque()
        self._has_warned = False

    def begin(self, saved: MatchRecord) -> None:
        """A new match survives a reload, but is not listed anywhere until something happens in it."""
        self.active.put(saved)
        self._untouched.append(saved.id)
        if len(self._untouched) > _UNTOUCHED_KEPT:
            oldest = self.active.heading(self._untouched.popleft())
            if oldest and oldest.updated == oldest.created:
                self.active.forget(oldest.id)

    def keep(self, saved: MatchRecord) -> MatchRecord:
        """Returns the match as stored. If it was played on elsewhere, that is further on or has a new id."""
        saved = replace(saved, updated=max(self._tab.now(), saved.updated + 1))
        while (standing := self._against_journal(saved)) is Standing.FORKED:
            self._queue_rival(saved.id)
            saved = replace(saved, id=saved.lineage.fork_id(saved.id))
            self._tab.warn(BarpointError(BOTH_KEPT))
        if standing is Standing.BEHIND and (further := self.active.get(saved.id)):
            saved = further.with_marks_of(saved.heading)
        elif kept := self.active.heading(saved.id):
            saved = saved.with_marks_of(kept)
        is_urgent = not self.active.put(saved) or saved.is_finished
        if is_urgent or not self._unfiled:
            self._tab.run(self._file_soon(0 if is_urgent else self.filing_delay))
        self._unfiled[saved.id] = saved
        self._tab.broadcast(frozenset([(MATCHES, saved.id)]))
        return saved

    async def find(self, match_id: str) -> MatchRecord:
        """The copy that has gone furthest. A library that fails or hangs does not hold up a match in the journal."""
        in_hand = self.active.get(match_id)
        if in_hand is None:
            if saved := await (await self.library()).get(match_id):
                return self.active.with_steps(saved)
            raise BarpointError(t("That match is not stored in this browser. To send one to someone, use Share."))
        try:
            return await asyncio.wait_for(self._reconciled(in_hand), _PATIENCE_SECONDS)
        except TimeoutError:
            return in_hand

    async def latest(self, saved: MatchRecord) -> MatchRecord:
        """This match, or the stored copy that has gone on from it."""
        if self._against_journal(saved) is Standing.BEHIND:
            saved = self.active.get(saved.id) or saved
        with suppress(BarpointError):
            saved = await (await self.library()).latest(saved)
        return saved

    async def flush(self) -> bool:
        """File all that the journal holds, and say whether that worked: a full device must still list and delete."""
        self._unfiled.clear()
        try:
            await self._clear_journal(self.active.ids())
        except BarpointError:
            return False
        return True

    async def delete(self, match_id: str) -> Callable[[], Awaitable[None]]:
        """Returns what undoes it."""
        await self.flush()
        library = await self.library()
        removed = await library.delete(match_id)
        self.active.forget(match_id)
        return lambda: library.undelete(match_id, removed)

    def _against_journal(self, saved: MatchRecord) -> Standing:
        try:
            kept = self.active.heading(saved.id)
        except NewerVersionError:
            return Standing.FORKED
        return saved.lineage.against(kept.lineage) if kept else Standing.AHEAD

    def _queue_rival(self, match_id: str) -> None:
        """The copy that has the id is filed first, so that it keeps the id."""
        with suppress(NewerVersionError):
            if rival := self.active.get(match_id):
                self._tab.run(self._file_soon(0))
                self._unfiled[match_id] = rival

    async def _reconciled(self, in_hand: MatchRecord) -> MatchRecord:
        try:
            return await (self.latest(in_hand) if in_hand.is_untouched else self._file(in_hand))
        except BarpointError:
            return await self.latest(in_hand)

    async def _file(self, saved: MatchRecord) -> MatchRecord:
        """File a match, and bring the journal into line if the library knew better."""
        from_library = await (await self.library()).file(saved, quietly=True)
        filed = from_library.saved
        if filed.id != saved.id or filed.lineage != saved.lineage:
            if self._against_journal(saved) in (Standing.SAME, Standing.AHEAD):
                self.active.forget(saved.id)
                if filed.can_go_on and self._against_journal(filed) is Standing.AHEAD:
                    self.active.put(filed)
            if from_library.is_new_fork:
                self._tab.warn(BarpointError(BOTH_KEPT))
            self._tab.follow(frozenset([(MATCHES, saved.id)]))
        if from_library.is_news:
            self._tab.broadcast(frozenset([(MATCHES, saved.id), (MATCHES, filed.id)]))
        return filed

    async def _file_soon(self, delay: float) -> None:
        await asyncio.sleep(delay)
        try:
            while self._unfiled:
                await self._file(self._unfiled.pop(next(iter(self._unfiled))))
            await self._clear_journal(set(self.active.ids()) - set(self.active.unfinished()) if not delay else ())
        except BarpointError as error:
            self._unfiled.clear()
            if not self._has_warned:
                self._has_warned = True
                self._tab.warn(error)

    async def _clear_journal(self, ids: Iterable[str]) -> None:
        """A match leaves the journal only once the library has all of it."""
        for match_id in sorted(ids):
            with suppress(NewerVersionError):
                if (saved := self.active.get(match_id)) is None:
                    continue
                if not saved.is_untouched:
                    await self._file(saved)
                is_wanted = saved.is_untouched and self._tab.now() - saved.created < DAY
                is_wanted = is_wanted or match_id in self.active.unfinished()
                if not is_wanted and self._against_journal(saved) is Standing.SAME:
                    self.active.forget(match_id)
