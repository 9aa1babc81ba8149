"""What commands share: position IDs from arguments or standard input, and JSON output."""

import argparse
import io
import json
import sys
from collections.abc import Iterator, Sequence

from barpoint.errors import BarpointError

MAX_LINE = 4096


def add_json_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object a line, for programs")


def add_ids_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "ids", nargs="*", metavar="ID", help="an XGID or GNUbg ID; with none, one a line from standard input"
    )


def read_ids(given: Sequence[str]) -> Iterator[str]:
    """The IDs given as arguments or, with none, each line of standard input that is not blank, as it arrives."""
    if given:
        yield from given
        return
    if sys.stdin is None:
        raise BarpointError("No ID was given, and standard input is closed.")
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace")
    while line := sys.stdin.readline(MAX_LINE + 1):
        if len(line) > MAX_LINE:
            raise BarpointError(f"A line of over {MAX_LINE} characters is too long to be a position ID.")
        if line.strip():
            yield line.strip()


def print_json(value: object) -> None:
    """Print one line at once, so that a program at the other end of a pipe can ask and wait."""
    print(json.dumps(value), flush=True)
