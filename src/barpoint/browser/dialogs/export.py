"""Saving what is on the board: the match as a file, or the position as a picture."""

from dataclasses import replace

from barpoint.app.importing import file_name
from barpoint.browser import pictures
from barpoint.browser.screen import Screen
from barpoint.browser.transfer import blob_of, download, download_text
from barpoint.errors import BarpointError
from barpoint.formats.mat_writer import make_mat
from barpoint.formats.sgf_writer import make_sgf
from barpoint.rules.match import Match
from barpoint.view import exporting
from barpoint.view.stage import Page, Stage

_WRITERS = {"mat": make_mat, "sgf": make_sgf}


def export_match(match: Match, names: tuple[str, str], extension: str) -> str:
    """Saves it under the names on show, and returns what to tell the player."""
    name = file_name(names[0], "v", names[1], dict(match.details).get("date", ""), extension=extension)
    download_text(name, _WRITERS[extension](replace(match, players=names)))
    return f"Saved {name}."


class ExportDialog(Screen):
    _stage: Stage
    _note = ""

    async def open(self, argument: str) -> None:
        if self.shell.painter.stage is None:
            raise BarpointError("There is no position to export. Open a match from the library first.")
        self._stage, self._match = self.shell.painter.stage, self.shell.screen.shared_match()
        self._diagram = exporting.diagram(self._stage, self.shell.preferences.direction == "left")

    def view(self) -> Page:
        return Page("Export", exporting.choices(self._diagram, self._match is not None, self._note))

    def do_match(self, extension: str) -> None:
        if self._match:
            self._note = export_match(self._match, self._stage.seating.names, extension)

    async def do_picture(self, extension: str) -> None:
        name, shapes = file_name("position", extension=extension), pictures.shapes_of(self._diagram)
        if extension == "png":
            download(name, await pictures.png_of(shapes))
        else:
            download(name, blob_of([str(exporting.standalone(shapes, self._stage))], "image/svg+xml"))
        self._note = f"Saved {name}."
