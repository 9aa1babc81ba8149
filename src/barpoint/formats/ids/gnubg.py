"""GNU Backgammon's Position ID and Match ID."""

import binascii
import re
from dataclasses import replace

from barpoint.formats.errors import FormatError
from barpoint.formats.ids.xgid import limit_above
from barpoint.rules import events
from barpoint.rules.match import Match
from barpoint.rules.position import BAR, Position
from barpoint.rules.state import Ending, Phase, Settings, State
from barpoint.text import t

_POSITION_CHARS, _MATCH_CHARS = 14, 12
_CENTRED = 3
_PLAYING, _OVER = 1, 2
_ENDINGS = {Ending.RESIGNED: 3, Ending.DROPPED: 4}
_WIDTHS = {
    "cube": 4,
    "owner": 2,
    "turn": 1,
    "crawford": 1,
    "status": 3,
    "actor": 1,
    "doubled": 1,
    "resigned": 2,
    "die1": 3,
    "die2": 3,
    "length": 15,
    "score0": 15,
    "score1": 15,
    "no_jacoby": 1,
}
_MONEY_TO_ROLL = "cAkAAAAAAAAE"


def make_gnubg_id(state: State) -> str:
    """`position:match`. Raises FormatError for a cube or score too large for the format."""
    bits = "".join("1" * count + "0" for side in (state.position.opponent, state.position.mover) for count in side[1:])
    dice = state.dice or (0, 0)
    ending = _ENDINGS.get(state.result.ending, _OVER) if state.result else _OVER
    values = (
        *(state.cube.value.bit_length() - 1, _CENTRED if state.cube.owner is None else state.cube.owner, state.turn),
        *(state.crawford, ending if state.phase is Phase.OVER else _PLAYING, state.actor, state.offers > 0),
        *(state.resignation.level if state.resignation else 0, max(dice), min(dice)),
        *(state.settings.length, *state.totals, not state.settings.jacoby),
    )
    packed = shift = 0
    for width, value in zip(_WIDTHS.values(), values, strict=True):
        if value >> width:
            raise FormatError(t("The cube or the score is too large for a GNUbg ID."))
        packed |= value << shift
        shift += width
    return f"{_base64(int(bits[::-1], 2), 10)}:{_base64(packed, 9)}"


def parse_gnubg_id(text: str) -> State:
    """The state in `position:match`, in either order. A Position ID alone is a money game, before the roll."""
    parts = sorted(text.split(":"), key=len, reverse=True)
    if len(parts) == 1:
        parts.append(_MONEY_TO_ROLL)
    if [len(part) for part in parts] != [_POSITION_CHARS, _MATCH_CHARS]:
        raise FormatError(t("A GNUbg ID is 14 characters, a colon and 12 more; this one is cut off or too long."))
    position, packed = _position(_number(parts[0])), _number(parts[1])
    field = {}
    for name, width in _WIDTHS.items():
        packed, field[name] = divmod(packed, 1 << width)
    if field["status"] > _PLAYING:
        raise FormatError(t("This GNUbg ID is of a game that is already over."))
    if field["owner"] == 2 or packed:
        raise FormatError(t("The second half of this GNUbg ID is not a valid Match ID."))
    length, turn, value = field["length"], field["turn"], 2 ** field["cube"]
    owner = None if field["owner"] == _CENTRED else field["owner"]
    settings = Settings(length, jacoby=not length and not field["no_jacoby"], cube_limit=limit_above(value))
    # After a beaver the other player already holds the cube, and the doubler must answer; after a raccoon, the holder.
    is_beavered = field["doubled"] and owner == 1 - turn and not length
    beavers = (1 if field["actor"] == turn or field["resigned"] else 2) if is_beavered else 0
    if beavers and value >> beavers:
        value >>= beavers
        settings, owner = replace(settings, beavers=True), turn if value > 1 else None
    log: list[events.Event] = [
        events.SetScore((field["score0"], field["score1"]), bool(length and field["crawford"])),
        events.SetUp(position, turn, value, owner),
    ]
    if field["die1"] or field["die2"]:
        log.append(events.Roll(turn, (field["die1"], field["die2"])))
    if field["doubled"]:
        log += [events.Double(), *[events.Beaver()] * beavers]
    if field["resigned"]:
        log.append(events.Resign(1 - field["actor"], field["resigned"]))
    return Match.new(settings, log).state


def _base64(number: int, size: int) -> str:
    return binascii.b2a_base64(number.to_bytes(size, "little")).decode().rstrip("=\n")


def _number(part: str) -> int:
    if not re.fullmatch("[A-Za-z0-9+/]+", part):
        raise FormatError(t("A GNUbg ID holds only letters, digits, + and /."))
    return int.from_bytes(binascii.a2b_base64(part + "=="), "little")


def _position(number: int) -> Position:
    counts = [len(run) for run in f"{number:080b}"[::-1].split("0")]
    if len(counts) <= 2 * BAR or any(counts[2 * BAR :]):
        raise FormatError(t("The first half of this GNUbg ID is not a valid Position ID: it has too many checkers."))
    return Position.checked([0, *counts[BAR : 2 * BAR]], [0, *counts[:BAR]])
