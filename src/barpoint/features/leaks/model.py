"""Which of the player's matches are looked at, what they add up to, and the mistakes in one row."""

import time
from dataclasses import asdict, dataclass, fields, replace
from urllib.parse import parse_qsl, urlencode

from barpoint.coach.leaks.digest import Mistake
from barpoint.coach.leaks.groupings import Grouping
from barpoint.formats.fields import clean_name
from barpoint.storage import stats
from barpoint.storage.library import Library
from barpoint.storage.stats import Leaks, MatchStats, PlayerStats
from barpoint.text.searching import finder, plain

_LONGEST_QUERY = 5000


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

    def chosen(self, career: PlayerStats) -> list[MatchStats]:
        """Of the matches that count, newest first."""
        found = career.counted
        found = list(filter(self._fits, found)) if self.is_narrowed else found
        return found[: int(self.last)] if self.last.isascii() and self.last.isdigit() else found

    def _fits(self, outing: MatchStats) -> bool:
        text = plain(f"{outing.opponent} {outing.summary.place}")
        date = time.strftime("%Y-%m-%d", time.localtime(min(outing.summary.played, 10**13) / 1000))
        return (
            self.kind in ("", outing.summary.kind)
            and self.length in ("", str(outing.summary.length))
            and finder(self.words)(text)
            and self.since <= date <= (self.until or date)
        )


async def leaks_of(library: Library, career: PlayerStats, query: Query) -> Leaks:
    return await stats.leaks_of(library, career, query.chosen(career) if query.is_narrowed else None)


async def slips_of(library: Library, career: PlayerStats, query: Query) -> list[tuple[MatchStats, Mistake]]:
    found = await stats.mistakes_of(library, query.chosen(career), query.row)
    return [pair for pair in found if pair[1].kind(query.grouping) == query.row]
