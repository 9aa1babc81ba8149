"""The entry point: picks a command, and turns every expected failure into one line on standard error."""

import argparse
import importlib
import os
import re
import sys
from collections.abc import Sequence
from typing import NoReturn

from barpoint.cli.console import forgive_encoding, print_error
from barpoint.errors import BarpointError

# Each is a module of this package with `configure(parser)` and `run(args)`, imported only when it is asked for.
COMMANDS = {
    "serve": "serve the game on this machine (the default)",
    "build": "write the complete static site to a folder",
    "plays": "list the legal plays of a position",
    "hint": "rank the plays of a position, or judge its cube",
    "info": "summarise a match file",
    "convert": "convert a match file to .mat or .sgf",
    "review": "rate both players of a match file, and explain their mistakes",
    "leaks": "say where one player's equity goes, over many matches",
}

BAD_INPUT, BAD_USAGE, INTERRUPTED, BROKEN_PIPE = 1, 2, 130, 141

# Without its prefix an XGID usually starts with a dash, like a flag.
_BARE_XGID = re.compile(r"-[-A-Za-z]*:")


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        print_error(f"{message} (see '{self.prog} --help')")
        sys.exit(BAD_USAGE)


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command and return its exit status."""
    forgive_encoding(sys.stdout, sys.stderr)
    try:
        args = _parse(list(sys.argv[1:] if argv is None else argv))
        args.run(args)
        sys.stdout.flush()
    except BrokenPipeError:
        # The reader, such as `head`, has all it wants. Python would complain when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return BROKEN_PIPE
    except KeyboardInterrupt:
        return INTERRUPTED
    except BarpointError as error:
        print_error(str(error))
        return BAD_INPUT
    except OSError as error:
        cause = error.strerror or str(error)
        print_error(f"{error.filename}: {cause}" if error.filename else cause)
        return BAD_INPUT
    return 0


def _parse(words: list[str]) -> argparse.Namespace:
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        words = ["serve", *words]
    name, *rest = words
    if name not in COMMANDS:
        _answer_without_command(name)
    summary = COMMANDS[name]
    parser = _Parser(prog=f"barpoint {name}", description=f"{summary[0].upper()}{summary[1:]}.", allow_abbrev=False)
    module = importlib.import_module(f"barpoint.cli.{name}")
    module.configure(parser)
    if name not in ("serve", "build"):
        parser.add_argument("--json", action="store_true", help="print one JSON object a line, for programs")
    parser.set_defaults(refuse=parser.error, run=module.run)
    return parser.parse_intermixed_args([f"XGID={word}" if _BARE_XGID.match(word) else word for word in rest])


def _answer_without_command(word: str) -> NoReturn:
    if word == "--version":
        from importlib.metadata import version

        print(f"barpoint {version('barpoint')}")
    elif word in ("-h", "--help", "help"):
        print("usage: barpoint [COMMAND] [--help] [--version]\n\nPlay and learn backgammon.\n\ncommands:")
        print("\n".join(f"  {name:9}{summary}" for name, summary in COMMANDS.items()))
    else:
        _Parser(prog="barpoint").error(f"There is no command {word!r}. The commands are {', '.join(COMMANDS)}")
    sys.exit(0)
