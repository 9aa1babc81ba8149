"""`barpoint hint`: rank the plays of a position or, where it has no dice, judge the cube."""

import argparse
import json
import sys
from collections.abc import Callable

from barpoint.cli.console import show_progress
from barpoint.cli.hint_output import PLAYS_SHOWN, Hint, as_record, as_text
from barpoint.cli.ids import add_ids_argument, read_positions
from barpoint.cli.ordered_output import answer_in_order
from barpoint.engine.engine import Engine
from barpoint.engine.local import MOST_JOBS, threaded_engine
from barpoint.engine.plans import FULL, MOST_SEED, MOST_TRIALS, PICKING_DEPTH, PLAY_DEPTHS
from barpoint.engine.rollout import Rollout, contenders
from barpoint.engine.wire import DEPTHS
from barpoint.errors import BarpointError
from barpoint.rules import Phase, State


def configure(parser: argparse.ArgumentParser) -> None:
    add_ids_argument(parser)
    effort = parser.add_mutually_exclusive_group()
    effort.add_argument("--depth", type=int, choices=DEPTHS, help="rolls to look ahead (default: 2)")
    effort.add_argument("--rollout", action="store_true", help="play out the best plays, or the cube decision")
    parser.add_argument("--all", action="store_true", help=f"show every play, not the best {PLAYS_SHOWN}; --json does")
    parser.add_argument("--jobs", type=_from(1, MOST_JOBS), metavar="N", help="threads (default: one for each core)")
    rollout = parser.add_argument_group("with --rollout")
    rollout.add_argument("--full", action="store_true", help="play each trial to the end")
    trials = f"rounded up to a multiple of 36 (default: until it is sure, within a limit; {FULL.most} with --full)"
    rollout.add_argument("--trials", type=_from(1, MOST_TRIALS), metavar="N", help=trials)
    rollout.add_argument("--seed", type=_from(0, MOST_SEED), metavar="N", help="of the dice (default: 1)")
    rollout.add_argument("--play-depth", type=int, choices=PLAY_DEPTHS, help="play every turn at this depth")


def _from(least: int, most: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not (text.isdecimal() and len(text) < 20 and least <= int(text) <= most):
            raise argparse.ArgumentTypeError(f"must be a whole number from {least} to {most}")
        return int(text)

    return number


def run(args: argparse.Namespace) -> None:
    if not args.rollout and (args.full or (args.trials, args.seed, args.play_depth) != (None, None, None)):
        args.refuse("--full, --trials, --seed and --play-depth need --rollout")
    engine = threaded_engine(args.jobs)
    is_watched = args.rollout and not args.json and sys.stderr.isatty()

    async def answer(question: tuple[int, State]) -> str:
        number, state = question
        if state.phase is Phase.OVER:
            raise BarpointError("That game is over, so there is nothing to decide.")
        hint = await (_roll_out if args.rollout else _search)(engine, state, args)
        return json.dumps(as_record(hint)) if args.json else "\n" * bool(number) + as_text(hint, args.all)

    # A rollout fills the threads by itself, so its progress can be shown alone.
    at_once = 0 if is_watched else 1 if args.rollout else 2 * engine.jobs
    answer_in_order(enumerate(read_positions(args.ids)), answer, at_once)


async def _search(engine: Engine, state: State, args: argparse.Namespace) -> Hint:
    depth = 2 if args.depth is None else args.depth
    if state.dice:
        return Hint(state, plays=await engine.rank_plays(state, depth))
    return Hint(state, verdict=await engine.judge_cube(state, depth))


async def _roll_out(engine: Engine, state: State, args: argparse.Namespace) -> Hint:
    plays = await engine.rank_plays(state, PICKING_DEPTH) if state.dice else ()
    if state.dice and not plays:
        return Hint(state)
    seed = 1 if args.seed is None else args.seed
    rollout = await Rollout.begin(
        engine, state, contenders(plays), full=args.full, trials=args.trials, seed=seed, depth=args.play_depth
    )
    try:
        while not rollout.is_finished:
            if not args.json:
                show_progress(f"{rollout.played:,} of {rollout.trials:,} trials, {rollout.certainty:.0%} sure")
            await rollout.advance(engine)
    finally:
        show_progress("")
    return Hint(state, plays, rollout.cube.verdict if rollout.cube else None, rollout)
