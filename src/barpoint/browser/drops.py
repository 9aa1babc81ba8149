"""What is dropped or pasted anywhere on the page: files and matches are imported, positions and links offered."""

from collections.abc import Callable
from typing import Any

from pyscript import document

from barpoint.browser.bundles import late
from barpoint.browser.dom import Event, listen
from barpoint.browser.shell import Shell
from barpoint.formats.links.addresses import route_in, split_route
from barpoint.formats.pastes import holds_a_match, holds_an_id

_FIELDS = "input:not([type=checkbox], [type=radio], [type=range], [type=file]), textarea"


class Drops:
    def __init__(self, shell: Shell, importer: Callable[[], Callable[[Shell, list[Any]], None]]) -> None:
        self._shell, self._importer, self._depth = shell, importer, 0
        for kind in ("dragenter", "dragover", "dragleave", "drop"):
            listen(document, kind, shell.guarded(self._drag))
        listen(document, "paste", shell.guarded(self._paste))

    def _drag(self, event: Event) -> None:
        if not (event.dataTransfer and event.dataTransfer.types.includes("Files")):  # not for players
            return
        event.preventDefault()
        # Every element that the pointer crosses is entered and left.
        change = {"dragenter": 1, "dragleave": -1, "drop": -self._depth}.get(event.type, 0)
        self._depth = max(self._depth + change, 0)
        document.documentElement.toggleAttribute("data-dropping", self._depth > 0)
        if event.type == "drop":
            self._import(_files_and_folders(event.dataTransfer))

    def _paste(self, event: Event) -> None:
        if document.activeElement.closest(_FIELDS):
            return
        text, shell = event.clipboardData.getData("text/plain"), self._shell
        route = route_in(text)
        if holds_a_match(text):
            self._import([text])
        elif holds_an_id(text) or (route and shell.routes.is_screen(split_route(route)[0])):
            shell.go(f"open={text}")
        else:
            self._import(_files_and_folders(event.clipboardData))
        event.preventDefault()

    def _import(self, sources: list[Any]) -> None:
        async def begin() -> None:
            (await late(self._importer))(self._shell, sources)

        if sources:
            self._shell.spawn(begin())


def _files_and_folders(transfer: Any) -> list[Any]:
    """A folder can be had only during the event, and a file that a script made has no entry."""
    found = []
    for item in transfer.items:
        entry = item.webkitGetAsEntry()
        found.append(entry if entry and entry.isDirectory else item.getAsFile())
    return [each for each in found if each] or list(transfer.files)
