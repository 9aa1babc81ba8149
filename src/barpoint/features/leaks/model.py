"""Which of the player's matches are looked at, what they add up to, and the mistakes in one row."""

import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict, dataclass, fields, replace
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode

from barpoint.coach.leaks.digest import Slip, load_slips
from barpoint.coach.leaks.groupings import Grouping
from barpoint.coach.leaks.sums import MOST_RECENT_DECISIONS, Sums, Trend, summed, trend_of
from barpoint.errors import BarpointError
from barpoint.features.library.searching import finder, plain
from barpoint.formats.fields import clean_name
from barpoint.storage.career import Career, sums_of
from barpoint.storage.library import Library
from barpoint.storage.object_stores import SLIPS
from barpoint.storage.outings import Outing
from barpoint.storage.preferences import Preferences

_LONGEST_QUERY = 5000
_BATCH = 40


@dataclass(frozen=True, slots=True)
class Query:
    """The fields of the form, as an address holds them. An empty one leaves nothing out."""

    by: str = ""
    row: str = ""
    last: str = ""
    kind: str = ""
    length: str = ""
    words: str = ""
    since: str = ""
    until: str = ""

    @classmethod
    def of(cls, argument: str) -> "Query":
        query = cls()
        for name, value in parse_qsl(argument[:_LONGEST_QUERY]):
            query = query.changed(name, clean_name(value))
        return query

    def changed(self, name: str, value: str) -> "Query":
        return replace(self, **{name: value}) if name in (each.name for each in fields(self)) else self

    def route(self, name: str) -> str:
        argument = urlencode({key: value for key, value in asdict(self).items() if value})
        return f"{name}={argument}" if argument else name

    @property
    def grouping(self) -> Grouping:
        return next((each for each in Grouping if each == self.by), Grouping.LEAKS)

    @property
    def is_narrowed(self) -> bool:
        return replace(self, by="", row="") != Query()

    def chosen(self, career: Career) -> list[Outing]:
        """Of the matches that count, newest first."""
        found = [each for each in career.newest_first if each.is_counted]
        found = list(filter(self._fits, found)) if self.is_narrowed else found
        return found[: int(self.last)] if self.last.isascii() and self.last.isdigit() else found

    def _fits(self, outing: Outing) -> bool:
        text = plain(f"{outing.players[not outing.seat]} {outing.place}")
        date = time.strftime("%Y-%m-%d", time.localtime(min(outing.played, 10**13) / 1000))
        return (
            self.kind in ("", outing.kind)
            and self.length in ("", str(outing.length))
            and finder(self.words)(text)
            and self.since <= date <= (self.until or date)
        )


class Leaks(NamedTuple):
    total: Sums
    trend: Trend


async def leaks_of(library: Library, preferences: Preferences, career: Career, query: Query) -> Leaks:
    """Over all matches, only the latest few are read: the rest come from the running totals."""
    chosen = query.chosen(career)
    if not query.is_narrowed:
        chosen = _latest(chosen, min(career.total.total.decisions / 2, MOST_RECENT_DECISIONS))
    parts = [sums async for batch in sums_of(library, chosen, preferences) for sums in batch]
    total = summed(parts) if query.is_narrowed else career.total
    return Leaks(total, trend_of(total, parts))


async def slips_of(library: Library, career: Career, query: Query) -> list[tuple[Outing, Slip]]:
    """The player's errors and blunders in the query's row, worst first."""
    chosen, grouping, found = query.chosen(career), query.grouping, []
    for start in range(0, len(chosen), _BATCH):
        batch = chosen[start : start + _BATCH]
        for outing, text in zip(batch, await library.database.get([(SLIPS, each.id) for each in batch]), strict=True):
            with suppress(BarpointError):
                slips = load_slips(text, query.row) if text and query.row in text else ()
                found += [
                    (outing, each) for each in slips if each.seat == outing.seat and each.kind(grouping) == query.row
                ]
    return sorted(found, key=lambda pair: -pair[1].loss)


def _latest(newest_first: Iterable[Outing], decisions: float) -> list[Outing]:
    latest = []
    for outing in newest_first:
        if decisions < 0:
            break
        latest.append(outing)
        decisions -= outing.decisions
    return latest
