"""The engine's speed in Chromium against native GNU Backgammon, and its memory and size.

The two take turns on the same positions, so that a busy machine slows both alike. `workers` needs two idle cores.
Run: python -m tools.bench.engine_speed [depth2] [depth3] [short] [full] [workers] [memory] [size]
"""

import argparse
import gzip
import json
import sys
import zlib
from collections.abc import Iterator
from pathlib import Path
from statistics import geometric_mean, mean
from typing import Any, NamedTuple

from barpoint.assets import CHECKOUT, static_file
from barpoint.formats import make_xgid, parse_id
from barpoint.rules import State
from tests.e2e.visits import Visitor, run_python
from tools.bench.engine_peer import Gnubg
from tools.bench.long_use import renderer_kilobytes
from tools.screenshot import visit

REFERENCE = CHECKOUT.parent / "shared/reference"
FULL_TRIALS = 216

# The page's whole path is timed: packing the requests, the workers, and reading the replies.
PAGE_SETUP = """
import asyncio, json, time
from barpoint.browser.bundles import require
workers = await require("barpoint.browser.engine_worker")
Rollout = (await require("barpoint.engine.rollout")).Rollout
parse_id = (await require("barpoint.formats.ids.find")).parse_id
engine, background = workers.worker_engine(), workers.worker_engine(background=True)

async def search(state, depth):
    await engine.rank_plays(state, depth)

async def roll_out(state, **options):
    plays = [(await engine.rank_plays(state))[0].position] if options.get("full") else ()
    rollout = await Rollout.begin(background, state, plays, **options)
    await rollout.finish(background)
    return rollout.plays[0].margin if state.dice else 0

async def move_during_rollout(state):
    rolling = asyncio.ensure_future(roll_out(state, trials=720))
    await asyncio.sleep(0.5)
    await search(state, 3)
    await rolling

async def timed(name, xgid, options):
    state, start = parse_id(xgid), time.perf_counter()
    answer = await globals()[name](state, **options)
    return json.dumps([time.perf_counter() - start, answer])
"""


class Figure(NamedTuple):
    name: str
    value: float
    target: float
    detail: str = ""
    is_a_floor: bool = False


class Tab:
    def __init__(self, visitor: Visitor, cores: int, warm_up: State) -> None:
        script = f"Object.defineProperty(navigator, 'hardwareConcurrency', {{ value: {cores} }})"
        self.page = visitor.open(before=lambda page: page.add_init_script(script))
        run_python(self.page, PAGE_SETUP)
        self.time("roll_out", warm_up, trials=72)

    def time(self, name: str, state: State, **options: object) -> tuple[float, Any]:
        seconds, answer = json.loads(run_python(self.page, f"await timed({name!r}, {make_xgid(state)!r}, {options!r})"))
        return seconds, answer


def against(name: str, pairs: list[tuple[float, float]], target: float) -> Figure:
    ours, theirs = map(mean, zip(*pairs, strict=True))
    slowest = max(seconds for seconds, _ in pairs)
    times = f"{1000 * ours:.1f} ms against {1000 * theirs:.1f} ms over {len(pairs)}; slowest {1000 * slowest:.0f} ms"
    return Figure(name, ours / theirs, target, times)


def full_rollouts(tab: Tab, gnubg: Gnubg, states: list[State]) -> Figure:
    """The time to reach a standard error goes with the time taken, times the square of the error reached."""
    ratios, times = [], []
    for state in states:
        ours, margin = tab.time("roll_out", state, full=True, trials=FULL_TRIALS, depth=0)
        theirs, error = gnubg.time_rollout(state, FULL_TRIALS)
        if error >= 0.002:  # A decided game has no error to reduce.
            ratios.append(ours * (margin / 1.96) ** 2 / (theirs * error**2))
            times.append((ours, theirs))
    ours, theirs = (1000 * mean(each) / FULL_TRIALS for each in zip(*times, strict=True))
    spread = f"{len(ratios)} positions, from {min(ratios):.2f} to {max(ratios):.2f}"
    detail = f"{ours:.1f} ms a trial against {theirs:.1f} ms; {spread}"
    return Figure("Full rollout to one standard error, of its time", geometric_mean(ratios), 0.5, detail)


