"""The player's results beside the list of matches, and what can be done with one of them."""

from functools import cache, lru_cache

from barpoint.coach.terms import recent_rating, trend
from barpoint.components import stats_prompts
from barpoint.formats.notes import notes_of
from barpoint.runtime.screen import Shared
from barpoint.screens.matches.library import model as m
from barpoint.screens.matches.library.model import (
    MAX_SEARCH_CHARS,
    ORDERS,
    ORIGINS,
    STATES,
    Model,
)
from barpoint.screens.matches.library.rows import RESUME, Row
from barpoint.storage.match_record import Kind, MatchRecord
from barpoint.storage.stats import PlayerStats, wins_and_losses
from barpoint.text import decimal, joined, t
from barpoint.ui.actions import CloseDialog
from barpoint.ui.charts import rating_chart
from barpoint.ui.form_messages import ChangeField
from barpoint.ui.forms import select
from barpoint.ui.geometry import WIDE
from barpoint.ui.icons import icon, menu_link, tool
from barpoint.ui.marks import picture
from barpoint.ui.markup import Child, Markup, button, form, h, join, link_button
from barpoint.ui.navigation import PLACES
from barpoint.ui.scene import Scene
from barpoint.ui.views import Page

_SEARCH_FROM = 6
_MOST_CHARTED = 30
_WON, _LOST = t("Won", context="matches"), t("Lost", context="matches")
_CUT_SHORT = t("The record has a turn that does not fit. Replay, review and export stop there.")
_VERSIONS = t("The library has {count} version of this match.", "The library has {count} versions of this match.")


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
            not query.is_plain and button(t("Show all"), m.ShowAll(), kind="quiet"),
            id="found",
        ),
        bool(rows) and h("ul.matches", map(_row, rows), id="matches"),
        found > len(rows) and h("div.row", button(t("Show more"), m.ShowMore()), id="more"),
    )


def _search(model: Model) -> Markup:
    query, words = model.query, {"aria_label": t("Search the library"), "placeholder": t("Player, event or date")}
    box = h("input", type="search", name="search", value=query.search, maxlength=MAX_SEARCH_CHARS, id="query", **words)
    toggle = tool("filter", t("Sort and filter"), m.ToggleFilters(), aria_expanded=str(model.shows_filters).lower())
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
        tool("more", label, m.OpenMenu(summary.id), aria_haspopup="dialog"),
        class_=outcome,
        id=f"match-{summary.id}",
    )


def _side(row: Row, seat: int) -> Child:
    pr = row.pr(seat)
    parts = (
        h("b", decimal(row.score(seat))),
        h("bdi", row.names[seat]),
        pr is not None and h("small", t("PR {rating}", rating=decimal(pr, 1))),
    )
    return h("span.side", (join(part, " ") for part in parts), class_="winner" * (seat == row.summary.winner) or None)


def match_menu(row: Row, record: MatchRecord) -> Page:
    summary, key = row.summary, record.id
    games = summary.length != 1 and not summary.is_position and t("{count} game", "{count} games", count=summary.games)
    # Both lead to the engine, which has no place in a game with a friend that is still going on.
    allows_help = summary.is_finished or summary.kind is not Kind.FRIEND
    is_recorded = summary.kind is Kind.RECORDED and not row.resume_route
    items = (
        row.resume_route and menu_link("dice", RESUME, row.resume_route),
        allows_help and menu_link("next", t("Replay"), f"replay={key}"),
        allows_help and not summary.is_position and menu_link("hint", t("Review", context="button"), f"review={key}"),
        is_recorded and menu_link("editor", t("Correct", context="button"), f"record={key}"),
        link_button((icon("share"), t("Share a link")), f"share={key}"),
        link_button((icon("download"), t("Export a file")), f"export={key}"),
        summary.kind is Kind.IMPORTED and link_button((icon("settings"), t("Change the scoring")), f"scoring={key}"),
        button((icon("delete"), t("Delete")), m.Delete(key), kind="destructive"),
    )
    versions = joined(" ", _VERSIONS.fill(count=row.version[1]), t("The moves that they share count once."))
    remarks = [*notes_of(record.match), *[_CUT_SHORT] * bool(record.later), *[versions] * (row.version[1] > 1)]
    body = join(
        h("p.muted.lead", joined(" · ", row.form, games, row.date, row.origin)),
        (h("p.remark", remark) for remark in remarks),
        h("div.menu", items),
    )
    return Page(row.title, body)


def deletion_warning(match_id: str) -> Page:
    words = t("This game with a friend is still going on. If you delete it, you cannot finish it.")
    actions = button(t("Keep it"), CloseDialog(), kind="primary"), button(t("Delete anyway"), m.Delete(match_id, True))
    return Page(t("Delete this game?"), join(h("p", words, role="alert"), h("div.row", actions)))
