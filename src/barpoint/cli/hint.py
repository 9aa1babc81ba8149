"""`barpoint hint`: rank the plays of a position or, where it has no dice, judge the cube."""

import argparse
import json
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, replace
from typing import NamedTuple

from barpoint.cli.console import show_progress
from barpoint.cli.ids import add_ids_argument, read_positions
from barpoint.cli.ordered_output import answer_in_order
from barpoint.engine.answers import Chances, CubeVerdict, RankedPlay
from barpoint.engine.engine import Engine
from barpoint.engine.local import MOST_JOBS, threaded_engine
from barpoint.engine.plans import FULL, MOST_SEED, MOST_TRIALS, PICKING_DEPTH, PLAY_DEPTHS
from barpoint.engine.rollout import RolledPlay, Rollout, contenders
from barpoint.engine.wire import DEPTHS
from barpoint.errors import BarpointError
from barpoint.formats.ids.xgid import make_board, make_xgid
from barpoint.formats.notation import make_play
from barpoint.rules import Phase, State

_PLAYS_SHOWN = 10
_DIGITS = 5
_EQUITIES = {"no_double": "No double", "double_take": "Double, take", "double_pass": "Double, pass"}


class Hint(NamedTuple):
    state: State
    plays: Sequence[RankedPlay] = ()
    verdict: CubeVerdict | None = None
    rollout: Rollout | None = None

    def ranking(self) -> Sequence[RankedPlay | RolledPlay]:
        """Plays that were not rolled out follow those that were, as far behind the search's best as it put them."""
        if not self.rollout:
            return self.plays
        rolled = {play.position: play for play in self.rollout.plays}
        drift = rolled[self.plays[0].position].equity - self.plays[0].equity
        ceiling = min(play.equity for play in rolled.values())
        others = [play for play in self.plays if play.position not in rolled]
        return [*rolled.values(), *(replace(play, equity=min(play.equity + drift, ceiling)) for play in others)]

    def margins(self) -> dict[str, float]:
        cube = self.rollout.cube if self.rollout else None
        return {"no_double": cube.no_double_margin, "double_take": cube.double_take_margin} if cube else {}


def configure(parser: argparse.ArgumentParser) -> None:
    add_ids_argument(parser)
    effort = parser.add_mutually_exclusive_group()
    effort.add_argument("--depth", type=int, choices=DEPTHS, help="rolls to look ahead (default: 2)")
    effort.add_argument("--rollout", action="store_true", help="play out the best plays, or the cube decision")
    parser.add_argument("--all", action="store_true", help=f"show every play, not the best {_PLAYS_SHOWN}; --json does")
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
        return json.dumps(_as_record(hint)) if args.json else "\n" * bool(number) + _as_text(hint, args.all)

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


def _as_record(hint: Hint) -> dict[str, object]:
    record: dict[str, object]
    if verdict := hint.verdict:
        equities = {name: round(getattr(verdict, name), _DIGITS) for name in _EQUITIES}
        cube = {**equities, "available": verdict.available}
        cube |= {f"{name}_interval": _interval(getattr(verdict, name), size) for name, size in hint.margins().items()}
        record = {"cube": cube, "chances": _chances_record(verdict.chances)}
    else:
        depths = {play.position: play.depth for play in hint.plays}
        record = {"plays": [_play_record(hint.state, play, depths[play.position]) for play in hint.ranking()]}
    if rollout := hint.rollout:
        certainty = round(rollout.certainty, _DIGITS)
        facts = {"trials": rollout.played, "full": rollout.is_full, "seed": rollout.seed, "certainty": certainty}
        record["rollout"] = {**facts, "engine": rollout.engine_identity}
    return record


def _play_record(state: State, play: RankedPlay | RolledPlay, depth: int) -> dict[str, object]:
    record: dict[str, object] = {
        "play": make_play(state.position, play.steps),
        "board": make_board(play.position),
        "equity": round(play.equity, _DIGITS),
        "depth": depth,
        "chances": _chances_record(play.chances),
    }
    if isinstance(play, RolledPlay):
        record |= {"trials": play.trials, "interval": _interval(play.equity, play.margin)}
    return record


