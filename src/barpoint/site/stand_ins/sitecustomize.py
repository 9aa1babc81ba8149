"""Python runs this in the page before Pyodide's own imports, and it makes them quicker."""

import dataclasses
import gc
import zipimport
from operator import attrgetter
from typing import Any

# Imports make many objects and little garbage. static/python.js switches collection on again once the game has started.
gc.disable()


def _get_filename(self: zipimport.zipimporter, fullname: str) -> str:
    ending = "/__init__.pyc" if self.is_package(fullname) else ".pyc"
    return f"{self.archive}/{self.prefix}{fullname.rpartition('.')[2]}{ending}"


# The original inflates and unmarshals the whole module to learn its file's name, so each import did that twice.
zipimport.zipimporter.get_filename = _get_filename  # type: ignore[method-assign]

_dataclass = dataclasses.dataclass


def _repr(self: Any) -> str:
    values = (f"{field.name}={getattr(self, field.name)!r}" for field in dataclasses.fields(self) if field.repr)
    return f"{type(self).__qualname__}({', '.join(values)})"


def _quick_dataclass(cls: Any = None, /, *, frozen: bool = False, eq: bool = True, **options: Any) -> Any:
    """Compiling methods is most of a dataclass's cost, so only `__init__` is compiled.

    A frozen one has no guard either. The type checker and the tests see that it is never changed.
    """
    if cls is None:
        return lambda cls: _quick_dataclass(cls, frozen=frozen, eq=eq, **options)
    cls.__doc__ = cls.__name__  # Or `dataclass` makes one up from the signature.
    cls = _dataclass(cls, **options | {"eq": False, "repr": False})
    values = attrgetter("__class__", *(field.name for field in dataclasses.fields(cls) if field.compare))
    methods: dict[str, object] = {"__repr__": _repr}
    if eq:
        methods["__eq__"] = lambda one, other: type(one) is type(other) and values(one) == values(other)
        methods["__hash__"] = (lambda one: hash(values(one))) if frozen else None
    for name in methods.keys() - vars(cls).keys():
        setattr(cls, name, methods[name])
    return cls


dataclasses.dataclass = _quick_dataclass
