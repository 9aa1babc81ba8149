"""Every module that the page could import, and which of them import which."""

import functools
import importlib.util
import zipfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from barpoint.errors import BarpointError
from barpoint.site.compiler import Compiled, Compiler

APP, STDLIB = "barpoint", "stdlib"
LIBRARIES = ("charset_normalizer", "segno", "striprtf")
HOST_ONLY = ("barpoint.cli", "barpoint.site", "barpoint.storage.memory", "barpoint.assets", "barpoint.engine.local")

# The standard library names these for other systems, for its own command lines, in case a C module is missing,
# or as options that it does without. They ship only if Barpoint imports them itself.
NOT_FOLLOWED = (
    *("_py_abc", "_pydatetime", "_pyio", "_pyrepl", "_threading_local", "argparse", "code", "ctypes", "doctest"),
    *("asyncio.windows_events", "asyncio.windows_utils", "concurrent.futures.interpreter", "ftplib", "getopt"),
    *("multiprocessing", "concurrent.futures.process", "pdb", "pydoc", "pyodide.console", "tarfile", "unittest"),
    *("difflib", "importlib.metadata", "importlib.readers", "ssl", "statistics"),
)

STAND_INS = {
    "pyodide/_package_loader.py": "package_loader.py",
    "pyscript/display.py": "display.py",
    "subprocess.py": "subprocess.py",
    "sitecustomize.py": "sitecustomize.py",
}


@dataclass(frozen=True)
class Source:
    origin: str
    path: str
    read: Callable[[], bytes]


def within(name: str, packages: Iterable[str]) -> bool:
    return any(name == package or name.startswith(f"{package}.") for package in packages)


class ModuleGraph:
    def __init__(self, root: Path, compiler: Compiler) -> None:
        self._compiler = compiler
        self._compiled: dict[str, Compiled] = {}
        self.sources = {
            source.path.removesuffix(".py").removesuffix("/__init__").replace("/", "."): source
            for source in _find_sources(root)
        }

    def origin(self, name: str) -> str:
        return self.sources[name].origin

    def compiled(self, name: str) -> Compiled:
        if name not in self._compiled:
            source = self.sources[name]
            optimize = 0 if source.origin == APP else 2  # Barpoint keeps its assertions.
            self._compiled[name] = self._compiler.compile(source.path, source.read(), optimize)
        return self._compiled[name]

    def eager(self, name: str) -> set[str]:
        """The modules that importing this one imports."""
        found = self._modules(name, [name, *self.compiled(name).eager]) - {name}
        for other in found:
            if within(other, HOST_ONLY):
                raise BarpointError(f"{name} runs in the page, so it cannot import {other} at the top of the file.")
        return found

    def deferred(self, name: str) -> set[str]:
        """The modules that this one's functions may import when they run."""
        return {other for other in self._modules(name, self.compiled(name).deferred) if not within(other, HOST_ONLY)}

    def _modules(self, importer: str, names: Iterable[str]) -> set[str]:
        """Those of the names that are modules with source, and their packages."""
        if self.origin(importer) == STDLIB:
            names = (name for name in names if not within(name, NOT_FOLLOWED) or within(importer, NOT_FOLLOWED))
        dotted = [name.split(".") for name in names]
        return {".".join(parts[: end + 1]) for parts in dotted for end in range(len(parts))} & self.sources.keys()


def closure(roots: Iterable[str], edges: Callable[[str], Iterable[str]]) -> set[str]:
    found = set(roots)
    waiting = sorted(found)
    while waiting:
        new = set(edges(waiting.pop())) - found
        found |= new
        waiting += sorted(new)
    return found


def _find_sources(root: Path) -> Iterator[Source]:
    stdlib = zipfile.ZipFile(root / "node_modules/pyodide/python_stdlib.zip")
    for path in stdlib.namelist():
        if path.endswith(".py"):
            yield Source(STDLIB, path, functools.partial(stdlib.read, path))
    folders = [root / "src" / APP, root / "node_modules/@pyscript/core/src/stdlib/pyscript"]
    for library in LIBRARIES:
        spec = importlib.util.find_spec(library)
        assert spec and spec.origin, f"{library} is a dependency of barpoint"
        folders.append(Path(spec.origin).parent)
    for folder in folders:
        for file in sorted(folder.rglob("*.py")):
            yield Source(folder.name, file.relative_to(folder.parent).as_posix(), file.read_bytes)
    for path, name in STAND_INS.items():  # Last, so that each takes the place of its original.
        origin = "pyscript" if path.startswith("pyscript/") else STDLIB
        yield Source(origin, path, (Path(__file__).parent / "stand_ins" / name).read_bytes)
