"""What the cells of one game in Jellyfish match text say."""

import re

from barpoint.errors import BarpointError
from barpoint.formats.errors import FormatError
from barpoint.formats.ids.xgid import parse_board
from barpoint.formats.mat.columns import Cell, cells_of, not_a_cell
from barpoint.formats.scanning import Line
from barpoint.formats.stages import Stages
from barpoint.formats.transcript import Action, GameRecord, Outcome, Verb, fault, is_same_name, not_a_roll
from barpoint.rules.position import BAR, Position
from barpoint.text import t

_FLAGS = re.IGNORECASE | re.ASCII
_SET_POSITION = re.compile(r"; ?set pos ?= ?(\S+?)(?:/(-?\d{1,2}))?(?: centred)?(?: turn=([01]))?", _FLAGS)
_LEVELS = {"normal": 1, "single": 1, "gammon": 2, "backgammon": 3}
_DAMAGED_POSITION = t("the position that is set here is damaged.")


def read_rows(game: GameRecord, lines: list[Line], names: tuple[str, str]) -> Stages[list[int]]:
    """Fill a game from its lines, of which the first is the score. Returns the row numbers that are missing."""
    cells, gaps = yield from cells_of(lines)
    concession: Outcome | None = None
    is_win_numbered = False
    for cell in cells:
        try:
            read = _read_cell(cell, names)
        except BarpointError as error:
            raise fault(cell.line, error.message) from None
        if isinstance(read, Action):
            if game.outcome and (read.text or read.line > game.outcome.line):
                raise fault(cell.line, t("the game is already over, yet the moves go on."))
            game.actions.append(read)
        elif read and cell.text.lower().startswith("win"):
            if game.outcome and (game.outcome.winner, game.outcome.points) != (read.winner, read.points):
                raise fault(cell.line, t("this game already has a different result."))
            game.outcome, is_win_numbered = read, cell.is_numbered
        elif read:
            concession = read
        yield 0.0
    if concession and (won := game.outcome):
        # Galaxy sets “Wins” so far out that mail wraps it, and then its indent means nothing.
        if won.winner is None or (concession.points and not is_win_numbered):
            won.winner = concession.winner
        elif concession.points and concession.winner not in (None, won.winner):
            won.winner = None
    game.outcome = game.outcome or concession
    return gaps


def _read_cell(cell: Cell, names: tuple[str, str]) -> Action | Outcome | None:
    line, side, text, _ = cell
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
    raise FormatError(not_a_cell(text))


def _roll(cell: Cell, names: tuple[str, str]) -> Action | None:
    play = cell.text.partition(":")[2].strip()
    if cell.text.startswith("00") and re.fullmatch(r"\?*|cannot move", play.lower()):
        return None
    dice = int(cell.text[0]), int(cell.text[1])
    if not all(1 <= die <= 6 for die in dice):
        raise not_a_roll(cell.text[:2])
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
    return Action(cell.line, player, Verb.SET_UP, position=position, cube_value=2 ** abs(power), cube_owner=owner)
