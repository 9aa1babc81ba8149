"""Rate each level on ordinary positions from self-play, and play each level against the one below it.

Run: python -m tools.bench.engine_levels [--write]
"""

import argparse
import asyncio
import re
import sys
from dataclasses import replace
from itertools import pairwise
from math import inf
from pathlib import Path
from random import Random
from statistics import mean

from barpoint.engine import Engine, levels, threaded_engine
from barpoint.engine.kernel import map_concurrently
from barpoint.engine.levels import LEVELS, Level
from barpoint.engine.opponent import choose
from barpoint.rules import Phase, Play, Position, Roll, Settings, State, apply
from barpoint.rules.plays import played
from tools.train.exam_positions import CUBELESS, positions
from tools.train.judging import losses, with_error

TRIES_WITH_NOISE = 3


async def errors(engine: Engine, number: int, state: State) -> list[float]:
    """For each level, 500 times the equity that it loses here."""
    rng = Random(number)

    async def pick(level: Level) -> Position:
        play = await choose(engine, state, replace(level, seconds=level.seconds and inf), rng)
        assert isinstance(play, Play) and state.dice
        return played(state.position, state.dice, play.steps)

    picks = [[await pick(level) for _ in range(TRIES_WITH_NOISE if level.noise else 1)] for level in LEVELS]
    lost = await losses(engine, state, {position for each in picks for position in each}, seed=number)
    return [500 * mean(lost[position] for position in each) for each in picks]


async def play_game(engine: Engine, seats: tuple[Level, Level], seed: int, settings: Settings) -> tuple[int, float]:
    """Player 1's points, and their luck. Luck averages zero, so taking it away leaves a fair and steadier score."""
    dice, rng, luck = Random(seed), Random(-seed), 0.0
    state = apply(State(settings), Roll(1, (dice.randint(4, 6), dice.randint(1, 3))))
    while state.result is None:
        event = await choose(engine, state, seats[state.actor], rng, may_resign=False)
        if event is None and state.phase is Phase.ROLL:
            event = Roll(state.turn, (dice.randint(1, 6), dice.randint(1, 6)))
            equities = await engine.roll_equities(state)
            fair = sum(equity * (1 if high == low else 2) for (high, low), equity in equities.items()) / 36
            luck += (equities[max(event.dice), min(event.dice)] - fair) * state.cube.value * (2 * state.turn - 1)
        assert event
        state = apply(state, event)
    return state.result.points * (2 * state.result.winner - 1), luck


async def duel(engine: Engine, stronger: Level, weaker: Level, pairs: int) -> tuple[list[float], list[float]]:
    """The stronger level's points a game, as scored and with luck taken out. Each seed is played from both seats."""
    scored, adjusted = [], []
    for seed in range(1, pairs + 1):
        points, luck = await play_game(engine, (weaker, stronger), seed, CUBELESS)
        conceded, their_luck = await play_game(engine, (stronger, weaker), seed, CUBELESS)
        scored.append((points - conceded) / 2)
        adjusted.append((points - luck - conceded + their_luck) / 2)
    return scored, adjusted


def write_ratings(ratings: list[float]) -> None:
    source = Path(levels.__file__)
    text = source.read_text("utf-8")
    for level, rating in zip(LEVELS, ratings, strict=True):
        text = re.sub(
            rf'(Level\("{level.key}", .*?, )[\d.]+', rf"\g<1>{round(rating, 1 if rating > 1 else 2)}", text, count=1
        )
    source.write_text(text, "utf-8")


async def report_ratings(engine: Engine, count: int, write: bool) -> bool:
    states = enumerate(await positions(engine, "ordinary", count))
    columns = list(zip(*await map_concurrently(lambda case: errors(engine, *case), states, engine.jobs), strict=True))
    for level, column, below in zip(LEVELS, columns, [(), *columns], strict=False):
        gains = [theirs - ours for theirs, ours in zip(below, column, strict=False)]
        gain = f", {with_error(gains, 2)} less than the level below" if gains else ""
        print(f"{level.name}: error {with_error(column, 2)} (shown as {level.rating}){gain}", flush=True)
    ratings = [mean(column) for column in columns]
    if write:
        write_ratings(ratings)
    are_shown = all(abs(rating - level.rating) <= 0.1 for rating, level in zip(ratings, LEVELS, strict=True))
    return (write or are_shown) and ratings == sorted(ratings, reverse=True)


async def report_duels(engine: Engine, pairs: int) -> bool:
    """The top two are left out: telling them apart by results would take thousands of games."""
    holds, rivals = True, list(pairwise(LEVELS[:-1]))
    results = await map_concurrently(lambda pair: duel(engine, pair[1], pair[0], pairs), rivals, engine.jobs)
    for (weaker, stronger), (scored, adjusted) in zip(rivals, results, strict=True):
        figures = f"{with_error(scored, 3, '+')} points a game, {with_error(adjusted, 3, '+')} without luck"
        print(f"{stronger.name} against {weaker.name}, {2 * pairs} games: {figures}", flush=True)
        holds &= mean(adjusted) > 0
    return holds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=1500)
    parser.add_argument("--pairs", type=int, default=200, help="pairs of games in each duel; 0 for ratings alone")
    parser.add_argument("--write", action="store_true", help="put the ratings in barpoint/engine/levels.py")
    args, engine = parser.parse_args(), threaded_engine()
    holds = asyncio.run(report_ratings(engine, args.positions, args.write))
    if args.pairs:
        holds &= asyncio.run(report_duels(engine, args.pairs))
    sys.exit(not holds)


if __name__ == "__main__":
    main()
