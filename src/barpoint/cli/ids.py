"""Position IDs from arguments or standard input."""

import argparse
import io
import re
import sys
from collections.abc import Iterable, Iterator, Sequence

from barpoint.errors import BarpointError
from barpoint.formats.ids.find import MAX_PASTE_CHARS, find_id, id_prefix, parse_id

_POSITION_HALF = re.compile(r"ID\b.*[:=] *[A-Za-z0-9+/]{14}\W*$", re.IGNORECASE)
_ONE_WORD = re.compile(r"-*+\w[-\w+/=:]*")


def add_ids_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "ids", nargs="*", metavar="ID", help="an XGID, GNUbg ID or OGID; with none, one a line from standard input"
    )


def read_ids(given: Sequence[str]) -> Iterator[str]:
    """The ID in each argument or, with none, each ID on standard input as it arrives."""
    if given:
        yield from map(_id_in, given)
        return
    if sys.stdin is None:
        raise BarpointError("No ID was given, and standard input is closed.")
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace")
    yield from _ids_among(_whole_lines(iter(lambda: sys.stdin.readline(MAX_PASTE_CHARS + 1), "")))


def _id_in(text: str) -> str:
    """Text with no ID is left to be refused."""
    return find_id(text) or text


def _whole_lines(lines: Iterable[str]) -> Iterator[str]:
    """Without blank ones, and with the two lines of GNU Backgammon's copied ID made one."""
    held = ""
    for line in lines:
        if len(line) > MAX_PASTE_CHARS:
            raise BarpointError(f"A line of over {MAX_PASTE_CHARS:,} characters is too long to hold a position ID.")
        if not (line := line.strip()):
            continue
        is_half = _POSITION_HALF.search(line[-200:]) and ":" not in (find_id(line) or "")
        if held and not is_half and re.search(r"(?i)(\b|XG)ID\b", line):
            line = f"{held}\n{line}"
        elif held:
            yield held
        held = line if is_half else ""
        if not held:
            yield line
    if held:
        yield held


def _ids_among(lines: Iterable[str]) -> Iterator[str]:
    """In a list of IDs, a line of plain words is a bad ID. Other text shows a paste, whose words are passed over."""
    is_paste, is_repeat, last, passed = False, False, "", ""
    for line in lines:
        found = find_id(line)
        is_bad_id = _ONE_WORD.fullmatch(line) or (last and re.fullmatch(r"[\w ]+", line))
        if found or (is_bad_id and not is_paste):
            is_paste = is_paste or (found or line).lower() not in (
                line.lower(),
                f"xgid={line.lower()}",
                f"ogid={line.lower()}",
            )
            text = _id_in(line)
            is_repeat = is_paste and not is_repeat and bool(last) and _is_same_position_again(last, text)
            if not is_repeat:
                yield text
            last, passed = text, ""
        else:
            is_paste, passed = True, f"{passed} {line}"
            if len(passed) > MAX_PASTE_CHARS:
                raise BarpointError(f"Over {MAX_PASTE_CHARS:,} characters with no position ID is too long for a paste.")
    if passed and not last:
        yield passed


def _is_same_position_again(first: str, second: str) -> bool:
    """BGBlitz, for one, gives two kinds of ID."""
    if id_prefix(first) == id_prefix(second):
        return False
    one, other = parse_id(first), parse_id(second)
    return (one.position, sorted(one.dice or ())) == (other.position, sorted(other.dice or ()))
