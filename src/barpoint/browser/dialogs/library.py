"""The library's dialogs: what to do with one match, and backups."""

import time
from collections.abc import Coroutine
from typing import TYPE_CHECKING, Any

from pyscript import document

from barpoint.app.importing import file_name
from barpoint.app.saved import Saved
from barpoint.app.summary import summary_of
from barpoint.browser import backups, library, sharing
from barpoint.browser.database import SET_ASIDE
from barpoint.browser.dialogs.export import export_match
from barpoint.browser.dialogs.importing import import_all
from barpoint.browser.screen import Screen
from barpoint.browser.transfer import download
from barpoint.formats.link import make_link
from barpoint.view.importing import number_of
from barpoint.view.library import backup_page, match_menu
from barpoint.view.seating import seating_for
from barpoint.view.stage import Page

if TYPE_CHECKING:
    from barpoint.browser.shell import Shell

_SHARED = {"copied": "The link is copied.", "failed": "This browser would not copy it. Open the replay, and use Share."}


class MatchDialog(Screen):
    def __init__(self, shell: "Shell", saved: Saved) -> None:
        super().__init__(shell)
        self._saved, self._note = saved, ""
        self._names = seating_for(saved.match.players, saved.me, shell.preferences).names
        self._title = " v ".join(self._names)

    def view(self) -> Page:
        notes = dict(self._saved.match.details).get("notes", "")
        return Page(self._title, match_menu(summary_of(self._saved), notes, self._note))

    def do_share(self, _: str) -> Coroutine[Any, Any, None]:
        address = sharing.address(f"match={make_link(self._saved.match)}")
        return self._report(sharing.share(f"Backgammon: {self._title}", address))

    async def _report(self, outcome: Coroutine[Any, Any, str]) -> None:
        self._note = _SHARED.get(await outcome, "")

    def do_export(self, extension: str) -> None:
        self._note = export_match(self._saved.match, self._names, extension)

    def do_delete(self, _: str) -> None:
        self.shell.close_dialog()
        self.shell.spawn(self._delete())

    async def _delete(self) -> None:
        shell = self.shell

        async def undo() -> None:
            await library.undelete(removed)
            shell.say(f"{self._title} is back in the library.")
            shell.screen.wake()

        await backups.catch_up(shell)
        removed = await library.delete(self._saved.id)
        shell.journal.forget(self._saved.id)
        shell.screen.wake()
        shell.toast(f"Deleted {self._title}.", "Undo", undo)
        # The row that had the focus is gone, and the keyboard could not reach Undo in time.
        document.querySelector("#toast button").focus()


class BackupDialog(Screen):
    _matches = _damaged = 0
    _is_persistent = _was_refused = _is_busy = False
    _note = ""

    async def open(self, argument: str) -> None:
        await backups.catch_up(self.shell)
        self._matches, self._damaged = await library.count(), await library.count(SET_ASIDE)
        self._is_persistent = await library.is_persistent()

    def view(self) -> Page:
        storage = self._is_persistent, self._was_refused
        return Page("Backup", backup_page(self._matches, self._damaged, *storage, self._note, self._is_busy))

    async def do_save(self, _: str) -> None:
        self._note, self._is_busy = "Gathering everything…", True
        self.shell.render()
        try:
            file, matches = await backups.make_backup(self.shell)
        finally:
            self._note, self._is_busy = "", False
        name = file_name("barpoint-backup", time.strftime("%Y-%m-%d"), extension="jsonl")
        download(name, file)
        self._note = f"Saved {name}, with {number_of(matches, 'match')}."

    def change_files(self, _: str, files: list[Any]) -> None:
        if files:
            import_all(self.shell, files)

    async def do_persist(self, _: str) -> None:
        self._is_persistent = await library.ask_to_persist()
        self._was_refused = not self._is_persistent
