"""`barpoint convert`: matches written again as `.mat` or `.sgf`."""

import argparse
import errno
import os
import sys
import tempfile
from pathlib import Path

from barpoint.cli.console import counted, print_json
from barpoint.cli.match_files import FILE_HELP, add_encoding_flag, read_matches
from barpoint.errors import BarpointError
from barpoint.formats import make_mat, make_sgf
from barpoint.formats.errors import printable
from barpoint.formats.notes import notes_of

_WRITERS = {".mat": make_mat, ".txt": make_mat, ".sgf": make_sgf}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs=1, metavar="IN", help=FILE_HELP)
    parser.add_argument("target", metavar="OUT", type=Path, help="the file to write, ending in .mat or .sgf")
    add_encoding_flag(parser)


def run(args: argparse.Namespace) -> None:
    target: Path = args.target
    write = _WRITERS.get(target.suffix.lower())
    if write is None:
        raise BarpointError(f"{target}: the name must end in .mat or .sgf, which says what to write.")
    with read_matches(args) as matches:
        found = list(matches)
    if any(_is_same_file(name, target) for name in {*args.files, *(each.name for each in found)}):
        raise BarpointError(f"{target}: that is the file being read, and would lose its analysis. Give another name.")
    _write_whole(target, "".join(write(each.match, each.comments) for each in found))
    games = sum(each.match.state.game + 1 for each in found)
    prefix = "Match {}: " if len(found) > 1 else ""
    notes = [prefix.format(number) + note for number, each in enumerate(found, 1) for note in notes_of(each.match)]
    if args.json:
        print_json({"file": str(target), "matches": len(found), "games": games, "notes": notes})
    else:
        of_matches = f" of {len(found)} matches" * (len(found) > 1)
        print(f"Wrote {counted(games, 'game')}{of_matches} to {printable(target)}", *notes, sep="\n")


def _is_same_file(name: str, path: Path) -> bool:
    """Whether a match is being read from this path, by any of its names or through standard input."""
    try:
        return os.path.samestat(os.fstat(sys.stdin.fileno()) if name == "-" else os.stat(name), path.stat())
    except OSError:
        return False


def _write_whole(path: Path, text: str) -> None:
    """Write beside the file and then swap, so that a failure leaves whatever was there."""
    target = Path(os.path.realpath(path))
    try:
        if target.exists() and not target.is_file():
            target.write_bytes(text.encode("utf-8"))  # A swap would destroy a pipe or a device.
            return
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".barpoint-") as folder:
            draft = Path(folder, "draft")
            draft.write_bytes(text.encode("utf-8"))
            if target.is_file():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
