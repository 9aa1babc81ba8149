"""Values that match files write alike: dice, dates, cube limits, and the names of rules, played here or not."""

import re

from barpoint.formats.errors import FormatError, WholeMatchError, quoted
from barpoint.rules.dice import Dice
from barpoint.rules.position import Position
from barpoint.rules.rule_sets import Rules
from barpoint.rules.state import Settings, is_cube_value
from barpoint.text import t

_HYPER_SIDE = {24: 1, 23: 1, 22: 1}
HYPERGAMMON = Position.of(_HYPER_SIDE, _HYPER_SIDE)

_PLAYED = {"nack": Rules.NACKGAMMON, "tavla": Rules.TAVLA, "takhteh": Rules.TAVLA, "portes": Rules.PORTES}
_STANDARD = re.compile(r"(?:standard|normal|regular|classic|back ?gammon|bg|none|0|\W)*+", re.IGNORECASE)
_OTHERS = re.compile("hyper|acey|long|nard|plakoto|fevga|gul ?bara|tapa|moultezim|mahbusa|mis[eè]re", re.IGNORECASE)


def parse_date(text: str) -> str:
    """As yyyy-mm-dd, from a date that begins with its year; empty for anything else."""
    found = re.match(r"(\d{4})[./-](0?[1-9]|1[0-2])[./-](0?[1-9]|[12]\d|3[01])(?!\d)", text, re.ASCII)
    return f"{found[1]}-{found[2]:0>2}-{found[3]:0>2}" if found else ""


def parse_cube_limit(text: str) -> int:
    return int(text) if re.fullmatch("[0-9]{1,10}", text) and is_cube_value(int(text)) else Settings().cube_limit


def parse_dice(text: str) -> Dice:
    if not re.fullmatch("[1-6]{2}", text):
        raise FormatError(t("{text} is not a roll of two dice.", text=quoted(text)))
    return int(text[0]), int(text[1])


def not_played(name: str) -> WholeMatchError:
    return WholeMatchError(t("This is {name}, a variant that Barpoint does not play.", name=quoted(name)))


def is_variant(word: str) -> bool:
    """For one word in a list of rules."""
    return word.lower().startswith(tuple(_PLAYED)) or _OTHERS.match(word) is not None


def parse_variant(name: str) -> Rules:
    for start, rules in _PLAYED.items():
        if name.lower().startswith(start):
            return rules
    if not _STANDARD.fullmatch(name):
        raise not_played(name)
    return Rules.STANDARD
