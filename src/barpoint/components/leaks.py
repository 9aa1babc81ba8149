"""Whose leaks are shown and over which matches, as an address holds it, and those leaks as a list."""

import time
from functools import partial
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode

from barpoint.coach.leaks.digest import Mistake
from barpoint.coach.leaks.groupings import Grouping
from barpoint.coach.leaks.sums import Cost
from barpoint.components import stats_prompts
from barpoint.formats.fields import clean_name
from barpoint.msg import Msg
from barpoint.runtime.screen import Effect
from barpoint.runtime.services import Services
from barpoint.storage.stats import Leaks, MatchStats, PlayerStats, leaks_of, mistakes_of, read_stats
from barpoint.text import decimal, joined, percent, sentences, t
from barpoint.text.searching import finder, plain
from barpoint.ui.charts import bar
from barpoint.ui.markup import Child, Markup, h, join, link_button
from barpoint.ui.ratings import PR_MEANING, pr_text

_LONGEST_QUERY = 5000
# A change is called a trend if it is this large a share of the cost, in a row with this many losses.
_CLEAR_CHANGE, _FEWEST_LOSSES = 0.2, 6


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


def leak_rows(leaks: Leaks, query: LeakQuery, most: int | None = None) -> Markup:
    """The costliest first, each with links to its positions and its drill. With `most`, only so many, in brief."""
    grouping, whole = query.grouping, leaks.total.total.millionths
    ranked = [(kind, cost) for kind, cost in leaks.total.ranked(grouping) if _is_worth_a_row(cost, whole)][:most]

    def row(kind: str, cost: Cost) -> Markup:
        label, own, share = grouping.label_of(kind), query._replace(row=kind), cost.millionths / max(whole, 1)
        details = joined(
            " · ",
            t("{count} time", "{count} times", count=cost.losses),
            cost.blunders > 0 and t("{count} blunder", "{count} blunders", count=cost.blunders),
            not most and t("{equity} lost", equity=decimal(cost.equity_lost, 2)),
            not most and pr_text(cost.rating),
        )
        trend = _trend(leaks.trend.of(grouping, kind) if cost.losses >= _FEWEST_LOSSES else None)
        cells = (
            h("span", h("b", label), trend),
            h("span.share", " ", percent(share, int(share < 0.01)), " "),
            bar(cost.millionths / max(ranked[0][1].millionths, 1)),
            h("small", details),
        )
        # With nothing to drill, the button is hidden and keeps its room.
        target = cost.errors + cost.blunders > 0 and "#" + own.route("leakdrill")
        drill = h("a.button", t("Drill", context="button"), h("span.unseen", " ", label), href=target)
        return h("li", h("a.leak", cells, href="#" + own.route("leak")), drill)

    if not ranked:
        return h("p.muted", t("None so far."))
    has_pr = not most and pr_text(leaks.total.total.rating)
    legend = sentences(t("Each one’s share of all that was lost to mistakes."), has_pr and PR_MEANING)
    return join(h("ol.leaks", (row(*each) for each in ranked)), h("p.aside", legend))


def _is_worth_a_row(cost: Cost, whole: int) -> bool:
    return cost.errors + cost.blunders > 0 or (cost.equity_lost >= 0.005 and cost.millionths >= whole / 100)


def _trend(change: tuple[float, float] | None) -> Child:
    if change is None or abs(change[1] - change[0]) <= _CLEAR_CHANGE * max(change):
        return None
    earlier, lately = change
    return " ", h("small.better", t("Better lately")) if lately < earlier else h("small.worse", t("Worse lately"))


def invitation(stats: PlayerStats) -> Child:
    """Where there are no figures yet."""
    ways = link_button(t("Play the computer"), "new=computer"), link_button(t("Import"), "import")
    words = t("Have a match reviewed, and you will see here what costs you most. Each of your errors becomes a drill.")
    return not stats.counted and (h("p.muted", words), not stats.summaries and h("div.row", ways))
