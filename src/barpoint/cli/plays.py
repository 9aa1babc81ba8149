"""`barpoint plays`: list the legal plays."""

import argparse

from barpoint.cli.console import print_json
from barpoint.cli.ids import add_ids_argument, read_positions
from barpoint.errors import BarpointError
from barpoint.formats.ids.xgid import make_board, make_xgid
from barpoint.formats.notation import make_play
from barpoint.rules import legal_plays

configure = add_ids_argument


def run(args: argparse.Namespace) -> None:
    for state in read_positions(args.ids):
        if state.dice is None:
            raise BarpointError(f"{make_xgid(state)} has no dice, so there is nothing to play.")
        plays = [
            {"play": make_play(state.position, play.steps), "board": make_board(play.position)}
            for play in legal_plays(state.position, state.dice)
        ]
        if args.json:
            print_json({"plays": plays})
        else:
            count = {0: "no legal play", 1: "1 legal play"}.get(len(plays), f"{len(plays)} legal plays")
            lines = [f"{max(state.dice)}-{min(state.dice)}: {count}", *(f"  {play['play']}" for play in plays)]
            print("\n".join(lines), flush=True)
