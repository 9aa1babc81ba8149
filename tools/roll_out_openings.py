"""Roll out the 15 opening rolls, and the 21 replies to the best play of each, for the opening trainer.

python -m tools.roll_out_openings [--trials N] [--reply-trials N] [--full]     rewrites coach/opening_table.py

Rollouts are kept in .cache/openings as they go. Stop it at any time: the same command goes on from there, and so does
one with more trials. After a change of weights it starts again.
"""

import argparse
import asyncio
import time
import zlib
from pathlib import Path

from barpoint.coach.openings import make_row, opening_state
from barpoint.engine import Engine, Rollout, threaded_engine
from barpoint.rules import ROLLS, Dice, State

ROOT = Path(__file__).resolve().parents[1]
TARGET = ROOT / "src/barpoint/coach/opening_table.py"
MOST_PLAYS, FEWEST_PLAYS, MARGIN = 5, 2, 0.03
KEEP_EVERY_SECONDS = 10
HEAD = '''"""Rollouts of the opening plays and replies. `make tables` writes this file.

{recipe}
"""

# ruff: noqa: E501
ROLLED_OUT_WITH = "{identity}"
"""The identity of the engine that made the table."""

TABLE = """\\
'''


async def rolled_out(engine: Engine, state: State, trials: int, full: bool, cache: Path) -> Rollout:
    recipe = f"{await engine.identity()} {state.position} {state.dice} {full}"
    kept = cache / f"{zlib.crc32(recipe.encode()):08x}{zlib.adler32(recipe.encode()):08x}.json"
    if kept.exists():
        rollout = Rollout.load(kept.read_text())
        rollout.extend(trials)
    else:
        ranked = (await engine.rank_plays(state))[:MOST_PLAYS]
        close = [
            play for rank, play in enumerate(ranked) if rank < FEWEST_PLAYS or play.equity > ranked[0].equity - MARGIN
        ]
        rollout = await Rollout.begin(engine, state, [play.position for play in close], full=full, trials=trials)
    due = time.monotonic() + KEEP_EVERY_SECONDS
    while not rollout.is_finished:
        await rollout.advance(engine)
        if rollout.is_finished or time.monotonic() > due:
            kept.with_suffix(".new").write_text(rollout.dump())
            kept.with_suffix(".new").replace(kept)
            due = time.monotonic() + KEEP_EVERY_SECONDS
    return rollout


async def rows_after(engine: Engine, first: Dice, args: argparse.Namespace) -> list[str]:
    opening = await rolled_out(engine, opening_state(first), args.trials, args.full, args.cache)
    rows = [make_row([first], opening.plays)]
    for dice, _ in ROLLS:
        state = opening_state(dice, opening.plays[0].position)
        if len(await engine.rank_plays(state, 0)) > 1:
            reply = await rolled_out(engine, state, args.reply_trials, args.full, args.cache)
            rows.append(make_row([first, dice], reply.plays))
    return rows


async def write_table(args: argparse.Namespace) -> None:
    engine, rows = threaded_engine(args.jobs), []
    args.cache.mkdir(parents=True, exist_ok=True)
    for first in (dice for dice, ways in ROLLS if ways == 2):
        rows += await rows_after(engine, first, args)
        print(f"{rows[-1][:2]} is done, after {time.process_time() / 60:.1f} CPU minutes.", flush=True)
    kind, identity = "Full" if args.full else "Short", await engine.identity()
    recipe = f"{kind} rollouts: {args.trials} trials, and {args.reply_trials} for a reply."
    TARGET.write_text(HEAD.format(recipe=recipe, identity=identity) + "\n".join(rows) + '"""\n')
    print(f"Wrote {len(rows)} positions to {TARGET.name}.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--trials", type=int, default=1296, help="for each first roll")
    parser.add_argument("--reply-trials", type=int, default=216)
    parser.add_argument("--full", action="store_true", help="play each trial to the end")
    parser.add_argument("--jobs", type=int, help="threads (default: one for each core)")
    parser.add_argument("--cache", type=Path, default=ROOT / ".cache/openings")
    asyncio.run(write_table(parser.parse_args()))


if __name__ == "__main__":
    main()
