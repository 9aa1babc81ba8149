"""The player's rating over time, their worst leaks, and results by level."""

from collections.abc import Sequence

from barpoint.coach.progress import RECENT_DECISIONS, recent_rating, trend
from barpoint.coach.terms import pooled
from barpoint.features.leaks import view as leaking
from barpoint.features.leaks.model import Query
from barpoint.features.leaks.prompts_view import NAMES
from barpoint.features.progress.model import Results, results_by_level
from barpoint.storage.stats import Leaks, MatchStats, PlayerStats
from barpoint.text import day, decimal, joined, listed, t
from barpoint.ui.charts import rating_chart
from barpoint.ui.markup import Child, Markup, button, h, join
from barpoint.ui.ratings import rating_card, rating_figure

_MOST_CHARTED = 60
_MOST_LISTED = 8
_MOST_LEAKS = 3


def progress_page(career: PlayerStats, leaks: Leaks, names: Sequence[str]) -> Markup:
    own = [each for each in career.matches if each.seat is not None]
    rated, results = [each for each in reversed(own) if each.decisions], results_by_level(own)
    latest = [each for each in own if each.decisions or each.summary.awaits_review][:_MOST_LISTED]
    return join(
        (_ratings(rated), _leaks(leaks), _over_time(rated)) if rated else leaking.invitation(bool(career.summaries)),
        bool(results) and _levels(results),
        bool(latest) and _section(t("Latest matches"), h("ol.mistakes", map(_match_link, latest))),
        h("div.row", button(h("span", NAMES, " ", h("small", h("bdi", listed(names)))), "dialog", "names")),
    )


def _section(title: str, *parts: Child) -> Markup:
    return h("section", h("h2", title), parts)


def _ratings(rated: Sequence[MatchStats]) -> Markup:
    each = [outing.rating for outing in rated]
    ratings = {t("Lately"): recent_rating(each), t("All time"): pooled(each)}
    return h("div.ratings", (rating_card(h("span", title), rating) for title, rating in ratings.items()))


def _leaks(leaks: Leaks) -> Child:
    onward = h("div.row.onward", h("a.button.primary", t("All leaks"), href="#leaks"))
    return leaks.total.total.losses > 0 and _section(
        t("What costs you most"), leaking.rows(leaks, Query(), _MOST_LEAKS), onward
    )


def _over_time(rated: Sequence[MatchStats]) -> Markup:
    shown, line = (
        rated[-_MOST_CHARTED:],
        [each.pr or 0 for each in trend([each.rating for each in rated], _MOST_CHARTED)],
    )
    title = t("Rating over time")
    label = joined(" · ", title, f"{decimal(line[0], 1)} → {decimal(line[-1], 1)}")
    ends = h("p.legend.ends", h("span", day(shown[0].summary.played)), h("span", day(shown[-1].summary.played)))
    words = t(
        "A lower rating is better, so up is good. Each dot is a match; the line pools your last {decisions} or so "
        "decisions."
    )
    return _section(
        title,
        h(
            "div",
            rating_chart([each.rating.pr or 0 for each in shown], line, label),
            len(shown) > 1 and ends,
            dir="ltr",
        ),
        h("p.legend", words.fill(decisions=RECENT_DECISIONS)),
    )


def _levels(results: Sequence[Results]) -> Markup:
    heads = t("Level"), t("Won", context="matches"), t("Lost", context="matches"), t("Performance rating")
    rows = (
        h(
            "tr",
            h("th", level, scope="row"),
            h("td", decimal(won)),
            h("td", decimal(lost)),
            h("td", rating_figure(rating) if rating.decisions else "–"),
        )
        for level, won, lost, rating in results
    )
    head = h("tr", (h("th", text, scope="col") for text in heads))
    return _section(t("Against the computer"), h("table.figures.review-figures", h("thead", head), h("tbody", rows)))


def _match_link(outing: MatchStats) -> Markup:
    words = h("span", h("b", h("bdi", leaking.opponent_of(outing))), " ", h("small", day(outing.summary.played)))
    end = rating_figure(outing.rating) if outing.decisions else t("Review", context="button")
    return h("li", h("a", words, " ", h("span.equity", end), href=f"#review={outing.summary.id}"))