def races(visitor: Visitor, parts: set[str], states: list[State], cubes: list[State], scale: float) -> Iterator[Figure]:
    tab, gnubg, fresh = Tab(visitor, 1, states[-1]), Gnubg(), iter(states)

    def some(count: int, source: Iterator[State] = fresh) -> list[State]:
        """No position comes twice, since both programs remember."""
        return [state for _, state in zip(range(max(round(count * scale), 2)), source, strict=False)]

    with gnubg.process:
        for depth, count, target in ((2, 400, 0.3), (3, 150, 0.35)):
            if f"depth{depth}" in parts:
                pairs = [
                    (tab.time("search", each, depth=depth)[0], gnubg.time_search(each, depth)) for each in some(count)
                ]
                yield against(f"Depth {depth}, of its {depth}-ply time", pairs, target)
        if "short" in parts:
            pairs = [(tab.time("roll_out", each)[0], gnubg.time_search(each, 3)) for each in some(60)]
            yield against("Standard short rollout of plays, in its 3-ply times", pairs, 10)
            pairs = [(tab.time("roll_out", each)[0], gnubg.time_search(each, 3)) for each in some(40, iter(cubes))]
            yield against("Standard short rollout of cubes, in its 3-ply times", pairs, 10)
        if "full" in parts:
            yield full_rollouts(tab, gnubg, some(12))
    tab.page.context.close()


def two_workers(visitor: Visitor, states: list[State]) -> Iterator[Figure]:
    tabs = [Tab(visitor, cores, states[-1]) for cores in (1, 2)]
    for name, work, options, some in (
        ("short rollouts", "roll_out", {}, states[:8]),
        ("depth 4", "search", {"depth": 4}, states[8:20]),
    ):
        times = [[tab.time(work, state, **options)[0] for tab in tabs] for state in some]
        one, two = map(mean, zip(*times, strict=True))
        yield Figure(f"Two workers against one, {name}", one / two, 1.7, f"{two:.2f} s against {one:.2f} s", True)
    for tab in tabs:
        tab.page.context.close()


def memory(visitor: Visitor, states: list[State]) -> Figure:
    tab = Tab(visitor, 4, states[-1])
    for state in states[:3]:
        tab.time("move_during_rollout", state)
    workers = run_python(tab.page, "len(workers._pool()._workers)")
    detail = f"{workers} workers, with the one that is kept for the player"
    return Figure("Page on four cores, MB", renderer_kilobytes(tab.page) / 1000, 350, detail)


def figures(parts: set[str], states: list[State], cubes: list[State], scale: float) -> Iterator[Figure]:
    if "size" in parts:
        kernel = len(zlib.compress(static_file("engine/kernel.wasm").read_bytes(), 9))
        size = kernel + static_file("engine/weights.bin").stat().st_size
        yield Figure("Kernel and weights compressed, MB", size / 1e6, 2, f"the kernel is {kernel / 1000:.0f} kB")
    if parts - {"size"}:
        with visit() as visitor:
            if parts & {"depth2", "depth3", "short", "full"}:
                yield from races(visitor, parts, states, cubes, scale)
            if "workers" in parts:
                yield from two_workers(visitor, states)
            if "memory" in parts:
                yield memory(visitor, states)


def read_states(path: Path) -> list[State]:
    with gzip.open(path, "rt") as lines:
        return [parse_id(json.loads(line)["xgid"]) for line in lines]


def main() -> None:
    every = {"depth2", "depth3", "short", "full", "workers", "memory", "size"}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help="all of them by default")
    parser.add_argument("--plays", type=Path, default=REFERENCE / "checker_plays.jsonl.gz")
    parser.add_argument("--cubes", type=Path, default=REFERENCE / "cube_actions.jsonl.gz")
    parser.add_argument("--scale", type=float, default=1.0, help="time this share of the usual number of positions")
    args, missed = parser.parse_args(), False
    if unknown := set(args.parts) - every:
        parser.error(f"there is no part named {unknown.pop()}")
    for figure in figures(set(args.parts) or every, read_states(args.plays), read_states(args.cubes), args.scale):
        bound = f"at {'least' if figure.is_a_floor else 'most'} {figure.target}"
        print(f"{figure.name}: {figure.value:.2f} ({bound}). {figure.detail}", flush=True)
        missed |= figure.value < figure.target if figure.is_a_floor else figure.value > figure.target
    sys.exit(missed)


if __name__ == "__main__":
    main()
