"""What the build has Node do: compile modules with Pyodide's own Python, and bundle scripts. Results are cached."""

import base64
import json
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

from barpoint.errors import BarpointError
from barpoint.site.files import fingerprint, write_whole

_HERE = Path(__file__).parent
_FLAGS = ("--bundle", "--minify", "--format=iife", "--target=es2022", "--legal-comments=none", "--preserve-symlinks")


@dataclass(frozen=True)
class Compiled:
    pyc: bytes
    eager: list[str]
    deferred: list[str]


class Compiler:
    """Node starts at the first module that is not in the cache, and stops at `close`."""

    def __init__(self, pyodide: Path, cache: Path) -> None:
        makers = (pyodide / "package.json", _HERE / "bytecode.py", _HERE / "compiler.mjs")
        self._pyodide = pyodide
        self._cache = cache / fingerprint(*(path.read_bytes() for path in makers))
        self._node: subprocess.Popen[bytes] | None = None

    def compile(self, path: str, source: bytes, optimize: int) -> Compiled:
        entry = self._cache / fingerprint(path.encode(), source, bytes([optimize]))
        if not entry.exists():
            job = {"path": path, "source": base64.b64encode(source).decode(), "optimize": optimize}
            write_whole(entry, self._ask(job))
        result = json.loads(entry.read_bytes())
        if "error" in result:
            raise BarpointError(f"Cannot compile {result['error']}")
        return Compiled(base64.b64decode(result.pop("pyc")), **result)

    def close(self) -> None:
        if self._node:
            self._node.communicate()

    def _ask(self, job: dict[str, object]) -> bytes:
        node = self._node = self._node or self._start()
        assert node.stdin and node.stdout
        node.stdin.write(json.dumps(job).encode() + b"\n")
        node.stdin.flush()
        reply = node.stdout.readline()
        if not reply.endswith(b"}\n"):
            raise BarpointError(f"Node stopped while compiling {job['path']}. The build needs Node 20 or later.")
        return reply

    def _start(self) -> subprocess.Popen[bytes]:
        node = shutil.which("node")
        if not node:
            raise BarpointError("Building the site from a checkout needs Node 20 or later, and none is on PATH.")
        self._cache.mkdir(parents=True, exist_ok=True)
        command = [node, str(_HERE / "compiler.mjs"), str(self._pyodide), str(self._cache / "snapshot")]
        return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)


def bundled(root: Path, source: bytes) -> bytes:
    """A script with the npm packages that it imports."""
    cached = root / ".cache/scripts" / fingerprint(source, (root / "package-lock.json").read_bytes(), b"%r" % (_FLAGS,))
    if not cached.exists():
        node, esbuild = shutil.which("node"), root / "node_modules/esbuild/bin/esbuild"
        if not (node and esbuild.exists()):
            raise BarpointError(f"Building the site needs Node and esbuild. Run 'make setup' in {root}.")
        # An install that ran its scripts has put the program itself in place of the script that starts it.
        command = [node, esbuild] if esbuild.read_bytes().startswith(b"#!") else [esbuild]
        result = subprocess.run([*map(str, command), *_FLAGS], input=source, cwd=root, capture_output=True)
        if result.returncode:
            raise BarpointError(f"Cannot bundle a script: {result.stderr.decode(errors='replace')}")
        write_whole(cached, result.stdout)
    return cached.read_bytes()
