"""Position IDs from arguments or standard input."""

import argparse
import io
import re
import sys
from collections.abc import Iterable, Iterator, Sequence

from barpoint.errors import BarpointError
from barpoint.formats.ids.find import MAX_PASTE_CHARS, find_id, id_prefix, parse_id
from barpoint.rules import State

_POSITION_HALF = re.compile(r"ID\b.*[:=] *[A-Za-z0-9+/]{14}\W*$", re.IGNORECASE)
_ONE_WORD = re.compile(r"-*+\w[-\w+/=:]*")


def add_ids_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("ids", nargs="*", metavar="ID", help="an XGID, GNUbg ID or OGID (default: standard input)")


def read_positions(given: Sequence[str]) -> Iterator[State]:
    """The position in each argument or, with none, each one on standard input as it arrives."""
    if given:
        return map(parse_id, given)
    if sys.stdin is None:
        raise BarpointError("No ID was given, and standard input is closed.")
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace", newline=None)
    return _positions_in(_whole_lines(iter(lambda: sys.stdin.readline(MAX_PASTE_CHARS + 1), "")))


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


def _positions_in(lines: Iterable[str]) -> Iterator[State]:
    """In a list of IDs, a line of plain words is a bad ID. Other text shows a paste, whose words are passed over."""
    is_paste, has_found, passed = False, False, ""
    last_kind, last_question = "", None
    for line in lines:
        found = find_id(line) or ""
        is_plain = _ONE_WORD.fullmatch(line) or (has_found and re.fullmatch(r"[\w ]+", line))
        if not found and (is_paste or not is_plain):
            is_paste, passed = True, f"{passed} {line}"
            if len(passed) > MAX_PASTE_CHARS:
                raise BarpointError(f"Over {MAX_PASTE_CHARS:,} characters with no position ID is too long for a paste.")
            continue
        state, kind = parse_id(line), id_prefix(found)
        is_paste = is_paste or not found.lower().endswith(line.lower())
        question = state.position, sorted(state.dice or ())
        is_repeat = is_paste and kind != last_kind and question == last_question  # BGBlitz gives two kinds of ID.
        if not is_repeat:
            yield state
        has_found, passed, last_kind, last_question = True, "", kind, None if is_repeat else question
    if passed and not has_found:
        yield parse_id(passed)
