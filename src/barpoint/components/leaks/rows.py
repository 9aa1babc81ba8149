"""Leaks as a list, the costliest first. Each row leads to its positions and to its drill."""

from barpoint.coach.leaks.sums import Cost
from barpoint.components.leaks.query import LeakQuery
from barpoint.storage.stats import Leaks, PlayerStats
from barpoint.text import decimal, joined, percent, sentences, t
from barpoint.ui.charts import bar
from barpoint.ui.markup import Child, Markup, h, join, link_button
from barpoint.ui.ratings import PR_MEANING, pr_text

# A change is called a trend if it is this large a share of the cost, in a row with this many losses.
_CLEAR_CHANGE, _FEWEST_LOSSES = 0.2, 6


def leak_rows(leaks: Leaks, query: LeakQuery, most: int | None = None) -> Markup:
    """With `most`, only so many, and without the figures."""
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
