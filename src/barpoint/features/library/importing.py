"""The import dialog."""

import time
from typing import Any

from barpoint.browser.dom import focus
from barpoint.browser.screen import Screen
from barpoint.browser.shell import Shell
from barpoint.features.library import import_view
from barpoint.features.library.importer import importer_of
from barpoint.formats.pastes import holds_a_match, holds_an_id
from barpoint.text import t
from barpoint.ui.views import Page

_REDRAW_SECONDS = 0.2
_FIRST_LISTED, _MORE_LISTED = 30, 100


def import_all(shell: Shell, sources: list[Any]) -> None:
    """Each source is a File, a dropped folder, or pasted text."""
    dialog = shell.dialog if isinstance(shell.dialog, ImportDialog) else ImportDialog(shell)
    dialog.take(sources)
    if dialog is not shell.dialog:
        shell.show_dialog(dialog)


class ImportDialog(Screen):
    """`import`, or `import=<the text of a match>`. It shows an import that is under way, or that ended unseen."""

    _listed = _FIRST_LISTED
    _is_pasting = False
    _drawn = 0.0

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._importer = importer = importer_of(shell)
        if not (importer.is_busy or importer.is_unseen):
            importer.clear()
        importer.watcher, importer.is_unseen = self._show_progress, False

    async def open(self, argument: str) -> None:
        self.take([argument] if argument else [])

    def close(self) -> None:
        if self._importer.watcher == self._show_progress:
            self._importer.watcher = None

    def view(self) -> Page:
        intake = self._importer.intake
        if self._importer.is_busy:
            return Page(t("Import"), import_view.progress(intake))
        return Page(t("Import"), import_view.form(intake, self._listed, self._is_pasting))

    def take(self, sources: list[Any]) -> None:
        if sources:
            self._listed, self._is_pasting = _FIRST_LISTED, False
            self._importer.take(sources)

    def change_files(self, _: str, files: list[Any]) -> None:
        self.take(files)

    def submit_pasted(self, fields: dict[str, str]) -> None:
        if holds_an_id(text := fields["text"]) and not holds_a_match(text):
            self.shell.go(f"open={text}")
        else:
            self.take([text])

    def submit_encoding(self, fields: dict[str, str]) -> None:
        self._importer.read_again(fields["guess"], fields["encoding"])

    def do_paste(self, _: str) -> None:
        self._is_pasting = True
        self.shell.render()
        focus("#sheet textarea")

    def do_list_more(self, _: str) -> None:
        self._listed += _MORE_LISTED

    def do_stop(self, _: str) -> None:
        self._importer.intake.was_stopped = True

    def _show_progress(self) -> None:
        if self.shell.dialog is self and time.monotonic() - self._drawn > _REDRAW_SECONDS:
            self._drawn = time.monotonic()
            self.shell.painter.paint_dialog(self.view())
