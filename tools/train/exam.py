"""Compare two sets of weights on the engine's own positions, judged by its own rollouts.

Run: python -m tools.train.exam A.bin B.bin

The two take turns as the judge, so neither marks only its own work. Every figure is an error: lower is better.
"""

import argparse
import asyncio
import sys
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from pathlib import Path

from barpoint.engine import Engine, EngineError, Rollout, local_engine
from barpoint.engine.kernel import map_concurrently
from barpoint.engine.local import ThreadedKernel, count_cores
from barpoint.rules import Phase, State
from tools.train.exam_positions import CUBELESS, positions
from tools.train.judging import losses, with_error

Paper = Callable[[Sequence[Engine], Engine, State, int], Awaitable[list[float]]]


def plays_at(depth: int) -> Paper:
    async def paper(pupils: Sequence[Engine], judge: Engine, state: State, seed: int) -> list[float]:
        """500 times the equity lost against the other's play, which is all that tells them apart."""
        picks = [(await pupil.rank_plays(state, depth))[0].position for pupil in pupils]
        if len(set(picks)) == 1:
            return [0.0] * len(picks)
        lost = await losses(judge, state, set(picks), seed)
        return [500 * (lost[pick] - min(lost.values())) for pick in picks]

    return paper


async def values(pupils: Sequence[Engine], judge: Engine, state: State, seed: int) -> list[float]:
    """1,000 times the squared error of the cubeless equity at depth 0. The rollout's own adds the same to both."""
    state = replace(state, settings=CUBELESS, cube=State(CUBELESS).cube, scores=(0, 0), crawford=False)
    plays = await judge.rank_plays(state, 0)
    rollout = await Rollout.begin(judge, state, [plays[0].position], full=True, trials=72, seed=seed, depth=0)
    await rollout.finish(judge)
    truth, before = rollout.plays[0], replace(state, position=plays[0].position.turned(), phase=Phase.ROLL, dice=None)
    return [1000 * ((await pupil.judge_cube(before, 0)).no_double + truth.equity) ** 2 for pupil in pupils]


async def cubes(pupils: Sequence[Engine], judge: Engine, state: State, seed: int) -> list[float]:
    """1,000 times the squared error of the equities of no double and of half a take, at depth 0."""
    rollout = await Rollout.begin(judge, state, trials=144, seed=seed)
    await rollout.finish(judge)
    assert rollout.cube
    truth, verdicts = rollout.cube.verdict, [await pupil.judge_cube(state, 0) for pupil in pupils]
    return [
        500 * ((each.no_double - truth.no_double) ** 2 + (each.double_take - truth.double_take) ** 2 / 4)
        for each in verdicts
    ]


PAPERS: dict[str, tuple[Paper, str, int]] = {
    "Plays at depth 0, ordinary": (plays_at(0), "ordinary", 600),
    "Plays at depth 2, hard": (plays_at(2), "hard", 400),
    "Values, ordinary": (values, "ordinary", 200),
    "Values, back games": (values, "back games", 200),
    "Values, late hits": (values, "late hits", 150),
    "Cubes": (cubes, "cubes", 200),
}


async def sit(pupils: Sequence[Engine], scale: float, seed: int) -> None:
    setter = local_engine()
    for title, (paper, kind, count) in PAPERS.items():
        states = await positions(setter, kind, max(round(count * scale), 2), seed)

        async def mark(case: tuple[int, State], paper: Paper = paper) -> list[float]:
            return await paper(pupils, pupils[case[0] % 2], case[1], case[0])

        marks = await map_concurrently(mark, enumerate(states), pupils[0].jobs)
        first, second = (sum(column) / len(marks) for column in zip(*marks, strict=True))
        gain = with_error([a - b for a, b in marks], 2, "+")
        print(f"{title} ({len(marks)}): A {first:.2f}, B {second:.2f}; B is better by {gain}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("weights", type=Path, nargs=2, help="two files like static/engine/weights.bin")
    parser.add_argument("--scale", type=float, default=1.0, help="use this many times the usual number of positions")
    parser.add_argument("--seed", type=int, default=1, help="of the positions, which the shipped weights play")
    args, jobs = parser.parse_args(), count_cores()
    try:
        pupils = [Engine(ThreadedKernel(jobs, weights), jobs) for weights in args.weights]
    except EngineError as error:
        sys.exit(str(error))
    asyncio.run(sit(pupils, args.scale, args.seed))


if __name__ == "__main__":
    main()
