"""GNU Backgammon's own 2-ply analysis of a match file, for the review benchmarks to compare with."""

import hashlib
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
MATCHES = ROOT.parent / "shared" / "matches"

# This runs in gnubg's embedded Python. With no settings file, its analysis is 2-ply and cubeful.
_SCRIPT = """
import gnubg, json, time
gnubg.command("set threads 1")
gnubg.command({load!r})
gnubg.command("analyse clear match")
start = time.perf_counter()
gnubg.command("analyse match")
seconds = time.perf_counter() - start
with open({out!r}, "w") as out:
    json.dump(dict(gnubg.match(analysis=1, boards=1, statistics=1), seconds=seconds), out, default=str)
"""


def match_files(folder: Path) -> list[Path]:
    files = sorted(path for path in folder.glob("*") if path.suffix in (".mat", ".txt", ".sgf"))
    return files or sys.exit(f"There are no match files in {folder}.")


def analyse(path: Path, cache: Path | None = None) -> dict[str, Any]:
    """What `gnubg.match()` holds after the analysis, and the `seconds` that it took on one thread."""
    kept = cache and cache / f"{hashlib.sha256(path.read_bytes()).hexdigest()[:16]}.json"
    if kept and kept.exists():
        return json.loads(kept.read_text())
    gnubg = shutil.which("gnubg") or shutil.which("gnubg", path="/usr/games") or sys.exit("This needs gnubg.")
    with tempfile.TemporaryDirectory() as folder:
        script, out = Path(folder, "analyse.py"), Path(folder, "analysis.json")
        load = f'{"load match" if path.suffix == ".sgf" else "import auto"} "{path}"'
        script.write_text(_SCRIPT.format(load=load, out=str(out)))
        subprocess.run(
            [gnubg, "-t", "-q", "-r", "-p", script], stdin=subprocess.DEVNULL, capture_output=True, check=True
        )
        text = out.read_text()
    if kept:
        kept.parent.mkdir(parents=True, exist_ok=True)
        kept.write_text(text)
    return json.loads(text)
