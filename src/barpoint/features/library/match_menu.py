"""What can be done with one match of the library."""

from collections.abc import Coroutine
from dataclasses import replace
from typing import Any

from barpoint.browser import sharing
from barpoint.browser.dom import focus
from barpoint.browser.screen import Screen
from barpoint.browser.shell import Shell
from barpoint.features.library.menu_view import deletion_warning, match_menu
from barpoint.features.library.rows import Row
from barpoint.features.library.titles import versus
from barpoint.formats.links.match import make_link
from barpoint.formats.notes import notes_of
from barpoint.storage.match_record import Kind, MatchRecord
from barpoint.storage.summary import summary_of
from barpoint.text import t
from barpoint.ui.seating import names_to_send, seating_of
from barpoint.ui.views import Page

_SHARED = {
    "copied": t("The link is copied."),
    "failed": t("This browser would not copy it. Open the replay, and use Share."),
}
_CUT_SHORT = t("The record has a turn that does not fit. Replay, review and export stop there.")


class MatchDialog(Screen):
    def __init__(self, shell: Shell, saved: MatchRecord) -> None:
        super().__init__(shell)
        self._saved, self._note, self._is_warning = saved, "", False
        seating = seating_of(saved, shell.preferences)
        self._row = Row(summary_of(saved), shell.preferences)
        first, second = self._row.seats
        self._title = versus((seating.names[first], seating.names[second]))
        self._match = replace(saved.match, players=names_to_send(seating, shell.preferences))

    def view(self) -> Page:
        if self._is_warning:
            return Page(t("Delete this game?"), deletion_warning())
        notes = [*notes_of(self._saved.match), *[_CUT_SHORT] * bool(self._saved.later)]
        return Page(self._title, match_menu(self._row, notes, self._note))

    def do_share(self, _: str) -> Coroutine[Any, Any, None]:
        address = sharing.address(f"match={make_link(self._match)}")
        return self._report(sharing.share(t("Backgammon: {match}", match=self._title), address))

    async def _report(self, outcome: Coroutine[Any, Any, str]) -> None:
        self._note = _SHARED.get(await outcome, "")

    def do_export(self, extension: str) -> None:
        self.shell.go(f"export={self._saved.id}")

    def do_delete(self, _: str) -> None:
        if self._saved.kind is Kind.FRIEND and not self._saved.is_finished and not self._is_warning:
            self._is_warning = True
            return
        self.shell.close_dialog()
        self.shell.spawn(self._delete())

    async def _delete(self) -> None:
        shell = self.shell
        undelete = await shell.store.delete(self._saved.id)

        async def undo() -> None:
            await undelete()
            shell.say(t("{match} is back in the library.", match=self._title))

        shell.toast(t("Deleted {match}.", match=self._title), t("Undo"), undo)
        # The row that had the focus is gone, and the keyboard could not reach Undo in time.
        focus("#toast button")
