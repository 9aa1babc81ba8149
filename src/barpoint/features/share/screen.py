"""Links and IDs for what is on the board."""

from collections.abc import Coroutine
from contextlib import suppress
from dataclasses import replace
from typing import Any

from barpoint.browser import sharing
from barpoint.browser.screen import Screen
from barpoint.errors import BarpointError
from barpoint.formats.errors import FormatError
from barpoint.formats.fields import MAX_NAME_CHARS
from barpoint.formats.ids.gnubg import make_gnubg_id
from barpoint.formats.ids.xgid import make_xgid
from barpoint.formats.links.match import make_link
from barpoint.rules.state import Phase
from barpoint.text import t
from barpoint.ui.forms import field
from barpoint.ui.markup import button, h, join
from barpoint.ui.seating import YOU, names_to_send
from barpoint.ui.views import BoardView, Page

_LABELS = {
    "position": t("Link to this position"),
    "game": t("Link to the whole game"),
    "match": t("Link to the whole match"),
    "xgid": t("XGID"),
    "gnubg": t("GNUbg ID"),
}


class ShareDialog(Screen):
    _stage: BoardView
    _texts: dict[str, str]
    _note = ""

    async def open(self, argument: str) -> None:
        if self.shell.painter.stage is None:
            raise BarpointError(t("There is no position to share."))
        self._stage, self._match = self.shell.painter.stage, self.shell.screen.shared_match()
        self._asks_name = self._match is not None and any(name is YOU for name in self._stage.seating.names)
        self._write()

    def view(self) -> Page:
        rows = (
            h(
                "div.copy",
                field(_LABELS[key], "text", text, readonly=True, dir="ltr"),
                button(
                    t("Copy"),
                    "copy",
                    key,
                    "primary" if "://" in text else "",
                    aria_label=t("Copy {what}", what=_LABELS[key]),
                ),
            )
            for key, text in self._texts.items()
        )
        name = field(t("Your name"), "name", self.shell.preferences.name, maxlength=MAX_NAME_CHARS, data_change="name")
        export = h("div.row", button(t("Export a file or a picture…"), "dialog", "export"))
        return Page(t("Share"), join(self._asks_name and name, rows, export, h("p.note", self._note, role="status")))

    def change_name(self, _: str, name: str) -> None:
        self.shell.set_preferences({"name": name})
        self._write()

    def do_copy(self, key: str) -> Coroutine[Any, Any, None]:
        return self._report(key, sharing.copy(self._texts[key]))

    def _write(self) -> None:
        state, seating, self._texts = self._stage.state, self._stage.seating, {}
        is_open, xgid = state.phase is not Phase.OVER, make_xgid(state, seating.bottom)
        if is_open:
            # An XGID cannot say that nobody is on roll yet.
            opening = "&opening" * (state.phase is Phase.OPENING)
            self._texts["position"] = sharing.address(f"xgid={xgid.removeprefix('XGID=')}{opening}")
        if self._match:
            match = replace(self._match, players=names_to_send(seating, self.shell.preferences))
            try:
                self._texts["game" if match.settings.length == 1 else "match"] = sharing.address(
                    f"match={make_link(match)}"
                )
            except FormatError as error:
                self._note = error.message
        if is_open:
            self._texts["xgid"] = xgid
            with suppress(FormatError):
                self._texts["gnubg"] = make_gnubg_id(state)

    async def _report(self, key: str, copying: Coroutine[Any, Any, bool]) -> None:
        self._note = t("{what}: copied.", what=_LABELS[key]) if await copying else sharing.NOT_COPIED
