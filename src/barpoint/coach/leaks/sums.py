"""Counts and costs by row. They are whole numbers, so that adding and then subtracting a match leaves no trace."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from barpoint.coach.leaks.groupings import Grouping
from barpoint.coach.terms import FEWEST_FOR_A_BAND, Rating, damaged_figure
from barpoint.formats.fields import Json, get

MILLION = 1_000_000
MOST_RECENT_DECISIONS = 2_000
_LARGEST = 10**15


class Cost(NamedTuple):
    decisions: int = 0
    """0 in a row of `leaks`, which holds only the decisions that lost something."""
    losses: int = 0
    """The decisions that lost anything, however little."""
    errors: int = 0
    blunders: int = 0
    millionths: int = 0

    @property
    def equity_lost(self) -> float:
        return self.millionths / MILLION

    @property
    def rating(self) -> Rating:
        return Rating(self.decisions, self.equity_lost)


Row = tuple[str, str]
"""A grouping and one of its kinds."""


@dataclass(frozen=True, slots=True)
class Sums:
    """One player's losses in one match, or in many."""

    matches: int = 0
    total: Cost = field(default_factory=Cost)
    rows: Mapping[Row, Cost] = field(default_factory=dict)

    def __add__(self, other: "Sums") -> "Sums":
        return summed([self, other])

    def __sub__(self, other: "Sums") -> "Sums":
        rows = {row: _negated(cost) for row, cost in other.rows.items()}
        return self + Sums(-other.matches, _negated(other.total), rows)

    def ranked(self, grouping: Grouping) -> list[tuple[str, Cost]]:
        """The kinds that have a decision or a loss, the costliest first."""
        rows = ((kind, cost) for (group, kind), cost in self.rows.items() if group == grouping)
        return sorted(rows, key=lambda row: (-row[1].millionths, row[0]))

    def per_decision(self, grouping: Grouping, kind: str) -> float | None:
        """A kind of mistake is spread over all decisions, and any other row over its own. None with too few."""
        cost = self.rows.get((grouping, kind), Cost())
        decisions = self.total.decisions if grouping is Grouping.LEAKS else cost.decisions
        return cost.equity_lost / decisions if decisions >= FEWEST_FOR_A_BAND else None


class Trend(NamedTuple):
    earlier: Sums
    lately: Sums

    def of(self, grouping: Grouping, kind: str) -> tuple[float, float] | None:
        """The cost per decision, earlier and lately; None where either has too few decisions."""
        earlier, lately = (sums.per_decision(grouping, kind) for sums in self)
        return None if earlier is None or lately is None else (earlier, lately)


def recent_count(decisions: Sequence[int]) -> int:
    """How many of the newest matches, with these decisions each, come nearest to half of all the decisions."""
    wanted = min(sum(decisions) / 2, MOST_RECENT_DECISIONS)
    for count, each in enumerate(decisions):
        if count and each / 2 > wanted:
            return count
        wanted -= each
    return len(decisions)


def trend_of(newest_first: Sequence[Sums]) -> Trend:
    count = recent_count([sums.total.decisions for sums in newest_first])
    return Trend(summed(newest_first[count:]), summed(newest_first[:count]))


def summed(parts: Iterable[Sums]) -> Sums:
    matches, totals, rows = 0, [], dict[Row, list[Cost]]()
    for part in parts:
        matches += part.matches
        totals.append(part.total)
        for row, cost in part.rows.items():
            rows.setdefault(row, []).append(cost)
    return Sums(matches, added(totals), {row: cost for row in rows if any(cost := added(rows[row]))})


def added(costs: Iterable[Cost]) -> Cost:
    return Cost(*map(sum, zip(*costs, strict=True)))


def _negated(cost: Cost) -> Cost:
    return Cost(*(-number for number in cost))


def sums_to_data(sums: Sums) -> Json:
    """Fit for JSON, as in a digest or a cached total."""
    groups: dict[str, dict[str, Cost]] = {}
    for (grouping, kind), cost in sums.rows.items():
        groups.setdefault(grouping, {})[kind] = cost
    return {"matches": sums.matches, "total": sums.total, "rows": groups}


def sums_from_data(data: Json) -> Sums:
    """Raises FormatError for what `sums_to_data` could not have written."""
    try:
        groups = get(data, "rows", dict).items()
        rows = {(grouping, kind): Cost._make(cost) for grouping, costs in groups for kind, cost in costs.items()}
        total = Cost._make(get(data, "total", list))
    except (AttributeError, TypeError):
        raise damaged_figure() from None
    numbers = [get(data, "matches", int), *total, *(number for cost in rows.values() for number in cost)]
    if set(map(type, numbers)) != {int} or min(numbers) < 0 or max(numbers) > _LARGEST:
        raise damaged_figure()
    return Sums(numbers[0], total, rows)
