"""Loads the parts of Barpoint that the first game does not need.

The build works out from the import graph which bundles each module needs, and leaves the answer in the first bundle.
"""

import asyncio
import functools
import importlib
import json
import sys
import zipimport
from collections.abc import Sequence
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

from pyodide.ffi import JsException
from pyscript import document, window

from barpoint.errors import BarpointError

FIRST_BUNDLE = "/lib/game.zip"
_NOT_DOWNLOADED = "Part of Barpoint did not download. Check your connection and try again."


class DownloadError(BarpointError):
    """A part of the program could not be fetched. Asking again tries again."""


class _LateModules:
    """Finds modules by name, because one package's modules may lie in several bundles."""

    def __init__(self) -> None:
        self.archives: dict[str, str] = {}

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if name not in self.archives:
            return None
        return zipimport.zipimporter("/".join([self.archives[name], *name.split(".")[:-1]])).find_spec(name)


_late = _LateModules()
_downloads: dict[str, asyncio.Future[None]] = {}
_asked: set[str] = set()
sys.meta_path.append(_late)


async def require(name: str) -> Any:
    """Fetch all that a module needs, and return it. Raises `DownloadError` if something cannot be fetched."""
    needed = _index()["needs"].get(name, ())
    for bundle in needed:
        if bundle not in _downloads:
            _downloads[bundle] = asyncio.ensure_future(_install(bundle))
    # Shielded, because other callers may be waiting for the same download when this one is cancelled.
    waits = [asyncio.shield(_downloads[bundle]) for bundle in needed if not _downloads[bundle].done()]
    for outcome in await asyncio.gather(*waits, return_exceptions=True) if waits else ():
        if outcome:
            raise outcome
    return importlib.import_module(name)


def asset_url(name: str) -> str:
    """The address of a file of `static/`, such as "engine/worker.js". Files in one folder keep their names."""
    return _address(_index()["static"][name])


@functools.cache
def _index() -> Any:
    return json.loads(zipimport.zipimporter(FIRST_BUNDLE).get_data("bundles.json"))


def _address(path: str) -> str:
    return str(window.URL.new(path, document.baseURI).href)


async def _install(name: str) -> None:
    bundle = _index()["bundles"][name]
    try:
        content = await _fetch(_address(bundle["path"]), bundle["size"])
    except DownloadError:
        del _downloads[name]
        raise
    archive = f"/lib/late-{name}.zip"
    with open(archive, "wb") as file:
        file.write(content)
    _late.archives.update(dict.fromkeys(bundle["modules"], archive))


async def _fetch(address: str, size: int) -> bytes:
    # A copy that came damaged may be in the browser's cache, so the next try goes past it.
    options = window.Object.new()
    options.cache = "reload" if address in _asked else "default"
    _asked.add(address)
    try:
        response = await window.fetch(address, options)
        content: bytes = (await response.arrayBuffer()).to_bytes()
    except JsException as error:
        raise DownloadError(_NOT_DOWNLOADED) from error
    if response.status == 404:
        raise DownloadError("Barpoint has been updated since this page opened. Reload the page: your game is saved.")
    if not response.ok or len(content) != size:
        raise DownloadError(_NOT_DOWNLOADED)
    return content
