"""Give each level the PR that the review finds in its own matches, and play each level against the one below it.

Run: python -m tools.bench.engine_levels [--write]
"""

import argparse
import asyncio
import re
import sys
from itertools import count, pairwise
from pathlib import Path
from statistics import mean

from barpoint.coach import review_match
from barpoint.engine import Engine, levels, threaded_engine
from barpoint.engine.kernel import map_concurrently
from barpoint.engine.levels import LEVELS, Level
from barpoint.rules import Settings
from tools.train.exam_positions import CUBELESS
from tools.train.games import Player, duel, play_match
from tools.train.play_losses import with_error

DECISIONS = 1200
MATCH = Settings(7)


async def errors_of(engine: Engine, level: Level, decisions: int) -> list[float]:
    """500 times the loss of each decision in its matches against itself. Their mean is its PR."""
    errors: list[float] = []
    # A level with no noise makes far smaller errors and thinks far longer, so fewer decisions will do.
    for seed in count():
        if len(errors) >= (decisions if level.noise else decisions // 3):
            break
        review = await review_match(engine, await play_match([Player(engine, level)] * 2, MATCH, seed))
        errors += [500 * decision.loss for decision in review.decisions.values() if decision.is_rated]
    return errors


def write_ratings(ratings: list[float], identity: str) -> None:
    source = Path(levels.__file__)
    text = re.sub(r'RATED_WITH = "\w*"', f'RATED_WITH = "{identity}"', source.read_text("utf-8"))
    for level, rating in zip(LEVELS, ratings, strict=True):
        text = re.sub(rf'(Level\("{level.key}", .*?, )[\d.]+', rf"\g<1>{rating:.1f}", text, count=1)
    source.write_text(text, "utf-8")


async def report_ratings(engine: Engine, decisions: int, write: bool) -> bool:
    columns = await map_concurrently(lambda level: errors_of(engine, level, decisions), LEVELS, engine.jobs)
    for level, errors in zip(LEVELS, columns, strict=True):
        print(f"{level.name}: PR {with_error(errors, 1)} in {len(errors)} decisions (shown as {level.rating})")
    ratings = [round(mean(errors), 1) for errors in columns]
    if write:
        write_ratings(ratings, await engine.identity())
    return (write or ratings == [level.rating for level in LEVELS]) and ratings == sorted(ratings, reverse=True)


async def report_duel(engine: Engine, stronger: Level, weaker: Level, pairs: int) -> bool:
    players = Player(engine, stronger), Player(engine, weaker)
    results = await map_concurrently(lambda seed: duel(*players, CUBELESS, seed), range(pairs), engine.jobs)
    scored, adjusted = zip(*results, strict=True)
    figures = f"{with_error(scored, 2, '+')} points a game, {with_error(adjusted, 2, '+')} without luck"
    print(f"{stronger.name} against {weaker.name}, {2 * pairs} games: {figures}", flush=True)
    return sum(adjusted) > 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--decisions", type=int, default=DECISIONS, help="to rate each level by; 0 for duels alone")
    parser.add_argument("--pairs", type=int, default=100, help="pairs of games in each duel; 0 for ratings alone")
    parser.add_argument("--write", action="store_true", help="put the ratings in barpoint/engine/levels.py")
    args, engine = parser.parse_args(), threaded_engine()
    holds = not args.decisions or asyncio.run(report_ratings(engine, args.decisions, args.write))
    for weaker, stronger in pairwise(LEVELS) if args.pairs else ():
        holds &= asyncio.run(report_duel(engine, stronger, weaker, args.pairs))
    sys.exit(not holds)


if __name__ == "__main__":
    main()