def _interval(equity: float, margin: float) -> list[float]:
    return [round(equity - margin, _DIGITS), round(equity + margin, _DIGITS)]


def _chances_record(chances: Chances) -> dict[str, float]:
    return {name: round(chance, _DIGITS) for name, chance in asdict(chances).items()}


def _as_text(hint: Hint, every_play: bool) -> str:
    lines = [make_xgid(hint.state)]
    lines += _cube_lines(hint, hint.verdict) if hint.verdict else _play_lines(hint, every_play)
    if rollout := hint.rollout:
        kind, sure = "Full" if rollout.is_full else "Short", min(rollout.certainty, 0.999)
        lines.append(f"{kind} rollout of {rollout.played:,} trials, seed {rollout.seed}. Intervals are 95%.")
        lines.append(f"It is {sure:.1%} sure that more trials would choose the same.")
    return "\n".join(lines)


def _play_lines(hint: Hint, every_play: bool) -> Iterator[str]:
    plays = hint.ranking()
    if not plays:
        yield "No checker can move."
        return
    shown = plays if every_play else plays[:_PLAYS_SHOWN]
    names = [make_play(hint.state.position, play.steps) for play in shown]
    heading, bases = "Judged by" if hint.rollout else "Depth", [_basis(play, bool(hint.rollout)) for play in shown]
    width, basis_width = max(len("Play"), *map(len, names)), max(map(len, [heading, *bases]))
    yield f"{'':4}  {'Play':{width}}  Equity    Loss  {heading:>{basis_width}}     Win  Gammon  Lose gammon"
    for rank, (name, basis, play) in enumerate(zip(names, bases, shown, strict=True), 1):
        loss = f"{plays[0].equity - play.equity:.3f}" if rank > 1 else ""
        chances = f"{play.chances.win:6.1%}  {play.chances.win_gammon:6.1%}  {play.chances.lose_gammon:11.1%}"
        yield f"{rank:4}  {name:{width}}  {play.equity:+.3f}  {loss:>6}  {basis:>{basis_width}}  {chances}"
    if len(shown) < len(plays):
        yield f"{'':4}  and {len(plays) - len(shown)} more (--all shows them)"


def _basis(play: RankedPlay | RolledPlay, is_among_rolled: bool) -> str:
    if isinstance(play, RolledPlay):
        return f"{play.trials:,} trials ±{play.margin:.3f}"
    return f"depth {play.depth}" if is_among_rolled else str(play.depth)


def _cube_lines(hint: Hint, verdict: CubeVerdict) -> Iterator[str]:
    chances, margins = verdict.chances, hint.margins()
    yield f"Win   {chances.win:6.1%}  (gammon {chances.win_gammon:.1%}, backgammon {chances.win_backgammon:.1%})"
    yield f"Lose  {chances.lose:6.1%}  (gammon {chances.lose_gammon:.1%}, backgammon {chances.lose_backgammon:.1%})"
    for name, label in list(_EQUITIES.items())[: None if verdict.available else 1]:
        yield f"{label:13} {getattr(verdict, name):+.3f}" + (f" ±{margins[name]:.3f}" if name in margins else "")
    yield _action(hint.state, verdict)


def _action(state: State, verdict: CubeVerdict) -> str:
    if state.offers > 1:
        taking = verdict.double_take if state.actor == state.turn else -verdict.double_take
        offer = "beaver" if state.offers == 2 else "raccoon"
        return f"{'Take' if taking > -verdict.double_pass else 'Pass'} the {offer}."
    if not verdict.available:
        return state.why_no_double() or "The cube is dead: a win at its present value wins the match."
    double = "double" if state.cube.owner is None else "redouble"
    offer = double if verdict.should_double else f"too good to {double}" if verdict.too_good else f"no {double}"
    answer = "beaver" if verdict.should_beaver else "take" if verdict.should_take else "pass"
    return f"{offer.capitalize()}, {answer}."
