"""Rows of match text that mail or an editor has broken over two lines, put together again."""

import re

from barpoint.formats.limits import MAX_LINE_CHARS
from barpoint.formats.passages import Line

CELL_WORDS = "doubles?|redoubles?|takes?|accepts?|drops?|pass(?:es)?|rejects?|beavers?|raccoons?|wins?|loss?es|resign"

_NARROWEST = 55  # Mail wraps at 60 columns or more, of which quoting takes a few.
_FLAGS = re.IGNORECASE | re.ASCII
_STOP = r"(?:bar|off|2[0-5]|1?\d)\*?"
_MOVE = rf"{_STOP}(?:/{_STOP})+(?:\([1-4]\))?\*?,?"
_TAIL = rf"{_MOVE}|=+>|\?+|points?|and|the|match|cannot|move|illegal|play|game|(?:back)?gammon|normal"
_WHOLE_WORD = re.compile(rf"{_TAIL}|\d\d:|(?:{CELL_WORDS})(?:s|ed)?", _FLAGS)
_IS_MOVE = re.compile(_MOVE, _FLAGS)
_REST_OF_CELL = re.compile(rf"(?:(?:{_TAIL}|\d+)(?:\s++|$))++(?:$|\d+\)|\d\d:|{CELL_WORDS})|\(\d+;", _FLAGS)


def rejoined(row: Line, following: Line) -> Line | None:
    """The two as one line, if the second is the rest of the first."""
    rest = following.text.lstrip()
    last, first = row.text.rsplit(None, 1)[-1], rest.split(None, 1)[0]
    if not _NARROWEST <= len(row.text.expandtabs()) + 1 + len(first) <= MAX_LINE_CHARS:
        return None
    if first.isdigit() and rest == first and not re.fullmatch(r"=+>|wins?|loss?es", last, _FLAGS):
        separator = "" if _is_cut_word(last, following) else None  # Else a page number, perhaps.
    elif _is_cut_word(last, following) or re.search(r"\(\d[^()]*$", row.text):
        separator = ""
    else:
        separator = " " if _REST_OF_CELL.match(rest) else None
    return None if separator is None else Line(row.number, row.text + separator + rest)


def _is_cut_word(last: str, following: Line) -> bool:
    first = following.text.split(None, 1)[0]
    is_two_moves = _IS_MOVE.fullmatch(last) and _IS_MOVE.fullmatch(first)
    return following.text.startswith(first) and not is_two_moves and _WHOLE_WORD.fullmatch(last + first) is not None
