"""Keeps matches: at once in the journal, and soon after in the library."""

import os
from dataclasses import replace
from typing import TYPE_CHECKING

from barpoint.app.saved import Saved
from barpoint.browser.dom import now
from barpoint.errors import BarpointError

if TYPE_CHECKING:
    from barpoint.browser.shell import Shell


class Store:
    def __init__(self, shell: "Shell") -> None:
        self._shell, self._journal = shell, shell.journal

    def begin(self, saved: Saved) -> None:
        """A new match survives a reload, but is not listed anywhere until something happens in it."""
        self._journal.put(saved)

    def keep(self, saved: Saved) -> Saved:
        """Returns the match as stored, which has a new id if another tab has played on in it."""
        if self._journal.would_overwrite(saved):
            saved = replace(saved, id=os.urandom(8).hex())
            self._shell.toast("Another tab has played on in this match, so this tab goes on in a copy. Both are kept.")
        saved = replace(saved, updated=max(now(), saved.updated + 1))
        self._journal.put(saved)
        return saved

    async def find(self, match_id: str) -> Saved:
        saved = self._journal.get(match_id)
        if saved is None:
            raise BarpointError("That match is not stored in this browser. To send one to someone, use Share.")
        return saved
