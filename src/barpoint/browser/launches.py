"""Files that the system hands to the installed app: opened with it, or sent to it from a share sheet."""

from typing import Any
from urllib.parse import unquote

from pyodide.ffi import create_proxy, to_js
from pyscript import document, window

from barpoint.runtime.services import Services
from barpoint.text import t


async def take_launches(services: Services) -> None:
    async def opened(launch: Any) -> None:
        _drop([await handle.getFile() for handle in launch.files])

    if hasattr(window, "launchQueue"):
        window.launchQueue.setConsumer(create_proxy(lambda launch: services.spawn(opened(launch))))
    # Any site can post to the address that takes shared files, so the player is asked.
    if files := await _shared_files():
        many = t("{count} file was sent to Barpoint.", "{count} files were sent to Barpoint.", count=len(files))
        words = many if files[1:] else t("“{name}” was sent to Barpoint.", name=files[0].name)
        services.toast(words, t("Open"), lambda: _drop(files))


async def _shared_files() -> list[Any]:
    """`static/sw.js` leaves them in this cache."""
    name = f"barpoint shared {window.URL.new('./', document.baseURI).href}"  # not for players
    cache, files = await window.caches.open(name), []
    for request in await cache.keys():
        content = await (await cache.match(request)).blob()
        files.append(window.File.new(to_js([content]), unquote(request.url.rpartition("/")[2])))
    await window.caches.delete(name)
    return files


def _drop(files: list[Any]) -> None:
    """They go the way of any file that is dropped on the page."""
    options = window.Object.new()
    options.dataTransfer = transfer = window.DataTransfer.new()
    for file in files:
        transfer.items.add(file)
    document.dispatchEvent(window.DragEvent.new("drop", options))
