"""Keeps matches: at once in the journal, and a moment later in the library, off the path of a tap."""

import asyncio
import os
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from barpoint.app.saved import Saved
from barpoint.browser import bundles
from barpoint.browser.dom import now
from barpoint.errors import BarpointError
from barpoint.formats.errors import NewerVersionError

if TYPE_CHECKING:
    from barpoint.browser.shell import Shell

_FILING_DELAY_SECONDS = 1.5
_UNTOUCHED_KEPT = 5
_UNTOUCHED_KEPT_MS = 24 * 60 * 60 * 1000


async def _library() -> Any:
    return await bundles.require("barpoint.browser.library")


class Store:
    def __init__(self, shell: "Shell") -> None:
        self._shell, self._journal = shell, shell.journal
        self._unfiled: dict[str, Saved] = {}
        self._untouched: deque[str] = deque()
        self._has_warned = False

    def begin(self, saved: Saved) -> None:
        """A new match survives a reload, but is not listed anywhere until something happens in it."""
        self._journal.put(saved)
        self._untouched.append(saved.id)
        if len(self._untouched) > _UNTOUCHED_KEPT:
            oldest = self._journal.peek(self._untouched.popleft())
            if oldest and oldest.is_untouched:
                self._journal.forget(oldest.id)

    def keep(self, saved: Saved) -> Saved:
        """Returns the match as stored, which has a new id if another tab has played on in it."""
        if self._journal.would_overwrite(saved):
            saved = replace(saved, id=os.urandom(8).hex())
            self._shell.toast("Another tab has played on in this match, so this tab goes on in a copy. Both are kept.")
        saved = replace(saved, updated=max(now(), saved.updated + 1))
        self._journal.put(saved)
        if not self._unfiled or saved.is_finished:
            self._shell.spawn(self._file_soon(0 if saved.is_finished else _FILING_DELAY_SECONDS), redraw=False)
        self._unfiled[saved.id] = saved
        return saved

    async def add(self, saved: Saved) -> Saved:
        """Keep a match that came from outside. Returns the library's own copy if it has one already."""
        try:
            library = await _library()
            twin = await library.add(saved)
            return saved if twin is None else await self.find(twin)
        except BarpointError as error:
            self._warn(error)
            self.begin(saved)
            return saved

    async def find(self, match_id: str) -> Saved:
        saved: Saved | None = self._journal.get(match_id) or await (await _library()).get(match_id)
        if saved is None:
            raise BarpointError("That match is not stored in this browser. To send one to someone, use Share.")
        return saved

    async def flush(self) -> None:
        """Bring the library up to date with the journal, whichever tab wrote it."""
        self._unfiled.clear()
        await self._file(self._journal.ids())

    async def _file_soon(self, delay: float) -> None:
        await asyncio.sleep(delay)
        try:
            library = await _library()
            while self._unfiled:
                saved = self._unfiled.pop(next(iter(self._unfiled)))
                if not self._journal.would_overwrite(saved):
                    await library.put(saved)
            if not delay:
                await self._file(set(self._journal.ids()) - set(self._journal.unfinished()))
        except BarpointError as error:
            self._unfiled.clear()
            self._warn(error)

    async def _file(self, ids: Iterable[str]) -> None:
        """A match leaves the journal only once the library has it."""
        library = await _library()
        for match_id in ids:
            with suppress(NewerVersionError):
                saved = self._journal.peek(match_id)
                if saved and not saved.is_untouched:
                    await library.put(saved)
                is_fresh = saved and saved.is_untouched and now() - saved.created < _UNTOUCHED_KEPT_MS
                if not is_fresh and match_id not in self._journal.unfinished():
                    self._journal.forget(match_id)

    def _warn(self, error: BarpointError) -> None:
        if not self._has_warned:
            self._has_warned = True
            self._shell.toast(str(error))
