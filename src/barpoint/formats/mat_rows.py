"""The rows of one game in Jellyfish match text: which column each cell is in, and what it says."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from barpoint.errors import BarpointError
from barpoint.formats.errors import FormatError, quoted
from barpoint.formats.transcript import Action, GameRecord, Outcome, Verb, fault, is_same_name
from barpoint.formats.xgid import parse_board
from barpoint.rules.position import BAR, Position

MAX_LINE_CHARS = 2000
RIGHT_COLUMN = 20
"""Left cells begin at offsets 3 to 7, and right ones at 33 or later."""

_FLAGS = re.IGNORECASE | re.ASCII
_ROW_NUMBER = re.compile(r" *+(\d{1,6}) ?\)", _FLAGS)
_REPEATED_NUMBER = re.compile(r"(?<= )\d{1,6}\)", _FLAGS)
_WORDS = "doubles?|redoubles?|takes?|accepts?|drops?|pass(?:es)?|rejects?|beavers?|raccoons?|wins?|loss?es|resign"
_CELL = re.compile(rf"(?<![^ )])(?:\d\d ?:|(?:{_WORDS})(?:s|ed)?\b)", _FLAGS)
_DUMP = re.compile(r"\(\d++;(?:[^;]*+;){39}\)")
_LOOKS_LIKE_PLAY = re.compile(r"\d/\d|/off|bar/|\d points?\b|=> ?\d|: ?\d+ .*: ?\d+$", _FLAGS)
_SET_POSITION = re.compile(r"; ?set pos ?= ?(\S+?)(?:/(-?\d{1,2}))?(?: centred)?(?: turn=([01]))?", _FLAGS)
_LEVELS = {"normal": 1, "single": 1, "gammon": 2, "backgammon": 3}


class Line(NamedTuple):
    number: int
    text: str


class _Cell(NamedTuple):
    line: int
    side: int | None
    text: str


def read_rows(game: GameRecord, lines: list[Line], names: tuple[str, str]) -> list[int]:
    """Fill a game from its lines, of which the first is the score. Returns the row numbers that are missing."""
    cells, gaps = _cells(lines)
    hints: list[Outcome] = []
    for cell in cells:
        try:
            read = _read_cell(cell, names)
        except BarpointError as error:
            raise fault(cell.line, str(error)) from None
        if isinstance(read, Action):
            if game.outcome and (read.text or read.line > game.outcome.line):
                raise fault(cell.line, "the game has been won, yet the moves go on.")
            game.actions.append(read)
        elif read and cell.text.lower().startswith("win"):
            if game.outcome and (game.outcome.winner, game.outcome.points) != (read.winner, read.points):
                raise fault(cell.line, "this game already has a different result.")
            game.outcome = read
        elif read:
            hints.append(read)
    if hints and game.outcome and game.outcome.winner is None:
        game.outcome.winner = hints[-1].winner
    game.outcome = game.outcome or (hints[-1] if hints else None)
    return gaps


def _cells(lines: list[Line]) -> tuple[list[_Cell], list[int]]:
    rows = [line for line in lines[1:] if _is_row(line)]
    # Mail and web pages squeeze spaces and trim lines. Then a cell alone on its row may be either player's.
    has_gaps = any(" " * 5 in line.text or " " * 9 in line.text.expandtabs() for line in (lines[0], *rows))
    has_indents = any(line.text[0].isspace() for line in (lines[0], *rows))
    margin = len(lines[0].text.expandtabs()) - len(lines[0].text.expandtabs().lstrip())
    cells: list[_Cell] = []
    gaps: list[int] = []
    last_number = 0
    for line in rows:
        if line.text.lstrip().startswith(";"):
            cells.append(_Cell(line.number, None, " ".join(line.text.split())))
            continue
        # Two tabs leave the left column empty, however narrow they are shown.
        text = re.sub(r"^(\s*+\d+\)|) *+\t\t", rf"\1{' ' * 2 * RIGHT_COLUMN}", line.text).expandtabs()
        numbered = _ROW_NUMBER.match(text)
        if numbered:
            gaps += [last_number + 1] if int(numbered[1]) > last_number + 1 else []
            last_number = int(numbered[1])
        is_left_sure = has_gaps and (has_indents or bool(numbered))
        for row, start in _split_row(text, numbered.end() if numbered else 0):
            cells += _row_cells(line.number, row, start, margin, is_left_sure)
    moves = [index for index, cell in enumerate(cells) if not cell.text.startswith(";")]
    if len(moves) > 1 and cells[moves[0]].side is None and cells[moves[1]].side == 0:
        cells[moves[0]] = cells[moves[0]]._replace(side=1)
    return cells, gaps


def _is_row(line: Line) -> bool:
    """False for a remark. Raises for a line that is neither, since it may be a damaged row."""
    words = " ".join(line.text[:MAX_LINE_CHARS].split())
    if not re.match(r"; ?set pos", words, _FLAGS) and words.startswith(tuple(";#|+*=[-_")):
        return False
    if len(line.text) > MAX_LINE_CHARS:
        raise fault(line.number, f"the line is longer than the limit of {MAX_LINE_CHARS:,} characters.")
    if words.startswith(";") or _ROW_NUMBER.match(words) or _CELL.match(words):
        return True
    if _LOOKS_LIKE_PLAY.search(words) and not re.search(r"(?:[a-z]{2,} ){3}", words, _FLAGS):
        raise fault(line.number, f"{quoted(words)} is not a row of a game.")
    return False


def _split_row(text: str, start: int) -> Iterator[tuple[str, int]]:
    """Each row on a line, and where its cells may begin. Backgammon Galaxy starts a second row in mid-line."""
    again = _REPEATED_NUMBER.search(_masked(text), start) if start else None
    if again is None:
        yield text, start
    else:
        yield text[: again.start()], start
        yield text[again.start() :], len(again[0])


def _masked(text: str) -> str:
    """The position after `Illegal play` holds names, which must not be taken for cells."""
    return _DUMP.sub(lambda found: "#" * len(found[0]), text) if ";" in text else text


def _row_cells(line: int, row: str, start: int, margin: int, is_left_sure: bool) -> list[_Cell]:
    offsets = [found.start() for found in _CELL.finditer(_masked(row), start)]
    if stray := row[start : offsets[0] if offsets else None].strip(" ?"):
        raise fault(line, f"{quoted(stray)} is not a roll, a cube action or a result.")
    texts = [" ".join(row[begin:end].split()) for begin, end in zip(offsets, [*offsets[1:], None], strict=False)]
    if not texts:
        return []
    first: int | None = 0 if is_left_sure or len(texts) > 1 else None
    if offsets[0] - margin >= RIGHT_COLUMN:
        first = 1
    return [_Cell(line, 1 if index else first, text) for index, text in enumerate(texts)]


def _read_cell(cell: _Cell, names: tuple[str, str]) -> Action | Outcome | None:
    line, side, text = cell
    words = text.lower()
    other = None if side is None else 1 - side
    if text.startswith(";"):
        return _set_position(cell)
    if text[0].isdigit():
        return _roll(cell, names)
    if found := re.fullmatch(r"(?:(?:re)?double|beaver|raccoon)s?(?: ?(?:=*>|-+>|to)? ?([0-9]{1,10}))?", words):
        return Action(line, side, Verb.DOUBLE, cube_value=int(found[1] or 0))
    if re.fullmatch("(take|accept)s?", words):
        return Action(line, side, Verb.TAKE)
    if re.fullmatch("(drop|reject)s?|pass(es)?", words):
        return Action(line, side, Verb.DROP)
    if found := re.fullmatch(
        r"(win|loss?e)s? ([0-9]{1,12})(?: ?points?)?( and (?:the )?match)?[.!]?(?: \(.*\))?", words
    ):
        return Outcome(line, side if found[1] == "win" else other, int(found[2]), ends_match=bool(found[3]))
    if found := re.fullmatch(r"resign(?:s|ed)?(?: ([a-z]+))?(?: [a-z0-9]+){0,3}", words):
        # A bare resignation says too little to score, and sites disagree about its column.
        return Outcome(line, other, level=_LEVELS[found[1]]) if found[1] in _LEVELS else None
    raise FormatError(f"{quoted(text)} is not a roll, a cube action or a result.")


def _roll(cell: _Cell, names: tuple[str, str]) -> Action | None:
    play = cell.text.partition(":")[2].strip()
    if cell.text.startswith("00") and re.fullmatch(r"\?*|cannot move", play.lower()):
        return None
    dice = int(cell.text[0]), int(cell.text[1])
    if not all(1 <= die <= 6 for die in dice):
        raise FormatError(f"{cell.text[:2]} is not a roll of two dice.")
    action = Action(cell.line, cell.side, Verb.PLAY, dice)
    if re.fullmatch(r"\?+|illegal (play|move)", play.lower()):
        action.verb = Verb.HIDDEN
    elif re.fullmatch(r"\(?(cannot|can ?['’]?t|can not|no) (move|play)\)?\.?", play.lower()):
        action.verb = Verb.NO_PLAY
    elif dump := re.fullmatch(r"illegal play ?\((.*)\)", play, _FLAGS):
        action.verb, action.position = Verb.REACH, _dumped_position(dump[1], cell.side, names)
    else:
        action.text = " ".join(word for word in re.sub("[?!]", "", play).split() if word != "0/0")
    return action


def _dumped_position(dump: str, side: int | None, names: tuple[str, str]) -> Position:
    """Snowie's 40 values, as the position seen by the player who made the play."""
    values = [value.strip() for value in dump.split(";")]
    if len(values) < 40 or not all(re.fullmatch("-?[0-9]{1,2}", value) for value in values[12:38]):
        raise FormatError("the position after “Illegal play” is damaged.")
    counts = [int(value) for value in values[12:38]]
    first = [0, *(max(count, 0) for count in counts[1:BAR]), abs(counts[BAR])]
    second = [0, *(max(-count, 0) for count in counts[BAR - 1 : 0 : -1]), abs(counts[0])]
    is_mover_first = side is not None and is_same_name(values[5], names[side]) and not is_same_name(*names)
    return Position.checked(first, second) if is_mover_first else Position.checked(second, first)


def _set_position(cell: _Cell) -> Action:
    """`; Set Pos=board/n`: the left player is at the bottom, and n is the cube's power, negative if they own it."""
    found = _SET_POSITION.fullmatch(cell.text)
    if found is None:
        raise FormatError("the “Set Pos” line is damaged.")
    power = int(found[2] or 0)
    owner = None if not power or "centred" in cell.text.lower() else int(power > 0)
    player = int(found[3]) if found[3] else None
    position = parse_board(found[1])
    return Action(cell.line, player, Verb.SET_UP, position=position, cube_value=2 ** abs(power), cube_owner=owner)
