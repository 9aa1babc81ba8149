"""Compiles one module and lists its imports. This file runs inside Pyodide, whose bytecode the page needs."""

import ast
import base64
import importlib.util
import json
import marshal
from collections.abc import Iterator

# A .pyc header that says "never look for the source".
_HEADER = importlib.util.MAGIC_NUMBER + b"\x01" + bytes(11)
_DOCUMENTED = (ast.Module, ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef)
_NEVER_TRUE = ("TYPE_CHECKING", "typing.TYPE_CHECKING", "__name__ == '__main__'", "False")


def answer(request: str) -> str:
    """Turn one line of JSON from the build into one line for it."""
    job = json.loads(request)
    try:
        tree = ast.parse(base64.b64decode(job["source"]), job["path"])
        if job["path"].startswith("barpoint/"):
            _drop_what_is_never_read(tree)
        code = compile(tree, job["path"], "exec", dont_inherit=True, optimize=job["optimize"])
    except SyntaxError as error:
        return json.dumps({"error": f"{job['path']}, line {error.lineno}: {error.msg}"})
    package = job["path"].split("/")[:-1]
    imports = set(_imports(tree, package, deferred=False))
    result = {
        "pyc": base64.b64encode(_HEADER + marshal.dumps(code)).decode(),
        "eager": sorted(name for name, deferred in imports if not deferred),
        "deferred": sorted(name for name, deferred in imports if deferred),
    }
    return json.dumps(result)


def _drop_what_is_never_read(tree: ast.Module) -> None:
    """Docstrings, and functions' annotations, are a seventh of our bytecode. The runtime reads `message`'s type."""
    for node in ast.walk(tree):
        if isinstance(node, ast.arg) and node.arg != "message":
            node.annotation = None
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            node.returns = None
        if isinstance(node, _DOCUMENTED) and ast.get_docstring(node):
            node.body[0] = ast.copy_location(ast.Pass(), node.body[0])


def _imports(node: ast.AST, package: list[str], deferred: bool) -> Iterator[tuple[str, bool]]:
    """Each name that may be an imported module, and whether it is imported only when a function runs."""
    if isinstance(node, ast.Import):
        yield from ((alias.name, deferred) for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        parents = package[: len(package) + 1 - node.level] if node.level else []
        origin = ".".join(parents + ([node.module] if node.module else []))
        yield origin, deferred
        yield from ((f"{origin}.{alias.name}", deferred) for alias in node.names)
    else:
        deferred = deferred or isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)
        for field in ("orelse",) if _never_runs(node) else ("body", "orelse", "handlers", "finalbody", "cases"):
            for child in getattr(node, field, ()):
                yield from _imports(child, package, deferred)


def _never_runs(node: ast.AST) -> bool:
    return isinstance(node, ast.If) and ast.unparse(node.test) in _NEVER_TRUE
