"""What the cells of one game in Jellyfish match text say."""

import re

from barpoint.errors import BarpointError
from barpoint.formats.errors import FormatError, error_at
from barpoint.formats.ids.xgid import parse_board
from barpoint.formats.mat.columns import Cell, cells_of, not_a_cell
from barpoint.formats.passages import Line
from barpoint.formats.transcript import Action, ActionKind, GameRecord, Outcome, is_same_name
from barpoint.formats.values import parse_dice
from barpoint.rules.position import BAR, Position
from barpoint.text import t

_FLAGS = re.IGNORECASE | re.ASCII
_SET_POSITION = re.compile(r"; ?set pos ?= ?(\S+?)(?:/(-?\d{1,2}))?(?: centred)?(?: turn=([01]))?", _FLAGS)
# After “points”, any words are a remark.
_RESULT = re.compile(r"(win|loss?e)s? ([0-9]{1,12})( ?points?)?( and (?:the )?match)?[.!]?(?(3)(?: .*)?|(?: \(.*\))?)")
_LEVELS = {"normal": 1, "single": 1, "gammon": 2, "backgammon": 3}
_DAMAGED_POSITION = t("the position that is set here is damaged.")


def read_rows(game: GameRecord, lines: list[Line], names: tuple[str, str]) -> list[int]:
    """Fill a game from its lines, of which the first is the score. Returns the row numbers that are missing."""
    cells, gaps = cells_of(lines, game.fail)
    concession: Outcome | None = None
    is_win_numbered = False
    for cell in cells:
        try:
            read = _read_cell(cell, names)
        except BarpointError as error:
            game.fail(error_at(cell.line, error.message))
            continue
        if isinstance(read, Action):
            if not (game.outcome and (read.text or read.line > game.outcome.line)):
                game.actions.append(read)
            elif not read.repeats_end_of(game.actions):
                game.fail(error_at(cell.line, t("the game is already over, yet the moves go on.")))
        elif read and cell.text.lower().startswith("win"):
            if game.outcome and (game.outcome.winner, game.outcome.points) != (read.winner, read.points):
                game.fail(error_at(cell.line, t("this game already has a different result.")))
                read.winner = None
            game.outcome, is_win_numbered = read, cell.is_numbered
        elif read:
            concession = read
    if concession and game.outcome:
        game.outcome.winner = _winner(game.outcome, is_win_numbered, concession)
    game.outcome = game.outcome or concession
    return gaps


def _winner(win: Outcome, is_win_numbered: bool, concession: Outcome) -> int | None:
    """For a game with both “Wins” and “Losses” or a resignation."""
    if win.winner is None or not concession.points:
        return concession.winner if win.winner is None else win.winner
    if concession.winner is None:
        # After a full row, Galaxy puts the right player's “Losses” at the margin, and “Wins” on a later line.
        return win.winner if is_win_numbered or win.line > concession.line else None
    # Galaxy sets “Wins” so far out that mail wraps it, and then its indent means nothing.
    return concession.winner if concession.winner == win.winner or not is_win_numbered else None


def _read_cell(cell: Cell, names: tuple[str, str]) -> Action | Outcome | None:
    line, side, text, _ = cell
    words = text.lower()
    other = None if side is None else 1 - side
    if text.startswith(";"):
        return _set_position(cell)
    if text[0].isdigit():
        return _roll(cell, names)
    if found := re.fullmatch(r"(?:(?:re)?double|beaver|raccoon)s?(?: ?(?:=*>|-+>|to)? ?([0-9]{1,10}))?", words):
        return Action(line, side, ActionKind.DOUBLE, cube_value=int(found[1] or 0))
    if re.fullmatch("(take|accept)s?", words):
        return Action(line, side, ActionKind.TAKE)
    if re.fullmatch("(drop|reject)s?|pass(es)?", words):
        return Action(line, side, ActionKind.DROP)
    if found := _RESULT.fullmatch(words):
        return Outcome(line, side if found[1] == "win" else other, int(found[2]), ends_match=bool(found[4]))
    if found := re.fullmatch(r"resign(?:s|ed)?(?: ([a-z]+))?(?: [a-z0-9]+){0,3}", words):
        # A bare resignation says too little to score, and sites disagree about its column.
        return Outcome(line, other, level=_LEVELS[found[1]]) if found[1] in _LEVELS else None
    raise FormatError(not_a_cell(text))


def _roll(cell: Cell, names: tuple[str, str]) -> Action | None:
    play = cell.text.partition(":")[2].strip()
    if cell.text.startswith("00") and re.fullmatch(r"\?*|cannot move", play.lower()):
        return None
    action = Action(cell.line, cell.side, ActionKind.PLAY, parse_dice(cell.text[:2]))
    if re.fullmatch(r"\?+|illegal (play|move)", play.lower()):
        action.kind = ActionKind.UNRECORDED
    elif re.fullmatch(r"\(?(cannot|can ?['’]?t|can not|no) (move|play)\)?\.?", play.lower()):
        action.kind = ActionKind.NO_PLAY
    elif dump := re.fullmatch(r"illegal play ?\((.*)\)", play, _FLAGS):
        action.kind, action.position = ActionKind.BOARD_AFTER, _dumped_position(dump[1], cell.side, names)
    else:
        action.text = " ".join(word for word in re.sub("[?!]", "", play).split() if word != "0/0")
        if re.search(r"(?<!\S)\?{3}", play):  # Part of the play is not recorded.
            action.kind = ActionKind.UNRECORDED
    return action


def _dumped_position(dump: str, side: int | None, names: tuple[str, str]) -> Position:
    """Snowie's 40 values, as the position seen by the player who made the play."""
    values = [value.strip() for value in dump.split(";")]
    if len(values) < 40 or not all(re.fullmatch("-?[0-9]{1,2}", value) for value in values[12:38]):
        raise FormatError(_DAMAGED_POSITION)
    counts = [int(value) for value in values[12:38]]
    first = [0, *(max(count, 0) for count in counts[1:BAR]), abs(counts[BAR])]
    second = [0, *(max(-count, 0) for count in counts[BAR - 1 : 0 : -1]), abs(counts[0])]
    is_mover_first = side is not None and is_same_name(values[5], names[side]) and not is_same_name(*names)
    return Position.checked(first, second) if is_mover_first else Position.checked(second, first)


def _set_position(cell: Cell) -> Action:
    """`; Set Pos=board/n`: the left player is at the bottom, and n is the cube's power, negative if they own it."""
    found = _SET_POSITION.fullmatch(cell.text)
    if found is None:
        raise FormatError(_DAMAGED_POSITION)
    power = int(found[2] or 0)
    owner = None if not power or "centred" in cell.text.lower() else int(power > 0)
    player = int(found[3]) if found[3] else None
    position = parse_board(found[1])
    return Action(cell.line, player, ActionKind.SET_UP, position=position, cube_value=2 ** abs(power), cube_owner=owner)
