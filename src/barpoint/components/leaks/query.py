"""Whose leaks are shown, over which matches and in which grouping, as an address holds it."""

import time
from functools import partial
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode

from barpoint.coach.leaks.digest import Mistake
from barpoint.coach.leaks.groupings import Grouping
from barpoint.components import stats_prompts
from barpoint.formats.fields import clean_name
from barpoint.msg import Msg
from barpoint.runtime.screen import Effect
from barpoint.runtime.services import Services
from barpoint.storage.stats import Leaks, MatchStats, PlayerStats, leaks_of, mistakes_of, read_stats
from barpoint.text.searching import finder, plain

_LONGEST_QUERY = 5000


class LeakQuery(NamedTuple):
    """An empty field leaves nothing out."""

    player: str = ""
    """Empty for this device's."""
    by: str = ""
    row: str = ""
    last: str = ""
    kind: str = ""
    length: str = ""
    words: str = ""
    since: str = ""
    until: str = ""

    @classmethod
    def of(cls, argument: str) -> "LeakQuery":
        pairs = parse_qsl(argument[:_LONGEST_QUERY])
        return cls(**{name: clean_name(value) for name, value in pairs if name in cls._fields})

    def route(self, name: str) -> str:
        argument = urlencode({key: value for key, value in self._asdict().items() if value})
        return f"{name}={argument}" if argument else name

    @property
    def grouping(self) -> Grouping:
        return next((each for each in Grouping if each == self.by), Grouping.LEAKS)

    @property
    def is_narrowed(self) -> bool:
        return self != LeakQuery(self.player, self.by, self.row)

    def chosen(self, stats: PlayerStats) -> list[MatchStats]:
        """Newest first."""
        found = list(filter(self._fits, stats.counted)) if self.is_narrowed else stats.counted
        return found[: int(self.last)] if self.last.isdecimal() else found

    def _fits(self, match: MatchStats) -> bool:
        summary = match.summary
        date = time.strftime("%Y-%m-%d", time.localtime(min(summary.played, 10**13) / 1000))
        return (
            self.kind in ("", summary.kind)
            and self.length in ("", str(summary.length))
            and finder(self.words)(plain(f"{match.opponent} {summary.place}"))
            and self.since <= date <= (self.until or date)
        )


class LeakStats(Msg):
    """It is also the message by which they reach a screen."""

    stats: PlayerStats
    leaks: Leaks


async def load_leaks(services: Services, query: LeakQuery) -> LeakStats:
    stats = await _load_stats(services, query)
    chosen = query.chosen(stats) if query.is_narrowed else None
    return LeakStats(stats, await leaks_of(await services.store.library(), stats, chosen))


def watch_leaks(query: LeakQuery) -> Effect[LeakStats]:
    return stats_prompts.watch(partial(load_leaks, query=query))


async def load_mistakes(services: Services, query: LeakQuery) -> list[tuple[MatchStats, Mistake]]:
    """The errors and blunders in the query's row, worst first."""
    matches = query.chosen(await _load_stats(services, query))
    found = await mistakes_of(await services.store.library(), matches, query.row)
    return [(match, each) for match, each in found if each.kind(query.grouping) == query.row]


async def _load_stats(services: Services, query: LeakQuery) -> PlayerStats:
    await services.store.flush()
    return await read_stats(await services.store.library(), services.preferences.screen_names, query.player)
