"""The cells of one game in Jellyfish match text, and which player's column each is in."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from barpoint.formats.errors import FormatError, error_at, quoted
from barpoint.formats.limits import MAX_LINE_CHARS, check_game
from barpoint.formats.passages import Line
from barpoint.text import t

_FLAGS = re.IGNORECASE | re.ASCII
_CELL_WORDS = "doubles?|redoubles?|takes?|accepts?|drops?|pass(?:es)?|rejects?|beavers?|raccoons?|wins?|loss?es|resign"
ROW_NUMBER = re.compile(r"\s*+(\d{1,6}) ?\)", _FLAGS)
_REPEATED_NUMBER = re.compile(r"(?<=\s)\d{1,6}\)", _FLAGS)
_CELL = re.compile(rf"(?<![^\s)])(?:\d\d ?:|(?:{_CELL_WORDS})(?:s|ed)?\b)", _FLAGS)
_DUMP = re.compile(r"\(\d++;(?:[^;]*+;){39}\)")
_LOOKS_LIKE_PLAY = re.compile(r"\d/\d|/off|bar/|\d points?\b|=> ?\d|: ?\d+ .*: ?\d+$", _FLAGS)

_TAB_WIDTHS = range(2, 9)
_RIGHT_COLUMN = 26
"""From the margin. Left cells begin at 2 to 6, and right ones at 32 or later."""
_SLACK = 4


# For putting together a row that mail or an editor has broken over two lines.
_NARROWEST = 55  # Mail wraps at 60 columns or more, of which quoting takes a few.
_STOP = r"(?:bar|off|2[0-5]|1?\d)\*?"
_MOVE = rf"{_STOP}(?:/{_STOP})+(?:\([1-4]\))?\*?,?"
_TAIL = rf"{_MOVE}|=+>|\?+|points?|and|the|match|cannot|move|illegal|play|game|(?:back)?gammon|normal"
_WHOLE_WORD = re.compile(rf"{_TAIL}|\d\d:|(?:{_CELL_WORDS})(?:s|ed)?", _FLAGS)
_IS_MOVE = re.compile(_MOVE, _FLAGS)
_REST_OF_CELL = re.compile(rf"(?:(?:{_TAIL}|\d+)(?:\s++|$))++(?:$|\d+\)|\d\d:|{_CELL_WORDS})|\(\d+;", _FLAGS)

_Fail = Callable[[FormatError], None]


class Cell(NamedTuple):
    line: int
    side: int | None
    text: str
    is_numbered: bool = False


class _Row(NamedTuple):
    line: int
    text: str
    start: int
    """Where its number ends; 0 if it has none."""
    offsets: list[int]

    def column(self, offset: int, width: int) -> int:
        return len(self.text[:offset].expandtabs(width))


def not_a_cell(text: str) -> str:
    return t("{text} is not a roll, a cube action or a result.", text=quoted(text))


def cells_of(lines: list[Line], fail: _Fail) -> tuple[list[Cell], list[int]]:
    """The cells under a score line, in order, and the row numbers that are missing. `fail` hears of each bad line."""
    layout, rows, gaps = _Layout(lines[0].text), list[_Row](), list[int]()
    last_number = size = 0
    for line in _row_lines(lines[1:], fail):
        if numbered := ROW_NUMBER.match(line.text):
            gaps += [last_number + 1] if int(numbered[1]) > last_number + 1 else []
            last_number = int(numbered[1])
        for row in _rows_on(line, numbered.end() if numbered else 0):
            if stray := row.text[row.start : row.offsets[0] if row.offsets else None].strip(" \t?"):
                fail(error_at(row.line, not_a_cell(stray)))
            rows.append(row)
            layout.measure(row)
            size += len(row.offsets)
        check_game(line.number, size // 2)
    cells = [cell for row in rows for cell in layout.cells(row)]
    moves = [index for index, cell in enumerate(cells) if not cell.text.startswith(";")]
    if len(moves) > 1 and cells[moves[0]].side is None and cells[moves[1]].side == 0:
        cells[moves[0]] = cells[moves[0]]._replace(side=1)
    return cells, gaps


def _row_lines(lines: list[Line], fail: _Fail) -> list[Line]:
    rows: list[Line] = []
    follows_row = False
    for line in lines:
        if follows_row and (whole := _rejoined(rows[-1], line)):
            rows[-1] = whole
        elif follows_row := _is_row(line, fail):
            rows.append(line)
    return rows


def _is_row(line: Line, fail: _Fail) -> bool:
    """False for a remark. Fails for a line that is neither, since it may be a damaged row."""
    words = " ".join(line.text.split())
    if words.startswith(tuple(";#|+*=[-_")) and not re.match(r"; ?set pos", words, _FLAGS):
        return False
    if len(line.text) > MAX_LINE_CHARS:
        fail(error_at(line.number, t("the line is longer than the limit of {limit} characters.", limit=MAX_LINE_CHARS)))
        return False
    if words.startswith(";") or ROW_NUMBER.match(words) or _CELL.match(words):
        return True
    if _LOOKS_LIKE_PLAY.search(words) and not re.search(r"\b(?:[a-z]{2,}+ ){3}", words, _FLAGS):
        fail(error_at(line.number, t("{text} is not a row of a game. It may have been wrapped.", text=quoted(words))))
    return False


def _rows_on(line: Line, start: int) -> Iterator[_Row]:
    """Backgammon Galaxy starts a second row in mid-line."""
    number, text = line
    if text.lstrip().startswith(";"):
        yield _Row(number, text, 0, [text.index(";")])
    elif start and (again := _REPEATED_NUMBER.search(_masked(text), start)):
        yield _row(number, text[: again.start()], start)
        yield _row(number, text[again.start() :], len(again[0]))
    else:
        yield _row(number, text, start)


def _row(number: int, text: str, start: int) -> _Row:
    return _Row(number, text, start, [found.start() for found in _CELL.finditer(_masked(text), start)])


def _masked(text: str) -> str:
    """The position after `Illegal play` holds names, which must not be taken for cells."""
    return _DUMP.sub(lambda found: "#" * len(found[0]), text) if ";" in text else text


class _Layout:
    """Where a game's columns are. A tab may be any width, so a cell has a side only where no width gives the other."""

    def __init__(self, score_line: str) -> None:
        self._indent = score_line[: len(score_line) - len(score_line.lstrip())]
        self._number = self._indent + "   "
        self._rights = {width: len(self._indent.expandtabs(width)) + _RIGHT_COLUMN for width in _TAB_WIDTHS}
        # Mail and web pages squeeze spaces and trim lines. Then a cell alone on its row may be either player's.
        self._has_gaps = _has_gap(score_line)
        self._has_indents = bool(self._indent)
        self._is_tab_separated = False

    def measure(self, row: _Row) -> None:
        self._has_gaps = self._has_gaps or _has_gap(row.text)
        self._has_indents = self._has_indents or row.text[0].isspace()
        if len(row.offsets) > 1 and row.start and self._has_gaps:
            for width, right in self._rights.items():
                self._rights[width] = min(right, row.column(row.offsets[1], width) - _SLACK)
        if len(row.offsets) > 1 and re.search(r"\S\t$", row.text[: row.offsets[1]]):
            self._is_tab_separated |= row.column(row.offsets[1], 8) < len(self._indent.expandtabs()) + _RIGHT_COLUMN

    def cells(self, row: _Row) -> Iterator[Cell]:
        if row.start:
            self._number = row.text[: row.start]
        side = self._first_side(row) if row.offsets else None
        for begin, end in zip(row.offsets, [*row.offsets[1:], None], strict=False):
            yield Cell(row.line, side, " ".join(row.text[begin:end].split()), bool(row.start))
            side = 1 if side == 0 else None

    def _first_side(self, row: _Row) -> int | None:
        before = row.text[row.start : row.offsets[0]]
        if row.text[row.offsets[0]] == ";":
            return None
        if self._is_tab_separated and "\t\t" in before:
            return 1
        has_tabs = "\t" in row.text or "\t" in self._indent
        sides = {self._side(row, width) for width in (_TAB_WIDTHS if has_tabs else [8])} - {None}
        if len(row.offsets) > 1:
            return int(sides == {1})
        is_left_sure = self._has_gaps and (self._has_indents or bool(row.start))
        return sides.pop() if sides == {1} or (sides == {0} and is_left_sure) else None

    def _side(self, row: _Row, width: int) -> int | None:
        column, margin = row.column(row.offsets[0], width), len(self._indent.expandtabs(width))
        middle = margin + _RIGHT_COLUMN // 2
        if column <= max(len(self._number.expandtabs(width)) + 1 + _SLACK, 0 if "\t" in row.text else middle - 1):
            # At the margin, a line with no number has been wrapped or trimmed.
            return 0 if row.start or column > margin + 1 else None
        return 1 if column >= max(self._rights[width], middle) else None


def _has_gap(text: str) -> bool:
    return " " * 5 in text or " " * 9 in text.expandtabs()


def _rejoined(row: Line, following: Line) -> Line | None:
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
