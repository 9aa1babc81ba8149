"""Loads the parts of Barpoint that the first game does not need.

The build works out from the import graph which bundles each module needs, and leaves the answer in the first bundle.
"""

import asyncio
import functools
import importlib
import io
import json
import sys
import zipfile
import zipimport
from collections.abc import Sequence
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

from pyodide.ffi import JsException
from pyscript import document, window

from barpoint.errors import BarpointError

FIRST_BUNDLE = "/lib/game.zip"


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


async def _install(bundle: str) -> None:
    try:
        content = await _fetch(_address(_index()["bundles"][bundle]))
        paths = zipfile.ZipFile(io.BytesIO(content)).namelist()
    except (JsException, zipfile.BadZipFile, DownloadError) as error:
        del _downloads[bundle]
        if isinstance(error, DownloadError):
            raise
        raise DownloadError("Part of Barpoint did not download. Check your connection and try again.") from error
    archive = f"/lib/late-{bundle}.zip"
    with open(archive, "wb") as file:
        file.write(content)
    for path in paths:
        _late.archives[path.removesuffix(".pyc").removesuffix("/__init__").replace("/", ".")] = archive


async def _fetch(address: str) -> bytes:
    response = await window.fetch(address)
    if response.status == 404:
        raise DownloadError("Barpoint has been updated since this page opened. Reload the page: your game is saved.")
    if not response.ok:
        raise DownloadError(f"Part of Barpoint did not download (error {response.status}). Try again in a moment.")
    content: bytes = (await response.arrayBuffer()).to_bytes()
    return content
