"""`barpoint hint`: rank the plays of a position or, where it has no dice, judge the cube."""

import argparse
import asyncio
from collections.abc import Sequence
from dataclasses import asdict

from barpoint.cli.common import add_ids_argument, add_json_flag, print_json, read_ids
from barpoint.engine.answers import Chances, CubeVerdict, RankedPlay
from barpoint.engine.local import local_engine
from barpoint.engine.wire import DEPTHS
from barpoint.errors import BarpointError
from barpoint.formats.ids import parse_id
from barpoint.formats.notation import make_play
from barpoint.formats.xgid import make_board, make_xgid
from barpoint.rules import Phase, State

PLAYS_SHOWN = 10
DIGITS = 5


def configure(parser: argparse.ArgumentParser) -> None:
    add_ids_argument(parser)
    parser.add_argument("--depth", type=int, choices=DEPTHS, default=2, help="rolls to look ahead (default: 2)")
    parser.add_argument("--all", action="store_true", help=f"show every play, not the best {PLAYS_SHOWN}; --json does")
    add_json_flag(parser)


def run(args: argparse.Namespace) -> None:
    # Not asyncio.run, which would hold back Ctrl-C while this waits for standard input.
    loop = asyncio.new_event_loop()
    try:
        engine = local_engine()
        for number, text in enumerate(read_ids(args.ids)):
            state = parse_id(text)
            if state.phase is Phase.OVER:
                raise BarpointError("That game is over, so there is nothing to decide.")
            if not args.json:
                print("\n" * bool(number) + make_xgid(state))
            if state.dice:
                _show_plays(state, loop.run_until_complete(engine.rank_plays(state, args.depth)), args)
            else:
                _show_cube(state, loop.run_until_complete(engine.judge_cube(state, args.depth)), args)
    finally:
        loop.close()


def _show_plays(state: State, plays: Sequence[RankedPlay], args: argparse.Namespace) -> None:
    if args.json:
        print_json({"plays": [_play_record(state, play) for play in plays]})
        return
    if not plays:
        print("No checker can move.", flush=True)
        return
    shown = plays if args.all else plays[:PLAYS_SHOWN]
    names = [make_play(state.position, play.steps) for play in shown]
    width = max(len("Play"), *map(len, names))
    print(f"{'':4}  {'Play':{width}}  Equity    Loss  Depth     Win  Gammon  Lose gammon")
    for rank, (name, play) in enumerate(zip(names, shown, strict=True), 1):
        loss = f"{plays[0].equity - play.equity:.3f}" if rank > 1 else ""
        chances = f"{play.chances.win:6.1%}  {play.chances.win_gammon:6.1%}  {play.chances.lose_gammon:11.1%}"
        print(f"{rank:4}  {name:{width}}  {play.equity:+.3f}  {loss:>6}  {play.depth:5}  {chances}", flush=True)
    if len(shown) < len(plays):
        print(f"{'':4}  and {len(plays) - len(shown)} more (--all shows them)", flush=True)


def _play_record(state: State, play: RankedPlay) -> dict[str, object]:
    return {
        "play": make_play(state.position, play.steps),
        "board": make_board(play.position),
        "equity": round(play.equity, DIGITS),
        "depth": play.depth,
        "chances": _chances_record(play.chances),
    }


def _chances_record(chances: Chances) -> dict[str, float]:
    return {name: round(chance, DIGITS) for name, chance in asdict(chances).items()}


def _show_cube(state: State, verdict: CubeVerdict, args: argparse.Namespace) -> None:
    equities = {name: getattr(verdict, name) for name in ("no_double", "double_take", "double_pass")}
    action, chances = _action(state, verdict), verdict.chances
    if args.json:
        record = {name: round(equity, DIGITS) for name, equity in equities.items()}
        print_json({"cube": record | {"available": verdict.available}, "chances": _chances_record(chances)})
        return
    print(f"Win   {chances.win:6.1%}  (gammon {chances.win_gammon:.1%}, backgammon {chances.win_backgammon:.1%})")
    print(f"Lose  {chances.lose:6.1%}  (gammon {chances.lose_gammon:.1%}, backgammon {chances.lose_backgammon:.1%})")
    for name, equity in list(equities.items())[: None if verdict.available else 1]:
        print(f"{name.replace('double_', 'double, ').replace('_', ' ').capitalize():13} {equity:+.3f}")
    print(action, flush=True)


def _action(state: State, verdict: CubeVerdict) -> str:
    if state.offers > 1:
        taking = verdict.double_take if state.actor == state.turn else -verdict.double_take
        return (
            f"{'Take' if taking > -verdict.double_pass else 'Pass'} the {'beaver' if state.offers == 2 else 'raccoon'}."
        )
    if not verdict.available:
        return state.why_no_double() or "The cube is dead: a win at its present value wins the match."
    double = "double" if state.cube.owner is None else "redouble"
    offer = double if verdict.should_double else f"too good to {double}" if verdict.too_good else f"no {double}"
    answer = "beaver" if verdict.should_beaver else "take" if verdict.should_take else "pass"
    return f"{offer.capitalize()}, {answer}."
