"""Where the checkers stand."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from barpoint.rules.errors import ImpossiblePositionError
from barpoint.text import t

OFF = 0
BAR = 25
HOME = 6
CHECKERS = 15

Side = tuple[int, ...]
"""One player's 26 counts in their own numbering: 0 is off, 1 to 24 the points, 25 the bar."""


def across(point: int) -> int:
    """The other player's number for a point."""
    return 25 - point


def pips(side: Side) -> int:
    return sum(point * count for point, count in enumerate(side))


def rearmost(side: Sequence[int]) -> int:
    """The point of the checker farthest from home, or OFF when none is left."""
    point = BAR
    while point and not side[point]:
        point -= 1
    return point


@dataclass(frozen=True, slots=True)
class Position:
    """Both sides, each in its owner's numbering. The constructor trusts its input; `checked` and `of` do not."""

    mover: Side
    opponent: Side

    @classmethod
    def checked(cls, mover: Sequence[int], opponent: Sequence[int]) -> "Position":
        """A position from two lists of 26 counts. Index 0 is ignored: whatever is not on the board is off."""
        position = cls(_checked_side(mover), _checked_side(opponent))
        for point in range(1, BAR):
            if position.mover[point] and position.opponent[across(point)]:
                raise ImpossiblePositionError(t("Both sides have checkers on the {point} point.", point=str(point)))
        return position

    @classmethod
    def of(cls, mover: Mapping[int, int], opponent: Mapping[int, int]) -> "Position":
        """A checked position from two `{point: count}` mappings, each in its owner's numbering."""
        for point in (*mover, *opponent):
            if not OFF <= point <= BAR:
                raise ImpossiblePositionError(t("There is no {point} point.", point=str(point)))
        return cls.checked(*([side.get(point, 0) for point in range(BAR + 1)] for side in (mover, opponent)))

    def turned(self) -> "Position":
        """The same checkers, seen by the other player."""
        return Position(self.opponent, self.mover)

    @property
    def has_contact(self) -> bool:
        """Whether a checker can still be hit or blocked."""
        return rearmost(self.mover) + rearmost(self.opponent) > BAR

    @property
    def is_finished(self) -> bool:
        return CHECKERS in (self.mover[OFF], self.opponent[OFF])

    @property
    def is_closed_out(self) -> bool:
        """Whether the mover is on the bar against a closed board, so that no roll can move."""
        return self.mover[BAR] > 0 and all(count > 1 for count in self.opponent[1 : HOME + 1])


def _checked_side(counts: Sequence[int]) -> Side:
    if len(counts) != BAR + 1:
        raise ImpossiblePositionError(t("A side has 26 counts, not {given}.", given=len(counts)))
    in_play = counts[1:]
    if min(in_play) < 0:
        raise ImpossiblePositionError(t("A point cannot hold fewer than no checkers."))
    if sum(in_play) > CHECKERS:
        raise ImpossiblePositionError(
            t(
                "One side has {count} checker, and 15 is the most.",
                "One side has {count} checkers, and 15 is the most.",
                count=sum(in_play),
            )
        )
    return (CHECKERS - sum(in_play), *in_play)


_START_SIDE = {24: 2, 13: 5, 8: 3, 6: 5}
START = Position.of(_START_SIDE, _START_SIDE)
_NACKGAMMON_SIDE = {24: 2, 23: 2, 13: 4, 8: 3, 6: 4}
NACKGAMMON_START = Position.of(_NACKGAMMON_SIDE, _NACKGAMMON_SIDE)
