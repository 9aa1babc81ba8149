"""Divides the page's Python into zips of bytecode: two that start the game, and others that load when asked for."""

import functools
import io
import zipfile
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from barpoint.cli.site.graph import APP, HOST_ONLY, STDLIB, ModuleGraph, closure, within

ENTRY = "barpoint.browser.main"
LOADER = "barpoint.browser.bundles"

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


@dataclass(frozen=True)
class Plan:
    runtime: set[str]
    game: set[str]
    late: dict[str, set[str]]
    needs: dict[str, list[str]]
    """The late bundles that each late module of Barpoint needs."""


def plan_bundles(graph: ModuleGraph) -> Plan:
    ours = {name for name in graph.sources if graph.origin(name) == APP and not within(name, HOST_ONLY)}

    @functools.cache
    def imports(name: str) -> set[str]:
        """All that a module may need. The standard library's rarer paths count where other code imports it directly."""
        if graph.origin(name) == STDLIB:
            return graph.eager(name)
        direct = graph.eager(name) | graph.deferred(name)
        return direct.union(*(graph.deferred(other) for other in direct if graph.origin(other) == STDLIB))

    def first_imports(name: str) -> set[str]:
        return graph.eager(name) | {other for other in imports(name) if graph.origin(other) == STDLIB}

    first = closure([ENTRY, LOADER, *RUNTIME_IMPORTS], first_imports)
    wanted = {name: closure([name], lambda module: imports(module) - first) for name in sorted(ours - first)}

    # A library takes along the part of the standard library that only it needs.
    without_libraries = closure(wanted, lambda name: (m for m in imports(name) if graph.origin(m) in (APP, STDLIB)))

    def bundle_of(name: str) -> str:
        if name in ours:
            return name.split(".")[1]
        return STDLIB if name in without_libraries else "libraries"

    late: dict[str, set[str]] = defaultdict(set)
    for name in set().union(*wanted.values()).difference(FROZEN):
        late[bundle_of(name)].add(name)
    needs = {name: sorted({bundle_of(m) for m in modules.difference(FROZEN)}) for name, modules in wanted.items()}
    runtime = {name for name in first if graph.origin(name) == STDLIB}
    return Plan(runtime.difference(FROZEN), first - runtime, dict(sorted(late.items())), needs)


def pack(graph: ModuleGraph, modules: set[str], extra: Mapping[str, bytes] = {}) -> bytes:
    """A zip of bytecode that is the same whenever its contents are."""
    files = {graph.sources[name].path + "c": graph.compiled(name).pyc for name in sorted(modules)}
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path, content in {**files, **extra}.items():
            archive.writestr(zipfile.ZipInfo(path), content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
