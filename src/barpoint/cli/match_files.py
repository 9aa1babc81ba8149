"""Match files on disk."""

import argparse
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from barpoint.cli.console import counted, print_error
from barpoint.formats.codepages import ENCODINGS, CodePage
from barpoint.formats.decoding import chosen_code_page
from barpoint.formats.errors import FormatError
from barpoint.formats.kinds import has_match_extension, is_junk
from barpoint.formats.limits import size_limit
from barpoint.formats.match_file import read_all
from barpoint.formats.results import Found, Refused
from barpoint.rules import Match, Rules

FILE_HELP = "a match file, a zip or folder of them, or - for standard input"


def add_files_arguments(parser: argparse.ArgumentParser) -> None:
    """Gives a command the `files` that `read_matches` reads, and the flags that say how."""
    parser.add_argument("files", nargs="+", metavar="FILE", help=FILE_HELP)
    add_encoding_flag(parser)


def add_encoding_flag(parser: argparse.ArgumentParser) -> None:
    choices = f"of files that are not Unicode, such as {', '.join(ENCODINGS)} (default cp1252)"
    parser.add_argument("--encoding", metavar="NAME", help=choices)


@contextmanager
def read_matches(args: argparse.Namespace) -> Iterator[Iterator[Found]]:
    """`with read_matches(args) as found:` gives each match in the files, folders and zips, as it is read.

    A bad file that was named itself raises at once. One among many in a folder, zip or file is reported on standard
    error and the rest go on; the command then fails as it leaves the block, with its work done.
    """
    page = chosen_code_page(args.encoding)
    refused: list[Refused] = []

    def found() -> Iterator[Found]:
        for name in args.files:
            for each in _results(name, page):
                if isinstance(each, Found):
                    yield each
                elif each.name == name and not each.number:
                    raise _named(each)
                else:
                    refused.append(each)
                    print_error(_named(each))

    yield found()
    if refused:
        raise FormatError(f"{counted(len(refused), 'match')} could not be read.")


def heading(match: Match) -> str:
    (left, right), length, rules = match.players, match.settings.length, match.settings.rules
    kind = f"{length}-point match" if length else "money session"
    return f"{left} v {right}, {kind}" + f", {rules.capitalize()}" * (rules is not Rules.STANDARD)


def label(result: Found | Refused) -> str:
    return f"{result.name}, match {result.number}" if result.number else result.name


def _named(refused: Refused) -> FormatError:
    return type(refused.error)(f"{label(refused)}: {refused.error}")


def _results(name: str, page: CodePage) -> Iterator[Found | Refused]:
    """At least one. In a folder or a zip, what has no match file's extension is passed over without complaint."""
    if not name:
        raise FormatError("The name of the match file is empty.")
    is_empty = True
    for path in _files_in(name) if name != "-" and os.path.isdir(name) else [name]:
        try:
            results = read_all(path, _content(path), page, with_analysis=False)
        except OSError as error:
            if path == name:
                raise
            results = iter([Refused(path, FormatError(error.strerror))])
        for each in results:
            if isinstance(each, Found) or each.name == name or has_match_extension(each.name):
                is_empty = False
                yield each
    if is_empty:
        raise FormatError(f"{name}: There is no match file in it.")


def _files_in(folder: str) -> list[str]:
    paths = (path for path in Path(folder).rglob("*") if has_match_extension(path.name) and path.is_file())
    return sorted(str(path) for path in paths if not is_junk(path.relative_to(folder).as_posix()))


def _content(name: str) -> bytes:
    if name != "-":
        with open(name, "rb") as file:
            return _limited(file)
    if sys.stdin is None:
        raise FormatError("Standard input is closed, so there is no match to read.")
    return _limited(sys.stdin.buffer)


def _limited(file: BinaryIO) -> bytes:
    """Reads just past the size limit at most, so that an endless source is refused too."""
    start = file.read(4)
    return start + file.read(size_limit(start))
