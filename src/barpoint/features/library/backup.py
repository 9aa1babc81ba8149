"""Saving a backup. Restoring one is an import."""

import time
from typing import Any

from barpoint.browser.dom import now
from barpoint.browser.indexed_db import is_persistent
from barpoint.browser.screen import Screen
from barpoint.browser.transfer import blob_of, download
from barpoint.features.library.backup_view import backup_page, storage_safety
from barpoint.storage.backup import backup_lines
from barpoint.storage.object_stores import MATCHES, SET_ASIDE
from barpoint.text import t
from barpoint.ui.file_names import file_name
from barpoint.ui.views import Page


class BackupDialog(Screen):
    _matches = _damaged = 0
    _is_persistent = _was_refused = _is_busy = False
    _note = ""

    async def open(self, argument: str) -> None:
        await self.shell.store.flush()
        database = (await self.shell.store.library()).database
        self._matches, self._damaged = await database.count(MATCHES), await database.count(SET_ASIDE)
        self._is_persistent = await is_persistent()

    def view(self) -> Page:
        safety = storage_safety(self._is_persistent, self._was_refused)
        return Page(t("Backup"), backup_page(self._matches, self._damaged, self._note, self._is_busy, safety))

    async def do_save(self, _: str) -> None:
        self._note, self._is_busy = t("Gathering everything…"), True
        self.shell.render()
        try:
            file, matches = await self._gather()
        finally:
            self._note, self._is_busy = "", False
        name = file_name("barpoint-backup", time.strftime("%Y-%m-%d"), extension="jsonl")
        download(name, file)
        self._note = t(
            "Saved {file}, with {count} match.", "Saved {file}, with {count} matches.", file=name, count=matches
        )

    async def do_persist(self, _: str) -> None:
        self._is_persistent = await is_persistent(asks=True)
        self._was_refused = not self._is_persistent

    async def _gather(self) -> tuple[Any, int]:
        """The file, and how many matches it holds."""
        parts = [blob_of([lines]) async for lines in backup_lines(self.shell.store, now())]
        return blob_of(parts, "application/octet-stream"), self._matches
