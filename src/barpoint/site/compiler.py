"""Compiles modules with Pyodide's own Python, under Node, and remembers every result on disk."""

import base64
import json
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

from barpoint.errors import BarpointError
from barpoint.site.files import fingerprint, write_whole

_HERE = Path(__file__).parent


@dataclass(frozen=True)
class Compiled:
    pyc: bytes
    eager: list[str]
    deferred: list[str]
    promised: list[str]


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
