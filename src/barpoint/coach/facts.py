"""What can be counted in the position that a play leaves. Points are numbered for the player who moved."""

from dataclasses import dataclass
from functools import cached_property

from barpoint.coach.shots import shots_by_roll
from barpoint.rules.position import BAR, HOME, Position, Side, across, pips, rearmost

BAR_POINT = 7
MIDPOINT = 13
FAR_HOME = BAR - HOME
"""The lowest point of the opponent's home board."""
FAR_BAR_POINT = BAR - BAR_POINT
ADVANCED_ANCHORS = range(FAR_BAR_POINT, 23)
ZONE = 10
"""Checkers on this point or lower are near enough to join an attack in the home board."""


@dataclass(frozen=True)
class Facts:
    before: Position
    after: Position

    @property
    def mine(self) -> Side:
        return self.after.mover

    def theirs(self, point: int) -> int:
        """The opponent's checkers on a point; 0 is their bar."""
        return self.after.opponent[across(point)]

    @cached_property
    def hits(self) -> list[int]:
        return points_hit(self.before, self.after)

    def starts(self, point: int, other: "Facts") -> bool:
        """Whether this play, and not the other, puts one checker on a point that was empty."""
        return self.mine[point] == 1 and not (other.mine[point] or self.before.mover[point] or point in self.hits)

    @cached_property
    def _shots(self) -> list[tuple[int, set[int]]]:
        return shots_by_roll(self.after)

    @property
    def shots(self) -> int:
        return sum(ways for ways, _ in self._shots)

    @property
    def pips_at_risk(self) -> float:
        """The mean, over all rolls, of the pips lost to the costliest hit."""
        return sum(ways * (BAR - min(points)) for ways, points in self._shots) / 36

    @property
    def blots_in_range(self) -> set[int]:
        return {point for _, points in self._shots for point in points}

    def shots_at(self, *blots: int) -> int:
        return sum(ways for ways, points in self._shots if points.intersection(blots))

    @cached_property
    def points(self) -> frozenset[int]:
        return points_of(self.mine)

    @property
    def anchors(self) -> list[int]:
        return anchors_of(self.mine)

    @property
    def their_anchors(self) -> list[int]:
        return sorted(across(point) for point in anchors_of(self.after.opponent))

    @property
    def home_points(self) -> int:
        return closed_points(self.mine)

    @property
    def home_blots(self) -> list[int]:
        return [point for point in range(1, HOME + 1) if self.mine[point] == 1]

    @property
    def rearmost(self) -> int:
        return rearmost(self.mine)

    @property
    def their_rearmost(self) -> int:
        """Where the opponent's last checker stands; 0 is the bar."""
        return across(rearmost(self.after.opponent))

    @cached_property
    def prime(self) -> range:
        """The most points in a row that an opposing checker has still to pass."""
        return longest_prime(self.after)

    @cached_property
    def their_prime(self) -> list[int]:
        """The opponent's longest row of points that stood in the mover's way before the play, lowest first."""
        return sorted(across(point) for point in longest_prime(self.before.turned()))

    @property
    def trapped(self) -> int:
        """Checkers that have still to pass the whole of `their_prime`."""
        return sum(self.mine[self.their_prime[-1] + 1 :]) if self.their_prime else 0

    @property
    def back_checkers(self) -> int:
        return back_checkers(self.mine)

    @property
    def outside(self) -> int:
        """Checkers not yet home."""
        return sum(self.mine[HOME + 1 :])

    @property
    def crossovers(self) -> int:
        """How many times a checker must still enter a new quarter of the board before all are home."""
        return sum(count * ((point - 1) // HOME) for point, count in enumerate(self.mine) if point)

    @property
    def buried(self) -> int:
        """Checkers on the 1 and 2 points."""
        return self.mine[1] + self.mine[2]

    @property
    def in_zone(self) -> int:
        return sum(self.mine[1 : ZONE + 1])

    @property
    def lead(self) -> int:
        """Pips ahead in the race; negative when behind."""
        return pips(self.after.opponent) - pips(self.mine)

    def builders_for(self, target: int) -> int:
        """How many points within a die of the target have a checker that can leave without breaking a point."""
        return sum(self.mine[point] not in (0, 2) for point in range(target + 1, target + HOME + 1))


def points_hit(before: Position, after: Position) -> list[int]:
    """Highest first."""
    return [across(point) for point in range(1, BAR) if before.opponent[point] > after.opponent[point]]


def points_of(side: Side) -> frozenset[int]:
    return frozenset(point for point in range(1, BAR) if side[point] > 1)


def anchors_of(side: Side) -> list[int]:
    """The points held in the opponent's home board or on their bar point, lowest first."""
    return [point for point in range(FAR_BAR_POINT, BAR) if side[point] > 1]


def back_checkers(side: Side) -> int:
    """Checkers on the bar, in the opponent's home board or on their bar point."""
    return sum(side[FAR_BAR_POINT:])


def closed_points(side: Side) -> int:
    return sum(count > 1 for count in side[1 : HOME + 1])


def longest_prime(position: Position) -> range:
    """The mover's longest row of points in front of the opponent's last checker; the lowest of equals."""
    longest, start = range(0), across(rearmost(position.opponent)) + 1
    for point in range(start, BAR):
        if position.mover[point] < 2:
            start = point + 1
        elif point + 1 - start > len(longest):
            longest = range(start, point + 1)
    return longest
