"""What is dropped, pasted or chosen anywhere on the page: matches are imported, and positions and links offered."""

from typing import Any

from pyscript import document

from barpoint.browser.dom import Event, listen
from barpoint.runtime.services import Services

_FIELDS = "input:not([type=checkbox], [type=radio], [type=range], [type=file]), textarea"


class Drops:
    """The rest is downloaded when it is first wanted, so this only takes what the event will not hold for long."""

    def __init__(self, app: Services) -> None:
        self._app, self._depth = app, 0
        for kind in ("dragenter", "dragover", "dragleave", "drop"):
            listen(document, kind, self._drag, app.warn)
        listen(document, "paste", self._paste, app.warn)
        listen(document, "change", self._choose, app.warn)

    def _drag(self, event: Event) -> None:
        if not (event.dataTransfer and event.dataTransfer.types.includes("Files")):  # not for players
            return
        event.preventDefault()
        # Every element that the pointer crosses is entered and left.
        change = {"dragenter": 1, "dragleave": -1, "drop": -self._depth}.get(event.type, 0)
        self._depth = max(self._depth + change, 0)
        document.documentElement.toggleAttribute("data-dropping", self._depth > 0)
        if event.type == "drop":
            self._take(_files_and_folders(event.dataTransfer))

    def _paste(self, event: Event) -> None:
        if not document.activeElement.closest(_FIELDS):
            event.preventDefault()
            self._take(_files_and_folders(event.clipboardData), event.clipboardData.getData("text/plain"))

    def _choose(self, event: Event) -> None:
        if event.target.matches("input[type=file]"):
            self._take(list(event.target.files))
            event.target.value = ""  # So that the same file can be chosen again once it is corrected.

    def _take(self, files: list[Any], text: str = "") -> None:
        def hand_over() -> None:
            from barpoint.browser.chosen_files import files_in
            from barpoint.screens.matches.importing.arrivals import receive

            receive(self._app, [files_in(each) for each in files], text)

        if files or text:
            self._app.spawn(self._app.device.late(hand_over))


def _files_and_folders(transfer: Any) -> list[Any]:
    """A folder can be had only during the event, and a file that a script made has no entry."""
    found = []
    for item in transfer.items:
        entry = item.webkitGetAsEntry()
        found.append(entry if entry and entry.isDirectory else item.getAsFile())
    return [each for each in found if each] or list(transfer.files)
