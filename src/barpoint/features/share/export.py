"""Saving what is on the board: the match as a file, or the position as a picture."""

from dataclasses import replace

from barpoint.browser import pictures
from barpoint.browser.screen import Screen
from barpoint.browser.transfer import blob_of, download, download_text
from barpoint.errors import BarpointError
from barpoint.formats.mat.writer import make_mat
from barpoint.formats.sgf.writer import make_sgf
from barpoint.rules.match import Match
from barpoint.text import t
from barpoint.ui import diagram
from barpoint.ui.file_names import file_name
from barpoint.ui.markup import Markup
from barpoint.ui.seating import names_to_send
from barpoint.ui.views import BoardView, Page

_WRITERS = {"mat": make_mat, "sgf": make_sgf}


def export_match(match: Match, extension: str) -> str:
    """Returns what to tell the player."""
    name = file_name(match.players[0], "v", match.players[1], dict(match.details).get("date", ""), extension=extension)
    download_text(name, _WRITERS[extension](match))
    return t("Saved {file}.", file=name)


class ExportDialog(Screen):
    _stage: BoardView
    _note = ""
    _look = diagram.Look()
    """Someone who exports a dozen diagrams chooses it once."""

    async def open(self, argument: str) -> None:
        if self.shell.painter.stage is None:
            raise BarpointError(t("There is no position to export. Open a match from the library first."))
        self._stage, self._match = self.shell.painter.stage, self.shell.screen.shared_match()

    @property
    def _diagram(self) -> Markup:
        return diagram.diagram(self._stage, self.shell.preferences.direction == "left", ExportDialog._look)

    def view(self) -> Page:
        offers = diagram.gives_an_answer(self._stage), self._match is not None
        return Page(t("Export"), diagram.choices(self._diagram, ExportDialog._look, *offers, self._note))

    def change_look(self, name: str, is_on: bool) -> None:
        ExportDialog._look = ExportDialog._look._replace(**{name: is_on})

    def do_match(self, extension: str) -> None:
        if self._match:
            self._note = export_match(
                replace(self._match, players=names_to_send(self._stage.seating, self.shell.preferences)), extension
            )

    async def do_picture(self, extension: str) -> None:
        name, shapes = file_name("position", extension=extension), pictures.shapes_of(self._diagram)
        if extension == "png":
            download(name, await pictures.png_of(shapes))
        else:
            file = diagram.standalone(shapes, diagram.as_drawn(self._stage, ExportDialog._look))
            download(name, blob_of([str(file)], "image/svg+xml"))
        self._note = t("Saved {file}.", file=name)
