"""OpenGammon's position ID: `white:black:cube:dice:last actor:state:white's score:black's score:length:move:checkers`.

The first five fields are required. Black is player 1, whom an XGID has at the bottom.
"""

import re

from barpoint.formats.errors import FormatError, quoted
from barpoint.formats.ids.xgid import limit_above
from barpoint.rules import events
from barpoint.rules.match import Match
from barpoint.rules.position import CHECKERS, Position
from barpoint.rules.state import Settings, State
from barpoint.text import t

_POINTS = "0123456789abcdefghijklmnop"
"""As Black counts them. White's bar is 0, and Black's is 25."""
_FIELDS = {
    "white": "[0-9a-o]*",
    "black": "[1-9a-p]*",
    "cube": r"[WBND?]\d\d?[NOTP]",
    "dice": "(?:[1-6]{2}|00?)?",
    "actor": "[WB]",
    "state": "[A-Z]{0,2}",
    "white_score": r"\d{0,9}",
    "black_score": r"\d{0,9}",
    "length": r"(?:\d{1,6}(?:[CL]|G\d{0,6})?)?",
    "move": r"\d{0,9}",
    "checkers": r"\d{0,2}",
}
_REQUIRED = 5
_PLAYERS = {"W": 0, "B": 1}
_OVER = ("P", "G", "M", "F", "FF", "RG", "RM")


def parse_ogid(text: str) -> State:
    values = text.removeprefix("OGID=").split(":")
    if not _REQUIRED <= len(values) <= len(_FIELDS):
        raise FormatError(t("An OGID has 5 to 11 fields, and this one has {size}.", size=len(values)))
    for number, (value, pattern) in enumerate(zip(values, _FIELDS.values(), strict=False), 1):
        if not re.fullmatch(pattern, value, re.ASCII):
            raise FormatError(t("Field {place} of an OGID cannot be {text}.", place=number, text=quoted(value)))
    field = dict.fromkeys(_FIELDS, "") | {"state": "IW"} | dict(zip(_FIELDS, values, strict=False))
    owner, power, action = field["cube"][0], int(field["cube"][1:-1]), field["cube"][-1]
    if int(field["checkers"] or CHECKERS) != CHECKERS:
        raise FormatError(t("This OGID is of a game with {number} checkers a side.", number=int(field["checkers"])))
    if field["state"] in _OVER or action == "P":
        raise FormatError(t("This OGID is of a game that is already over."))
    dice, is_doubled = field["dice"].strip("0"), action == "O" or field["state"] == "D"
    # The next to act is the other player, but a doubler keeps the turn until the answer.
    turn = _PLAYERS[field["actor"]] if is_doubled else 1 - _PLAYERS[field["actor"]]
    if field["state"] == "IW" and not (dice or is_doubled):
        turn = _PLAYERS["W"]
    white = [field["white"].count(point) for point in reversed(_POINTS)]
    black = [field["black"].count(point) for point in _POINTS]
    position = Position.checked(black, white)
    length = int(re.split("[CLG]", field["length"])[0] or 0)
    log: list[events.Event] = [
        events.SetScore((int(field["white_score"] or 0), int(field["black_score"] or 0)), "C" in field["length"]),
        events.SetUp(position if turn else position.turned(), turn, 2**power, _PLAYERS.get(owner)),
    ]
    if is_doubled:
        log.append(events.Double())
    elif dice and field["state"] != "C":  # There the question is the cube.
        log.append(events.Roll(turn, (int(max(dice)), int(min(dice)))))
    # A dead cube is the usual thing in the Crawford game and in a 1-point match. Anywhere else, there is no cube.
    has_no_cube = owner == "D" and not power and length != 1 and "C" not in field["length"]
    return Match.new(Settings(length, cube_limit=1 if has_no_cube else limit_above(2**power)), log).state
