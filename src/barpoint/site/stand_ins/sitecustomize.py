"""Python runs this in the page before Pyodide's own imports, and it makes them quicker."""

import dataclasses
import gc
import zipimport
from typing import Any

# Imports make many objects and little garbage. static/python.js switches collection on again once the game has started.
gc.disable()


def _get_filename(self: zipimport.zipimporter, fullname: str) -> str:
    ending = "/__init__.pyc" if self.is_package(fullname) else ".pyc"
    return f"{self.archive}/{self.prefix}{fullname.rpartition('.')[2]}{ending}"


# The original inflates and unmarshals the whole module to learn its file's name, so each import did that twice.
zipimport.zipimporter.get_filename = _get_filename  # type: ignore[method-assign]

_dataclass = dataclasses.dataclass


def _unguarded_dataclass(cls: Any = None, /, *, frozen: bool = False, **options: Any) -> Any:
    """The type checker and the tests keep frozen objects unchanged. A guard here too only slows each one's making."""
    return _dataclass(cls, unsafe_hash=frozen and options.get("eq", True), **options)


dataclasses.dataclass = _unguarded_dataclass
