"""eXtreme Gammon's position ID. Its bottom player is player 1."""

import re

from barpoint.formats.errors import FormatError, quoted
from barpoint.rules import events
from barpoint.rules.match import Match
from barpoint.rules.position import BAR, Position, across
from barpoint.rules.state import HIGHEST_CUBE, Settings, State

_FIELDS = ("board", "cube", "cube owner", "turn", "dice", "score", "score", "rules", "match length", "cube limit")
_OFFERS = "DBR"
_MAX_POWER = HIGHEST_CUBE.bit_length() - 1


def make_board(position: Position) -> str:
    """The 26-character board field, with the mover as the bottom player."""
    cells = []
    for index in range(BAR + 1):
        bottom = position.mover[index] if index else 0
        top = position.opponent[across(index)] if index < BAR else 0
        cells.append(chr(ord("A") + bottom - 1) if bottom else chr(ord("a") + top - 1) if top else "-")
    return "".join(cells)


def parse_board(board: str) -> Position:
    """The position in a board field, with the bottom player as the mover."""
    if len(board) != BAR + 1:
        raise FormatError(f"The board of an XGID has 26 characters, and this one has {len(board)}.")
    bottom, top = [0] * (BAR + 1), [0] * (BAR + 1)
    for index, cell in enumerate(board):
        if "A" <= cell <= "Z" and index > 0:
            bottom[index] = ord(cell) - ord("A") + 1
        elif "a" <= cell <= "z" and index < BAR:
            top[across(index)] = ord(cell) - ord("a") + 1
        elif cell != "-":
            raise FormatError(f"The board of an XGID cannot have {quoted(cell)} as character {index + 1}.")
    return Position.checked(bottom, top)


def make_xgid(state: State, bottom: int = 1) -> str:
    """The XGID, with its prefix. A finished game is counted in the score."""
    settings, cube = state.settings, state.cube
    beavers = min(state.offers, len(_OFFERS)) - 1 if state.offers else 0
    value = cube.value >> beavers  # The field holds the value before the pending double.
    owner = (state.turn if value > 1 else None) if beavers else cube.owner
    sides = {bottom: 1, 1 - bottom: -1, None: 0}
    dice = _OFFERS[beavers] if state.offers else "{}{}".format(*state.dice or (0, 0))
    rules = int(state.crawford) if settings.length else settings.jacoby + 2 * settings.beavers
    fields = (
        *(make_board(state.seen_by(bottom)), value.bit_length() - 1, sides[owner], sides[state.turn], dice),
        *(state.totals[bottom], state.totals[1 - bottom], rules, settings.length, settings.cube_limit.bit_length() - 1),
    )
    return "XGID=" + ":".join(map(str, fields))


def parse_xgid(text: str) -> State:
    """The state in an XGID, with or without its prefix or its last field."""
    fields = re.sub(r"(?i)^xgid\s*[=:]\s*", "", text.strip()).split(":")
    if len(fields) == len(_FIELDS) - 1:
        fields.append("10")
    if len(fields) != len(_FIELDS):
        cause = "is cut off" if len(fields) < len(_FIELDS) else "is too long"
        raise FormatError(f"This XGID {cause}: it has {len(fields)} of the {len(_FIELDS)} fields.")

    def number(index: int, lowest: int, highest: int) -> int:
        if not re.fullmatch("-?[0-9]{1,13}", fields[index]) or not lowest <= int(fields[index]) <= highest:
            raise FormatError(f"The {_FIELDS[index]} field of an XGID cannot be {quoted(fields[index])}.")
        return int(fields[index])

    position = parse_board(fields[0])
    value, owner = 2 ** number(1, 0, _MAX_POWER), {1: 1, -1: 0, 0: None}[number(2, -1, 1)]
    if number(3, -1, 1) == 0:
        raise FormatError("The turn field of an XGID is 1 or -1, not 0.")
    turn = int(number(3, -1, 1) == 1)
    length = number(8, 0, 10**6)
    rules = number(7, 0, 1 if length else 3)
    money_rules = 0 if length else rules
    settings = Settings(length, True, bool(money_rules & 1), bool(money_rules & 2), 2 ** number(9, 0, _MAX_POWER))
    log = [
        events.SetScore((number(6, 0, 10**12), number(5, 0, 10**12)), crawford=bool(length and rules)),
        events.SetUp(position if turn else position.turned(), turn, value, owner),
        *_dice_events(fields[4], turn),
    ]
    return Match.new(settings, log).state


def _dice_events(field: str, turn: int) -> list[events.Event]:
    if field == "00":
        return []
    if re.fullmatch("[1-6]{2}", field):
        return [events.Roll(turn, (int(field[0]), int(field[1])))]
    if field.upper() in tuple(_OFFERS):
        return [events.Double(), *[events.Beaver()] * _OFFERS.index(field.upper())]
    raise FormatError(f"The dice field of an XGID cannot be {quoted(field)}.")
