"""Loads the parts of Barpoint that the first game does not need.

An import inside a function is a late one, and `late` runs such a function. `site/bundling.py` declares the bundles, and
leaves an index of them in the first one.
"""

import asyncio
import functools
import importlib
import json
import sys
import zipimport
from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any, TypeVar

from pyodide.ffi import JsException
from pyscript import document, window

from barpoint.browser.language import fetch_other_words
from barpoint.errors import DownloadError, OutdatedError
from barpoint.text import t

FIRST_BUNDLE = "/lib/game.zip"
NOT_DOWNLOADED = t("Part of Barpoint did not download. Check your connection and try again.")
_T = TypeVar("_T")


class _NotHereYetError(ImportError):
    """A late import whose bundles have not all been fetched."""


class _LateModules:
    """Finds modules by name, because one package's modules may lie in several bundles."""

    def __init__(self) -> None:
        self.archives: dict[str, str] = {}

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if not _installed.issuperset(_index()["needs"].get(name, ())):
            raise _NotHereYetError(name=name)
        if name not in self.archives:
            return None
        return zipimport.zipimporter("/".join([self.archives[name], *name.split(".")[:-1]])).find_spec(name)


_late = _LateModules()
_downloads: dict[str, asyncio.Future[None]] = {}
_asked: set[str] = set()
_installed: set[str] = set()
sys.meta_path.insert(0, _late)  # Python's own finder would import from a late package's zip without asking.


async def late(importer: Callable[[], _T]) -> _T:
    """Call a function that begins with imports, fetching what they need first. Raises DownloadError if that fails."""
    while True:
        try:
            return importer()
        except _NotHereYetError as error:
            await _fetch_all(_index()["needs"][error.name])


async def require(name: str) -> Any:
    """Any module by its name, for tests and benchmarks that drive the page's Python. It fetches every bundle."""
    await _fetch_all(list(_index()["bundles"]))
    return importlib.import_module(name)


async def _fetch_all(needed: Sequence[str]) -> None:
    for bundle in needed:
        if bundle not in _downloads:
            _downloads[bundle] = asyncio.ensure_future(_install(bundle))
    # Shielded, because other callers may be waiting for the same download when this one is cancelled.
    waits = [asyncio.shield(_downloads[bundle]) for bundle in needed if not _downloads[bundle].done()]
    for outcome in await asyncio.gather(*waits, return_exceptions=True) if waits else ():
        if outcome:
            raise outcome


def asset_url(name: str) -> str:
    """The address of a file of `static/`, such as "engine/worker.js". Files in one folder keep their names."""
    return _address(_index()["static"][name])


async def read_asset(name: str) -> str:
    return (await _fetch(asset_url(name))).decode()


@functools.cache
def _index() -> Any:
    return json.loads(zipimport.zipimporter(FIRST_BUNDLE).get_data("bundles.json"))


def _address(path: str) -> str:
    return str(window.URL.new(path, document.baseURI).href)


async def _install(name: str) -> None:
    bundle, words = _index()["bundles"][name], fetch_other_words()
    try:
        content = await _fetch(_address(bundle["path"]), bundle["size"])
        if not await words:  # A screen drawn without them would stay in English.
            raise DownloadError(NOT_DOWNLOADED)
    except DownloadError:
        del _downloads[name]
        raise
    archive = f"/lib/late-{name}.zip"
    with open(archive, "wb") as file:
        file.write(content)
    _late.archives.update(dict.fromkeys(bundle["modules"], archive))
    _installed.add(name)


async def _fetch(address: str, size: int | None = None) -> bytes:
    # A copy that came damaged may be in the browser's cache, so the next try goes past it.
    options = window.Object.new()
    options.cache = "reload" if address in _asked else "default"
    _asked.add(address)
    try:
        response = await window.fetch(address, options)
        content: bytes = (await response.arrayBuffer()).to_bytes()
    except JsException as error:
        raise DownloadError(NOT_DOWNLOADED) from error
    if response.status == 404:
        raise OutdatedError(t("Barpoint has been updated since this page opened. Your game is saved."))
    if not response.ok or size not in (None, len(content)):
        raise DownloadError(NOT_DOWNLOADED)
    return content
