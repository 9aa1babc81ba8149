"""`barpoint convert`: a match file written again as `.mat` or `.sgf`."""

import argparse
from pathlib import Path

from barpoint.cli.common import add_json_flag, print_json
from barpoint.cli.match_files import FILE_HELP, is_same_file, read_match_file, write_whole
from barpoint.errors import BarpointError
from barpoint.formats import make_mat, make_sgf

_WRITERS = {".mat": make_mat, ".txt": make_mat, ".sgf": make_sgf}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", metavar="IN", help=FILE_HELP)
    parser.add_argument("target", metavar="OUT", type=Path, help="the file to write, ending in .mat or .sgf")
    add_json_flag(parser)


def run(args: argparse.Namespace) -> None:
    target: Path = args.target
    write = _WRITERS.get(target.suffix.lower())
    if write is None:
        raise BarpointError(f"{target}: the name must end in .mat or .sgf, which says what to write.")
    match = read_match_file(args.source)
    if is_same_file(args.source, target):
        raise BarpointError(f"{target}: that is the file being read, and its remarks would be lost. Give another name.")
    write_whole(target, write(match))
    games, notes = match.state.game + 1, dict(match.details).get("notes", "").splitlines()
    if args.json:
        print_json({"file": str(target), "games": games, "notes": notes})
    else:
        print(f"Wrote {games} game{'s' * (games != 1)} to {target}", *notes, sep="\n")
