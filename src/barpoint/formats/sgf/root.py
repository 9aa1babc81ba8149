"""What the root node of an SGF game says about the game and its match."""

import re

from barpoint.formats.errors import error_at, quoted
from barpoint.formats.fields import clean_name
from barpoint.formats.sgf.tree import Node
from barpoint.formats.transcript import Outcome
from barpoint.text import t

PLAYERS = {"w": 0, "b": 1}

_NO_RESULT = ("", "?", "*", "void", "0")


def names_of(root: Node) -> tuple[str, str]:
    return clean_name(root.words("PW")), clean_name(root.words("PB"))


def match_info(root: Node) -> dict[str, int]:
    """Any of `length`, `game`, `ws` and `bs`."""
    info = {}
    for value in root.values("MI"):
        key, _, number = "".join(value.lower().split()).partition(":")
        if key in ("length", "game", "ws", "bs") and re.fullmatch("[0-9]{1,12}", number):
            info[key] = int(number)
        elif key in ("length", "ws", "bs"):
            raise error_at(root.line, t("{text} should end in a number.", text=quoted(value)))
    return info


def outcome_of(root: Node, line: int) -> Outcome | None:
    result = root.value("RE").lower()
    if result in _NO_RESULT:
        return None
    found = re.fullmatch(r"([wb])\+([0-9]{0,12})(?:r|resign|t|time|f|forfeit)?", result)
    if found is None:
        cause = t("the result {text} should name a winner and points, like W+2.", text=quoted(root.value("RE")))
        raise error_at(root.line, cause)
    return Outcome(line, PLAYERS[found[1]], int(found[2] or 0))
