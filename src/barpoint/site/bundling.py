"""Divides the page's Python into zips of bytecode: two that start the game, and others that load when asked for."""

import functools
import io
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass

from barpoint.site.graph import APP, HOST_ONLY, STDLIB, ModuleGraph, closure, within

ENTRY = "barpoint.page.main"
READER_ENTRY = "barpoint.jobs.imports.worker"

# The start screen and the computer's first move wait for these, so each holds only what its modules import.
URGENT_BUNDLES = {
    "library": ("barpoint.storage.library", "barpoint.browser.indexed_db"),
    "engine": ("barpoint.jobs.computer", "barpoint.browser.engine_worker"),
}
# The other late bundles, each with the packages and modules that it holds. The first that names a module has it.
BUNDLES = {
    "qr": ("barpoint.ui.qr",),
    "files": (
        *("barpoint.formats.mat", "barpoint.formats.sgf", "barpoint.formats.transcript", "barpoint.jobs.imports"),
        *("barpoint.screens.matches.importing", "barpoint.screens.matches.export", "barpoint.browser.file_worker"),
    ),
    "friends": (
        *("barpoint.friend", "barpoint.screens.play.friend", "barpoint.components.friend_games"),
        *("barpoint.jobs.connections", "barpoint.browser.relays", "barpoint.session.friend"),
    ),
    **{place: (f"barpoint.screens.{place}",) for place in ("play", "learn", "train", "analyse", "matches")},
    "coach": ("barpoint.coach", "barpoint.components", "barpoint.engine"),
    "common": ("barpoint",),
}
# A library goes in the bundle that uses it, or here if several do.
SHARED_LIBRARIES = "libraries"

# The codecs that a module makes Python import with no import statement.
_CODE_PAGES = (*(f"encodings.cp{page}" for page in (874, 932, 949, 950, *range(1250, 1259))), "encodings.gbk")
HIDDEN_IMPORTS = {
    "barpoint.formats.decoding": (
        *_CODE_PAGES,
        *(f"encodings.utf_{bits}{order}" for bits in (16, 32) for order in ("", "_be", "_le")),
    ),
    "barpoint.formats.comments": ("encodings.utf_16_le",),
    "barpoint.screens.matches.importing.dialog": _CODE_PAGES,
}

# What Python and Pyodide import from C or JavaScript as they start, or to report an error.
RUNTIME_IMPORTS = (
    *("encodings.ascii", "encodings.cp437", "encodings.latin_1", "encodings.utf_8", "encodings.utf_8_sig"),
    *("encodings.unicode_escape", "importlib.util", "json", "linecache", "site", "traceback", "warnings"),
    "sitecustomize",
    *("_ast_unparse", "_pyodide._future_helper", "_pyodide.docstring", "_pyodide.jsbind"),
    *("pyodide._package_loader", "pyodide.code", "pyodide.ffi", "pyodide.webloop"),
)

# Built into the interpreter, which never looks for them in a zip.
FROZEN = (
    *("_collections_abc", "_sitebuiltins", "abc", "codecs", "genericpath", "io", "ntpath", "os", "posixpath"),
    *("importlib._bootstrap", "importlib._bootstrap_external", "importlib.machinery", "importlib.util"),
    *("runpy", "site", "stat", "zipimport"),
)
_WASM_CUSTOM_SECTION = b"\0asm\1\0\0\0\0"


@dataclass(frozen=True)
class Plan:
    runtime: set[str]
    game: set[str]
    reader: set[str]
    """All that the worker which reads files needs besides the runtime."""
    late: dict[str, set[str]]
    needs: dict[str, list[str]]
    """For each late module of ours, the bundles that importing it takes."""


def plan_bundles(graph: ModuleGraph) -> Plan:
    ours = {name for name in graph.sources if graph.origin(name) == APP and not within(name, HOST_ONLY)}

    @functools.cache
    def imports(name: str) -> set[str]:
        """All that a module may need. The standard library's rarer paths count where other code imports it directly."""
        if graph.origin(name) == STDLIB:
            return graph.eager(name)
        direct = graph.eager(name) | (graph.deferred(name) - ours) | set(HIDDEN_IMPORTS.get(name, ()))
        return direct.union(*(graph.deferred(other) for other in direct if graph.origin(other) == STDLIB))

    first = closure([ENTRY, *RUNTIME_IMPORTS], imports)
    reader = closure([READER_ENTRY], imports)
    ours &= closure(ours - reader, lambda name: (graph.eager(name) | graph.deferred(name)) & ours)
    homes: dict[str, str] = {}
    for bundle, entries in URGENT_BUNDLES.items():
        homes = dict.fromkeys(closure(entries, imports) - first - set(FROZEN), bundle) | homes
    placed = first.union(homes, FROZEN)
    homes |= {name: next(bundle for bundle in BUNDLES if within(name, BUNDLES[bundle])) for name in ours - placed}
    for bundle in BUNDLES:
        members = [name for name in ours - placed if homes[name] == bundle]
        for library in closure(members, lambda name: imports(name) - ours - first) - ours - placed:
            homes[library] = SHARED_LIBRARIES if library in homes else bundle

    def bundles_for(module: str) -> list[str]:
        return sorted({homes[name] for name in closure([module], lambda name: imports(name) - first) & homes.keys()})

    late = {bundle: {name for name in homes if homes[name] == bundle} for bundle in sorted(set(homes.values()))}
    runtime = {name for name in first if graph.origin(name) == STDLIB}
    needs = {name: bundles_for(name) for name in sorted(ours - first)}
    return Plan(runtime.difference(FROZEN), first - runtime, (reader - runtime).difference(FROZEN), late, needs)


def pack(graph: ModuleGraph, modules: set[str], extra: Mapping[str, bytes] = {}) -> bytes:
    """A zip of bytecode that is the same whenever its contents are, inside a WebAssembly module that does nothing.

    Compressed whole, it is a third smaller than file by file. Hosts compress `.wasm` files and leave `.zip` files
    alone, and Python reads a zip whatever comes before it.
    """
    files = {graph.sources[name].path + "c": graph.compiled(name).pyc for name in sorted(modules)}
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path, content in {**files, **extra}.items():
            archive.writestr(zipfile.ZipInfo(path), content, zipfile.ZIP_STORED)
    section = b"\x03zip" + buffer.getvalue()
    length = bytes(len(section) >> shift & 0x7F | 0x80 * (shift < 28) for shift in range(0, 35, 7))
    return _WASM_CUSTOM_SECTION + length + section
