"""Check rollouts against exact bear-offs, and the nets against full rollouts of primes and one-point matches.

Run: python -m tools.bench.engine_honesty
"""

import argparse
import asyncio
import sys
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

from barpoint.engine import Engine, Rollout, threaded_engine
from barpoint.formats import parse_id
from barpoint.rules import Phase, Settings, State
from tools.bench.exact_bearoffs import close_bear_offs, exact_equities
from tools.train.exam_positions import CUBELESS, positions
from tools.train.play_losses import with_error

PRIMES_TO_ROLL_HOME = (
    "XGID=-a-----BBBBBB-A-A---A--gg-:0:0:1:00:0:0:0:0:10",
    "XGID=-a-----------BBBBBB-AAAgg-:0:0:1:00:0:0:0:0:10",
)
WIDEST_GAP = 0.03
WIDEST_RATIO = 1.2
FAIR_COVERAGE = (0.92, 0.985)


async def coverage(engine: Engine, states: Sequence[State], **options: Any) -> tuple[float, float]:
    """The share of 95% intervals that hold the truth, and the same at half their width, where 67% should."""
    misses = []
    for seed, state in enumerate(states):
        rollout = await Rollout.begin(engine, state, seed=seed, **options)
        await rollout.finish(engine)
        cube, (no_double, double_take) = rollout.cube, exact_equities(state)
        assert cube
        misses.append(abs(cube.verdict.no_double - no_double) / cube.no_double_margin)
        misses.append(abs(cube.verdict.double_take - double_take) / cube.double_take_margin)
    return sum(miss <= 1 for miss in misses) / len(misses), sum(miss <= 0.5 for miss in misses) / len(misses)


async def report_intervals(engine: Engine, count: int) -> bool:
    states, holds = list(islice(close_bear_offs(2, 5), count)), True
    for full in (False, True):
        held, held_by_half = await coverage(engine, states, full=full)
        figures = f"{held:.1%} of {2 * count} intervals hold the truth, and {held_by_half:.1%} at half their width"
        print(f"{'Full' if full else 'Short'} rollouts of bear-offs: {figures}", flush=True)
        holds &= FAIR_COVERAGE[0] <= held <= FAIR_COVERAGE[1]
    return holds


async def rolled_out_wins(engine: Engine, state: State, **options: Any) -> float:
    """The state has no cube to turn, so every trial is played to the last checker."""
    rollout = await Rollout.begin(engine, state, full=True, **options)
    await rollout.finish(engine)
    assert rollout.cube
    return rollout.cube.verdict.chances.win


async def report_primes(engine: Engine) -> bool:
    holds = True
    for xgid in PRIMES_TO_ROLL_HOME:
        state = replace(parse_id(xgid), settings=CUBELESS)
        rolled = await rolled_out_wins(engine, state)
        first, deeper = [(await engine.chances(state, depth)).win for depth in (0, 2)]
        print(
            f"{xgid}: wins {first:.1%} at depth 0, {deeper:.1%} at depth 2, {rolled:.1%} in a full rollout", flush=True
        )
        holds &= max(abs(first - rolled), abs(deeper - rolled)) <= WIDEST_GAP
    return holds


async def report_one_point_matches(engine: Engine, count: int) -> bool:
    """The gap from depth 2 to a full rollout should be no wider where only wins count than it is for money."""
    totals = {Settings(1): 0.0, CUBELESS: 0.0}
    for kind in ("ordinary", "back games"):
        gaps: dict[Settings, list[float]] = {settings: [] for settings in totals}
        for seed, found in enumerate(await positions(engine, kind, count)):
            for settings in totals:
                state = State(settings, found.position, 1, Phase.ROLL)
                rolled = await rolled_out_wins(engine, state, trials=216, seed=seed)
                gaps[settings].append(100 * abs((await engine.chances(state, 2)).win - rolled))
                totals[settings] += gaps[settings][-1]
        one_point, money = (with_error(each, 2) for each in gaps.values())
        print(f"Gap in wins, {kind} ({count}): {one_point} points in a one-point match, {money} for money", flush=True)
    ratio = totals[Settings(1)] / totals[CUBELESS]
    print(f"The gap in one-point matches is {ratio:.2f} times that for money")
    return ratio <= WIDEST_RATIO


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bear-offs", type=int, default=250, help="0 for none")
    parser.add_argument("--positions", type=int, default=30, help="of each kind, for one-point matches; 0 for none")
    args, engine = parser.parse_args(), threaded_engine()
    holds = asyncio.run(report_primes(engine))
    if args.positions:
        holds &= asyncio.run(report_one_point_matches(engine, args.positions))
    if args.bear_offs:
        holds &= asyncio.run(report_intervals(engine, args.bear_offs))
    sys.exit(not holds)


if __name__ == "__main__":
    main()
