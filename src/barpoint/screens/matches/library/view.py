"""The player's results beside the list of matches."""

from functools import cache, lru_cache

from barpoint.coach.terms import recent_rating, trend
from barpoint.components import stats_prompts
from barpoint.runtime.screen import Shared
from barpoint.screens.matches.library.model import Model, OpenMenu, ShowAll, ShowMore, ToggleFilters
from barpoint.screens.matches.library.query import MAX_SEARCH_CHARS, ORDERS, ORIGINS, STATES
from barpoint.screens.matches.library.rows import Row
from barpoint.storage.stats import PlayerStats, wins_and_losses
from barpoint.text import decimal, joined, t
from barpoint.ui.charts import rating_chart
from barpoint.ui.form_messages import ChangeField
from barpoint.ui.forms import select
from barpoint.ui.geometry import WIDE
from barpoint.ui.icons import icon, tool
from barpoint.ui.marks import picture
from barpoint.ui.markup import Child, Markup, button, form, h, join, link_button
from barpoint.ui.navigation import PLACES
from barpoint.ui.scene import Scene
from barpoint.ui.views import Page

_SEARCH_FROM = 6
_MOST_CHARTED = 30
_WON, _LOST = t("Won", context="matches"), t("Lost", context="matches")


def view(model: Model, shared: Shared) -> Page:
    title, stats = PLACES["matches"].label, model.stats
    if not stats.summaries:
        return Page(title, _empty())
    actions = h(
        "div.row.library-actions",
        link_button((icon("plus"), t("Import")), "import"),
        link_button((icon("editor"), t("Record", context="button")), "recording"),
        link_button((icon("backup"), t("Backup")), "backup"),
        id="library-actions",
    )
    side = h("div.library-side", _results(stats), stats_prompts.view(stats, shared.preferences, 1), actions)
    return Page(title, h("div.library", side, _list(model)))


def _results(stats: PlayerStats) -> Child:
    ratings = [each.rating for each in reversed(stats.matches) if each.decisions]
    lately, (won, lost) = recent_rating(ratings), wins_and_losses(stats.matches)
    figures = {_WON: decimal(won), _LOST: decimal(lost)} if won + lost else {}
    if lately.pr is not None and lately.band:
        figures[t("PR")] = decimal(lately.pr, 1)
    if not (figures or any(each.digest for each in stats.summaries)):
        return None
    totals = [h("span", h("b", figure), " ", h("small", label), " ") for label, figure in figures.items()]
    line = [each.pr or 0 for each in trend(ratings, _MOST_CHARTED)]
    dots = [each.pr or 0 for each in ratings[-_MOST_CHARTED:]]
    return h(
        "a.card.results",
        h("span.title", h("b", t("My progress") if stats.matches else t("Progress")), " ", icon("next")),
        bool(totals) and h("span.totals", totals),
        len(ratings) > 2 and h("div", rating_chart(dots, line, t("PR over time")), dir="ltr"),
        href="#progress",
        id="results",
    )


def _list(model: Model) -> Markup:
    (rows, found), query = model.listing, model.query
    count = t("{count} match", "{count} matches", count=found) if found else t("No match fits that search.")
    return h(
        "div.library-list",
        (len(model.stats.summaries) >= _SEARCH_FROM or not query.is_plain) and _search(model),
        h(
            "div.found",
            h("p.muted", not query.is_plain and count, role="status"),
            not query.is_plain and button(t("Show all"), ShowAll(), kind="quiet"),
            id="found",
        ),
        bool(rows) and h("ul.matches", map(_row, rows), id="matches"),
        found > len(rows) and h("div.row", button(t("Show more"), ShowMore()), id="more"),
    )


def _search(model: Model) -> Markup:
    query, words = model.query, {"aria_label": t("Search the library"), "placeholder": t("Player, event or date")}
    box = h("input", type="search", name="search", value=query.search, maxlength=MAX_SEARCH_CHARS, id="query", **words)
    toggle = tool("filter", t("Sort and filter"), ToggleFilters(), aria_expanded=str(model.shows_filters).lower())
    filters = (
        select(t("Order"), "order", ORDERS, query.order),
        select(t("Kind of match"), "kind", ORIGINS, query.kind),
        select(t("Show"), "state", STATES, query.state),
    )
    parts = h("div", box, toggle), model.shows_filters and h("div.row", filters)
    return form(parts, on_change=ChangeField, class_="search", role="search", id="finding")


@cache
def _empty() -> Markup:
    return h(
        "div.empty-library",
        picture(WIDE, Scene(), ""),
        h("h2", t("Your matches are kept here")),
        h("p.muted", t("Everything you play is saved on this device. Bring in matches from elsewhere to review them.")),
        h(
            "div.row",
            h("a.button.primary", t("Play the computer"), href="#new=computer"),
            link_button(t("Import"), "import"),
            link_button(t("Record a match"), "recording"),
            link_button(t("Backup"), "backup"),
        ),
    )


@lru_cache(maxsize=2048)
def _row(row: Row) -> Markup:
    summary = row.summary
    state = row.state and h("span.state", row.state, class_="live" * bool(row.resume_route) or None)
    about = h(
        "span.about",
        h("span", row.form, " "),
        h("small", joined(" · ", row.date, h("bdi", row.origin)), " "),
        row.version_text and h("small.version", row.version_text, " "),
    )
    sides = h("span.sides", (_side(row, seat) for seat in row.seats))
    outcome = {True: "won", False: "lost", None: None}[row.is_won]
    label = t("More for {match}, {date}", match=row.title, date=row.date)
    return h(
        "li",
        h("a", sides, about, state, href=f"#{row.resume_route or f'replay={summary.id}'}"),
        tool("more", label, OpenMenu(summary.id), aria_haspopup="dialog"),
        class_=outcome,
        id=f"match-{summary.id}",
    )


def _side(row: Row, seat: int) -> Child:
    pr = row.pr(seat)
    parts = (
        h("b", decimal(row.summary.scores[seat])),
        h("bdi", row.names[seat]),
        pr is not None and h("small", t("PR {rating}", rating=decimal(pr, 1))),
    )
    return h("span.side", (join(part, " ") for part in parts), class_="winner" * (seat == row.summary.winner) or None)
