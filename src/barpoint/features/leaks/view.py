"""The rows of leaks, the choice of matches, and one row's positions."""

from dataclasses import replace

from barpoint.coach.leaks.groupings import Grouping
from barpoint.coach.leaks.sums import Cost
from barpoint.coach.terms import rating_text
from barpoint.features.leaks.model import Query
from barpoint.storage.match_record import Kind
from barpoint.storage.stats import Leaks, MatchStats, PlayerStats
from barpoint.text import decimal, joined, percent, signed, t
from barpoint.ui.charts import bar
from barpoint.ui.forms import field, segments, select
from barpoint.ui.markup import Child, Markup, button, h, join
from barpoint.ui.ratings import decisions_text
from barpoint.ui.seating import COMPUTER

LEAKS = t("Leaks")
_ALL = t("All", context="matches")
_KINDS = {
    Kind.COMPUTER: t("The computer"),
    Kind.FRIEND: t("With a friend"),
    Kind.RECORDED: t("Recorded"),
    Kind.IMPORTED: t("Imported"),
    Kind.LOCAL: t("Two players"),
}
_LATEST = (5, 10, 25, 50, 100, 250)
# A change is called a trend if it is this large a share of the cost, in a row with this many losses.
_CLEAR_CHANGE, _FEWEST_LOSSES = 0.2, 6


def leaks_page(leaks: Leaks, career: PlayerStats, query: Query) -> Markup:
    total, rating = leaks.total, leaks.total.total.rating
    if not career.counted:
        return invitation(bool(career.summaries))
    sums = (
        _matches(total.matches),
        decisions_text(rating),
        rating.pr is not None and t("Your rating: {rating}", rating=decimal(rating.pr, 1)),
    )
    groupings = {each.value: each.label for each in Grouping}
    legend = t("Each loss is in one row, however small. A trend sets your latest matches against the earlier ones.")
    return join(
        _choice_of_matches(career, query, joined(" · ", *sums)),
        h("div.unlabelled", segments(LEAKS, "by", groupings, query.grouping.value), data_change="query"),
        rows(leaks, query) if total.ranked(query.grouping) else h("p.muted", t("None so far.")),
        h("p.legend", legend),
    )


def invitation(has_matches: bool) -> Markup:
    return h(
        "section.card",
        h("h2", t("No rating yet")),
        h("p", t("Review a match that you have played, and you will see here how well you play and what to work on.")),
        not has_matches
        and h(
            "div.row",
            h("a.button.primary", t("Play the computer"), href="#new=computer"),
            button(t("Import"), "dialog", "import"),
        ),
    )


def rows(leaks: Leaks, query: Query, most: int | None = None) -> Markup:
    grouping, whole = query.grouping, leaks.total.total.millionths or 1
    ranked = leaks.total.ranked(grouping)[:most]
    largest = max((cost.millionths for _, cost in ranked), default=0) or 1

    def row(kind: str, cost: Cost) -> Markup:
        cells = (
            h("span.what", h("b", grouping.label_of(kind)), " ", _counts(cost)),
            " ",
            h("span.equity", signed(-cost.equity_lost, 2), h("small", " ", percent(cost.millionths / whole))),
            bar(cost.millionths / largest),
            _trend(leaks.trend.of(grouping, kind) if cost.losses >= _FEWEST_LOSSES else None),
        )
        return h("li", h("a", cells, href="#" + replace(query, row=kind).route("leak")))

    return h("ol.mistakes.leaks", (row(*each) for each in ranked))


def opponent_of(outing: MatchStats) -> str:
    return COMPUTER if outing.summary.kind == Kind.COMPUTER else outing.opponent or t("Opponent")


def _matches(count: int) -> str:
    return t("{count} match", "{count} matches", count=count)


def _counts(cost: Cost) -> Child:
    """A kind of mistake has no decisions of its own, and so no rating."""
    times = t("{count} time", "{count} times", count=cost.losses)
    blunders = cost.blunders > 0 and t("{count} blunder", "{count} blunders", count=cost.blunders)
    rating = cost.decisions > 0 and h("small", " ", t("Your rating: {rating}", rating=rating_text(cost.rating)))
    return h("small", joined(" · ", times, blunders)), rating


def _trend(change: tuple[float, float] | None) -> Child:
    if change is None:
        return h("span.trend")
    earlier, lately = change
    if abs(lately - earlier) <= _CLEAR_CHANGE * max(change):
        return h("span.trend", t("Steady"))
    return h("span.trend.better", t("Better lately")) if lately < earlier else h("span.trend.worse", t("Worse lately"))


def _choice_of_matches(career: PlayerStats, query: Query, summary: str) -> Markup:
    counted = career.counted
    kinds = {each.summary.kind for each in counted}
    lengths = {
        str(length): str(length) if length else t("Money play")
        for length in sorted({each.summary.length for each in counted})
    }
    choices = (
        select(t("The latest"), "last", {"": _ALL} | {str(count): _matches(count) for count in _LATEST}, query.last),
        select(
            t("Kind of match"),
            "kind",
            {"": _ALL} | {key.value: name for key, name in _KINDS.items() if key in kinds},
            query.kind,
        ),
        select(t("Length"), "length", {"": _ALL} | lengths, query.length),
        field(t("Opponent or event"), "words", query.words, type="search", maxlength=100, dir="auto"),
        field(t("From", context="a date"), "since", query.since, type="date"),
        field(t("To", context="a date"), "until", query.until, type="date"),
    )
    return h(
        "details.card.choosing",
        h("summary", h("b", t("Choose matches")), " ", h("span.muted", summary, role="status")),
        h("div.row", choices, data_change="query"),
        open=query.is_narrowed,
    )
