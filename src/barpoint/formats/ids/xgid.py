"""eXtreme Gammon's position ID. Its bottom player is player 1."""

import re

from barpoint.formats.errors import FormatError, quoted
from barpoint.rules import events
from barpoint.rules.match import Match
from barpoint.rules.position import BAR, Position, across
from barpoint.rules.state import HIGHEST_CUBE, Settings, State
from barpoint.text import t

BOARD_CHARS = BAR + 1
OLD_POSITION_ROUTES = ("xgid", "editor")
"""The addresses that need `upgraded_xgid`."""

_FIELDS = 10
_NO_CUBE = "00"
"""As the last field. Other programs write 0 there for no limit, and read this as they read that."""
_OLD_NO_CUBE = r"^((?:XGID=)?[-A-Za-z]{26}:0:0:-?1:\d\d(?::\d+){4}:)0(?![\d:])"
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
    if len(board) != BOARD_CHARS:
        raise FormatError(t("The board of an XGID has 26 characters, and this one has {size}.", size=len(board)))
    bottom, top = [0] * (BAR + 1), [0] * (BAR + 1)
    for index, cell in enumerate(board):
        if "A" <= cell <= "Z" and index > 0:
            bottom[index] = ord(cell) - ord("A") + 1
        elif "a" <= cell <= "z" and index < BAR:
            top[across(index)] = ord(cell) - ord("a") + 1
        elif cell != "-":
            raise FormatError(t("The board of an XGID cannot have {text} in it.", text=quoted(cell)))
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
        *(state.totals[bottom], state.totals[1 - bottom], rules, settings.length),
        settings.cube_limit.bit_length() - 1 or _NO_CUBE,
    )
    return "XGID=" + ":".join(map(str, fields))


def upgraded_xgid(text: str) -> str:
    """For an XGID in an old link or a drill, where Barpoint once wrote a last field of 0 for a game with no cube."""
    return re.sub(_OLD_NO_CUBE, rf"\g<1>{_NO_CUBE}", text, count=1)


def parse_stored_xgid(text: str) -> State:
    return parse_xgid(upgraded_xgid(text))


def parse_xgid(text: str) -> State:
    """The state in an XGID, with or without its prefix or its last field."""
    fields = re.sub(r"(?i)^xgid\s*[=:]\s*", "", text.strip()).split(":")
    if len(fields) == _FIELDS - 1:
        fields.append("10")
    if len(fields) < _FIELDS:
        raise FormatError(t("This XGID is cut off: it has {size} of the 10 fields.", size=len(fields)))
    if len(fields) > _FIELDS:
        raise FormatError(t("This XGID is too long: it has more than 10 fields."))

    def number(index: int, lowest: int, highest: int) -> int:
        if not re.fullmatch("-?[0-9]{1,13}", fields[index]) or not lowest <= int(fields[index]) <= highest:
            raise _bad_field(fields, index)
        return int(fields[index])

    position = parse_board(fields[0])
    value, owner = 2 ** number(1, 0, _MAX_POWER), {1: 1, -1: 0, 0: None}[number(2, -1, 1)]
    if number(3, -1, 1) == 0:
        raise _bad_field(fields, 3)
    turn = int(number(3, -1, 1) == 1)
    pending = _dice_events(fields[4], turn)
    length, limit = number(8, 0, 10**6), 2 ** number(9, 0, _MAX_POWER)
    rules = number(7, 0, 1 if length else 3)
    if fields[9] == "0":
        limit = limit_above(value)
    beavers = not length and (bool(rules & 2) or events.Beaver() in pending)
    log = [
        events.SetScore((number(6, 0, 10**12), number(5, 0, 10**12)), crawford=bool(length and rules)),
        events.SetUp(position if turn else position.turned(), turn, value, owner),
        *pending,
    ]
    return Match.new(Settings(length, True, not length and bool(rules & 1), beavers, limit), log).state


def limit_above(value: int) -> int:
    """The cube limit for an ID that sets none."""
    return Settings().cube_limit if value < Settings().cube_limit // 2 else 2**16 if value < 2**16 else HIGHEST_CUBE


def _bad_field(fields: list[str], index: int) -> FormatError:
    return FormatError(t("Field {place} of an XGID cannot be {text}.", place=index + 1, text=quoted(fields[index])))


def _dice_events(field: str, turn: int) -> list[events.Event]:
    if field == "00":
        return []
    if re.fullmatch("[1-6]{2}", field):
        return [events.Roll(turn, (int(field[0]), int(field[1])))]
    if field.upper() in tuple(_OFFERS):
        return [events.Double(), *[events.Beaver()] * _OFFERS.index(field.upper())]
    raise FormatError(t("The dice field of an XGID cannot be {text}.", text=quoted(field)))
