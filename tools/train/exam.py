"""Compare two sets of weights on the engine's own positions, by its own rollouts, and in one-point matches.

Run: python -m tools.train.exam A.bin B.bin

The two take turns to make the rollouts, so that neither is measured only against itself.
"""

import argparse
import asyncio
import sys
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from pathlib import Path

from barpoint.engine import Engine, EngineError, Rollout, local_engine
from barpoint.engine.kernel import map_concurrently
from barpoint.engine.levels import LEVELS
from barpoint.engine.local import LocalKernel, count_cores
from barpoint.rules import Phase, Settings, State
from tools.train.exam_positions import CUBELESS, positions
from tools.train.games import Player, duel
from tools.train.play_losses import losses, with_error

Test = Callable[[Sequence[Engine], Engine, State, int], Awaitable[list[float]]]
"""Given the engines, the one that makes the rollouts, a position and a seed: each engine's error."""
MATCH_PAIRS = 1000


def plays_at(depth: int) -> Test:
    async def test(engines: Sequence[Engine], judge: Engine, state: State, seed: int) -> list[float]:
        """500 times the equity lost against the other's play, which is all that tells them apart."""
        picks = [(await engine.rank_plays(state, depth))[0].position for engine in engines]
        if len(set(picks)) == 1:
            return [0.0] * len(picks)
        lost = await losses(judge, state, set(picks), seed)
        return [500 * (lost[pick] - min(lost.values())) for pick in picks]

    return test


def values_with(settings: Settings) -> Test:
    async def test(engines: Sequence[Engine], judge: Engine, state: State, seed: int) -> list[float]:
        """1,000 times the squared error of the cubeless equity at depth 0. The rollout's own adds the same to both."""
        state = State(settings, state.position, state.turn, state.phase, state.dice)
        after = (await judge.rank_plays(state, 0))[0].position
        rollout = await Rollout.begin(judge, state, [after], full=True, trials=72, seed=seed, depth=0)
        await rollout.finish(judge)
        truth, reply = rollout.plays[0].equity, replace(state, position=after.turned(), phase=Phase.ROLL, dice=None)
        return [1000 * ((await engine.judge_cube(reply, 0)).no_double + truth) ** 2 for engine in engines]

    return test


async def cubes(engines: Sequence[Engine], judge: Engine, state: State, seed: int) -> list[float]:
    """1,000 times the squared error of the equities of no double and of half a take, at depth 0."""
    rollout = await Rollout.begin(judge, state, trials=144, seed=seed)
    await rollout.finish(judge)
    assert rollout.cube
    truth, verdicts = rollout.cube.verdict, [await engine.judge_cube(state, 0) for engine in engines]
    return [
        500 * ((each.no_double - truth.no_double) ** 2 + (each.double_take - truth.double_take) ** 2 / 4)
        for each in verdicts
    ]


TESTS: dict[str, tuple[Test, str, int]] = {
    "Plays at depth 0, ordinary": (plays_at(0), "ordinary", 600),
    "Plays at depth 2, hard": (plays_at(2), "hard", 400),
    "Values, ordinary": (values_with(CUBELESS), "ordinary", 200),
    "Values, back games": (values_with(CUBELESS), "back games", 200),
    "Values, late hits": (values_with(CUBELESS), "late hits", 150),
    "Values in one-point matches, back games": (values_with(Settings(1)), "back games", 100),
    "Cubes": (cubes, "cubes", 200),
}


async def compare_errors(engines: Sequence[Engine], scale: float, seed: int) -> None:
    shipped = local_engine()
    for title, (test, kind, count) in TESTS.items():
        states = await positions(shipped, kind, max(round(count * scale), 2), seed)

        async def errors_at(case: tuple[int, State], test: Test = test) -> list[float]:
            return await test(engines, engines[case[0] % 2], case[1], case[0])

        errors = await map_concurrently(errors_at, enumerate(states), engines[0].jobs)
        first, second = (sum(column) / len(errors) for column in zip(*errors, strict=True))
        gain = with_error([a - b for a, b in errors], 2, "+")
        print(f"{title} ({len(errors)}): errors A {first:.2f}, B {second:.2f}; B is better by {gain}", flush=True)


async def compare_in_matches(engines: Sequence[Engine], pairs: int) -> None:
    first, second = (Player(engine, replace(LEVELS[0], depth=0, noise=0)) for engine in engines)
    results = await map_concurrently(lambda seed: duel(second, first, Settings(1), seed), range(pairs), engines[0].jobs)
    wins = with_error([50 + 50 * adjusted for _, adjusted in results], 2)
    print(f"One-point matches at depth 0 ({2 * pairs}): B wins {wins}% with the luck taken out")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("weights", type=Path, nargs=2, help="two files like static/engine/weights.bin")
    parser.add_argument("--scale", type=float, default=1.0, help="use this many times the usual positions and matches")
    parser.add_argument("--seed", type=int, default=1, help="of the positions, which the shipped weights play")
    args, jobs = parser.parse_args(), count_cores()
    try:
        engines = [Engine(LocalKernel(weights, jobs), jobs) for weights in args.weights]
    except EngineError as error:
        sys.exit(str(error))
    asyncio.run(compare_errors(engines, args.scale, args.seed))
    asyncio.run(compare_in_matches(engines, max(round(MATCH_PAIRS * args.scale), 2)))


if __name__ == "__main__":
    main()
