"""Links and IDs for what is on the board."""

from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

from barpoint.browser import sharing
from barpoint.browser.screen import Screen
from barpoint.errors import BarpointError
from barpoint.formats.errors import FormatError
from barpoint.formats.gnubg_id import make_gnubg_id
from barpoint.formats.link import make_link
from barpoint.formats.xgid import make_xgid
from barpoint.rules.state import Phase
from barpoint.view.forms import field
from barpoint.view.markup import button, h, join
from barpoint.view.stage import Page


class ShareDialog(Screen):
    _texts: dict[str, str]
    _note = ""

    async def open(self, argument: str) -> None:
        stage, match = self.shell.painter.stage, self.shell.screen.shared_match()
        if stage is None:
            raise BarpointError("There is no position to share.")
        self._texts = {}
        is_open = stage.state.phase is not Phase.OVER
        xgid = make_xgid(stage.state, stage.seating.bottom)
        if is_open:
            self._texts["Link to this position"] = sharing.address(f"xgid={xgid.removeprefix('XGID=')}")
        if match:
            whole = "game" if match.settings.length == 1 else "match"
            try:
                self._texts[f"Link to the whole {whole}"] = sharing.address(f"match={make_link(match)}")
            except FormatError as error:
                self._note = str(error)
        if is_open:
            self._texts["XGID"] = xgid
            with suppress(FormatError):
                self._texts["GNUbg ID"] = make_gnubg_id(stage.state)

    def view(self) -> Page:
        rows = (
            h(
                "div.copy",
                field(label, "text", text, readonly=True),
                button("Copy", "copy", label, "primary" if "://" in text else "", aria_label=f"Copy {label}"),
            )
            for label, text in self._texts.items()
        )
        return Page(
            "Share",
            join(
                rows,
                h("div.row", button("Export a file or a picture…", "dialog", "export")),
                h("p.note", self._note, role="status"),
            ),
        )

    def do_copy(self, label: str) -> Coroutine[Any, Any, None]:
        return self._report(label, sharing.copy(self._texts[label]))

    async def _report(self, label: str, copying: Coroutine[Any, Any, bool]) -> None:
        refused = "This browser would not copy it. Select the text and copy it yourself."
        self._note = f"{label}: copied." if await copying else refused
