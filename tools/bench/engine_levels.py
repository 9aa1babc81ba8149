"""Measure each level's rating on the reference positions, and play each level against the one below it.

Run: python -m tools.bench.engine_levels
"""

import argparse
import asyncio
import gzip
import json
import statistics
import sys
from itertools import pairwise
from pathlib import Path
from random import Random

from barpoint.assets import CHECKOUT
from barpoint.engine import Engine, local_engine
from barpoint.engine.levels import LEVELS, Level
from barpoint.engine.opponent import choose
from barpoint.formats import parse_id
from barpoint.formats.xgid import make_board
from barpoint.rules import Phase, Play, Roll, Settings, State, apply
from barpoint.rules.plays import played

CUBELESS_MONEY = Settings(0, cube_limit=1)


async def rating(engine: Engine, level: Level, positions: Path) -> float:
    rng, losses = Random(1), []
    with gzip.open(positions, "rt") as lines:
        cases = [json.loads(line) for line in lines]
    for case in cases * (3 if level.noise else 1):
        state = parse_id(case["xgid"])
        play = await choose(engine, state, level, rng)
        assert isinstance(play, Play) and state.dice
        losses.append(case["loss"][make_board(played(state.position, state.dice, play.steps))])
    return 500 * float(statistics.mean(losses))


async def play_game(engine: Engine, levels: tuple[Level, Level], seed: int, settings: Settings) -> tuple[int, float]:
    """Player 1's points, and their luck. Luck averages zero, so taking it away leaves a fair and steadier score."""
    dice, rng, luck = Random(seed), Random(-seed), 0.0
    state = apply(State(settings), Roll(1, (dice.randint(4, 6), dice.randint(1, 3))))
    while state.result is None:
        event = await choose(engine, state, levels[state.actor], rng, may_resign=False)
        if event is None and state.phase is Phase.ROLL:
            event = Roll(state.turn, (dice.randint(1, 6), dice.randint(1, 6)))
            equities = await engine.roll_equities(state)
            mean = sum(equity * (1 if high == low else 2) for (high, low), equity in equities.items()) / 36
            luck += (equities[max(event.dice), min(event.dice)] - mean) * state.cube.value * (2 * state.turn - 1)
        assert event
        state = apply(state, event)
    return state.result.points * (2 * state.result.winner - 1), luck


async def duel(engine: Engine, stronger: Level, weaker: Level, pairs: int) -> tuple[list[float], list[float]]:
    """The stronger level's points a game, as scored and with luck taken out. Each seed is played from both seats."""
    scored, adjusted = [], []
    for seed in range(1, pairs + 1):
        points, luck = await play_game(engine, (weaker, stronger), seed, CUBELESS_MONEY)
        conceded, their_luck = await play_game(engine, (stronger, weaker), seed, CUBELESS_MONEY)
        scored.append((points - conceded) / 2)
        adjusted.append((points - luck - conceded + their_luck) / 2)
    return scored, adjusted


def _with_error(values: list[float]) -> str:
    return f"{statistics.mean(values):+.3f} ± {statistics.stdev(values) / len(values) ** 0.5:.3f}"


async def report(positions: Path, pairs: int) -> bool:
    engine, holds = local_engine(), True
    for level in LEVELS:
        measured = await rating(engine, level, positions)
        print(f"{level.name}: error {measured:.2f} (shown as {level.rating})", flush=True)
        holds &= abs(measured - level.rating) <= 0.1
    for weaker, stronger in pairwise(LEVELS if pairs > 1 else ()):
        scored, adjusted = await duel(engine, stronger, weaker, pairs)
        figures = f"{_with_error(scored)} points a game, {_with_error(adjusted)} without luck"
        print(f"{stronger.name} against {weaker.name}, {2 * pairs} games: {figures}", flush=True)
        holds &= statistics.mean(adjusted) > 0
    return holds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=Path, default=CHECKOUT.parent / "shared/reference/checker_plays.jsonl.gz")
    parser.add_argument("--pairs", type=int, default=200, help="pairs of games in each duel; 0 for ratings alone")
    args = parser.parse_args()
    sys.exit(not asyncio.run(report(args.positions, args.pairs)))


if __name__ == "__main__":
    main()
