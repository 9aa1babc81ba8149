"""The sets of rules that a match can be played by."""

from enum import StrEnum

from barpoint.rules.errors import ImpossiblePositionError
from barpoint.rules.position import NACKGAMMON_START, START, Position
from barpoint.text import t


class Rules(StrEnum):
    """The values appear in addresses and stored matches. Links number them in this order."""

    STANDARD = "standard"
    TAVLA = "tavla"
    """Also Iran's takhteh: the starter rolls both dice afresh, and there is no triple win."""
    PORTES = "portes"
    """As tavla, and the winner of a game starts the next."""
    NACKGAMMON = "nackgammon"
    """One checker each from the 6 and 13 points starts on the 23 point."""

    @property
    def start(self) -> Position:
        return NACKGAMMON_START if self is Rules.NACKGAMMON else START

    @property
    def rolls_afresh(self) -> bool:
        """Whether the opening throw only decides who starts, so that a game may open with doubles."""
        return self in (Rules.TAVLA, Rules.PORTES)

    @property
    def highest_level(self) -> int:
        """3 where a backgammon pays triple, and 2 where it is only a gammon."""
        return 2 if self.rolls_afresh else 3

    @property
    def usually_has_cube(self) -> bool:
        return not self.rolls_afresh


def rules_named(name: str) -> Rules:
    try:
        return Rules(name)
    except ValueError:
        raise ImpossiblePositionError(t("The rules must be standard, tavla, portes or nackgammon.")) from None
