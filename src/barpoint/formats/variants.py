"""The names that files give to sets of rules. Games that Barpoint does not play are refused by name."""

import re

from barpoint.formats.errors import WholeMatchError, quoted
from barpoint.rules.position import Position
from barpoint.rules.rule_sets import Rules
from barpoint.text import t

_HYPER_SIDE = {24: 1, 23: 1, 22: 1}
HYPERGAMMON = Position.of(_HYPER_SIDE, _HYPER_SIDE)

_PLAYED = {"nack": Rules.NACKGAMMON, "tavla": Rules.TAVLA, "takhteh": Rules.TAVLA, "portes": Rules.PORTES}
_STANDARD = re.compile(r"(?:standard|normal|regular|classic|back ?gammon|bg|none|0|\W)*+", re.IGNORECASE)
_OTHERS = re.compile("hyper|acey|long|nard|plakoto|fevga|gul ?bara|tapa|moultezim|mahbusa|mis[eè]re", re.IGNORECASE)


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
