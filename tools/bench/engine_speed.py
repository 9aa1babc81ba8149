"""Time depth-2 checker decisions in Chromium's worker and in native GNU Backgammon, on the same positions.

The two take turns in small batches, so that a busy machine slows both alike. Run: python -m tools.bench.engine_speed
"""

import argparse
import gzip
import json
import re
import shutil
import statistics
import subprocess
import sys
import time
import zlib
from pathlib import Path

from barpoint.assets import CHECKOUT, static_file
from barpoint.formats import make_gnubg_id, parse_id
from tests.e2e.visits import run_python
from tools.screenshot import visit

BATCH = 10
MOST_RATIO, MOST_TAIL, MOST_BYTES = 1.5, 10, 1_000_000

GNUBG_SETUP = """set threads 1
set display off
set evaluation chequerplay type evaluation
set evaluation chequerplay evaluation plies 2
set evaluation chequerplay evaluation cubeful on
set evaluation chequerplay evaluation prune on"""

# The page's whole path is timed: packing the request, the worker, and reading the reply.
PAGE_SETUP = """
import json, time
from barpoint.browser.bundles import require
engine = (await require("barpoint.browser.engine_worker")).worker_engine()
parse_id = (await require("barpoint.formats.ids")).parse_id

async def time_decisions(ids):
    seconds = []
    for state in map(parse_id, ids):
        start = time.perf_counter()
        await engine.rank_plays(state, 2)
        seconds.append(time.perf_counter() - start)
    return json.dumps(seconds)
"""


class Gnubg:
    def __init__(self, program: str) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen([program, "-t", "-q", "-r"], stdin=pipe, stdout=pipe, text=True)
        self.run(GNUBG_SETUP)

    def run(self, commands: str) -> str:
        assert self.process.stdin and self.process.stdout
        print(commands, "show prompt", sep="\n", file=self.process.stdin, flush=True)
        return "".join(iter(self._line, ""))

    def _line(self) -> str:
        assert self.process.stdout
        line = str(self.process.stdout.readline())
        return "" if "prompt is set to" in line else line

    def time_decision(self, xgid: str) -> float:
        self.run(f"set gnubgid {make_gnubg_id(parse_id(xgid))}")
        start = time.perf_counter()
        answer = self.run("hint 1")
        seconds = time.perf_counter() - start
        if not re.search(r"1\. Cubeful \d-ply", answer):
            sys.exit(f"GNU Backgammon gave no ranked play for {xgid}: {answer}")
        return seconds


def compare(program: str, ids: list[str]) -> tuple[list[float], list[float]]:
    ours: list[float] = []
    theirs: list[float] = []
    gnubg = Gnubg(program)
    with gnubg.process, visit() as visitor:
        page = visitor.open()
        run_python(page, PAGE_SETUP + f"await time_decisions({ids[-1:]!r})")
        for first in range(0, len(ids) - 1, BATCH):
            batch = ids[:-1][first : first + BATCH]
            ours += json.loads(run_python(page, f"await time_decisions({batch!r})"))
            theirs += map(gnubg.time_decision, batch)
    return ours, theirs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=Path, default=CHECKOUT.parent / "shared/reference/checker_plays.jsonl.gz")
    parser.add_argument("--limit", type=int, default=500)
    args = parser.parse_args()
    program = shutil.which("gnubg") or shutil.which("/usr/games/gnubg") or sys.exit("GNU Backgammon is not installed.")
    with gzip.open(args.positions, "rt") as lines:
        ids = [json.loads(line)["xgid"] for line in lines][: args.limit + 1]  # The last one warms up.
    ours, theirs = compare(program, ids)

    mean, peer = statistics.mean(ours), statistics.mean(theirs)
    tail = statistics.mean(sorted(ours)[-max(len(ours) // 100, 1) :]) / mean
    size = len(zlib.compress(static_file("engine/kernel.wasm").read_bytes(), 9))
    size += static_file("engine/weights.bin").stat().st_size
    print(f"{len(ours)} decisions: worker {1000 * mean:.1f} ms, GNU Backgammon {1000 * peer:.1f} ms")
    print(f"ratio {mean / peer:.2f} (at most {MOST_RATIO})")
    print(f"slowest 1%: {tail:.1f} times the mean (at most {MOST_TAIL}); slowest of all: {max(ours) / mean:.1f}")
    print(f"kernel and weights, compressed: {size:,} bytes (at most {MOST_BYTES:,})")
    sys.exit(mean / peer > MOST_RATIO or tail > MOST_TAIL or size > MOST_BYTES)


if __name__ == "__main__":
    main()
