"""The review's summary: how well each played, whom the dice favoured, the course of the match, and the mistakes."""

from bisect import bisect_right
from functools import lru_cache
from itertools import groupby

from barpoint.coach.decisions import Decision
from barpoint.coach.summary import question
from barpoint.coach.terms import BLUNDER, ERROR, JOKER
from barpoint.components.analysis.table import by_player
from barpoint.runtime.screen import Shared
from barpoint.screens.matches.match import model as m
from barpoint.screens.matches.match import parts
from barpoint.screens.matches.match.model import Model
from barpoint.screens.matches.match.report import Report
from barpoint.text import decimal, joined, percent, sentences, signed, t
from barpoint.ui.charts import bar
from barpoint.ui.form_messages import ChangeField
from barpoint.ui.forms import segments, switch
from barpoint.ui.markup import Child, Markup, form, h, scroller
from barpoint.ui.ratings import PR_MEANING, TOO_FEW, rating_card
from barpoint.ui.seating import Seating
from barpoint.ui.speech import format_name
from barpoint.ui.verdict import badge
from barpoint.ui.views import Page

_CHANCES = t("Winning chances")
_TERMS = {
    t("Equity"): t("What a position is worth on average, where a plain win is +1 and a plain loss −1."),
    t("PR"): t(
        "500 times the equity lost per decision. Forced plays and obvious cube actions are not decisions. A play made "
        "after a hint is not counted, and a play taken back counts as first tried."
    ),
    t("Errors"): t(
        "An error loses {error} or more, and a blunder {blunder} or more.",
        error=decimal(ERROR, 3),
        blunder=decimal(BLUNDER, 3),
    ),
    t("Depth"): t("How many rolls the engine looked ahead."),
    t("Luck"): t("How much better than average a player’s rolls were, in equity."),
    t("Jokers"): t("Very lucky or very unlucky rolls, worth more than {equity}.", equity=decimal(JOKER, 3)),
}
# The least edge that is called slight, and clear: for a match in winning chances, and for money in points.
_STEPS = {True: (0.02, 0.1), False: (0.04, 0.2)}
_LUCK = (
    (
        t("The dice slightly favoured you."),
        t("The dice slightly favoured {name}."),
        t("The dice slightly favoured the computer."),
    ),
    (t("The dice favoured you."), t("The dice favoured {name}."), t("The dice favoured the computer.")),
)
_SKILL = (
    (t("You played slightly better."), t("{name} played slightly better."), t("The computer played slightly better.")),
    (t("You played better."), t("{name} played better."), t("The computer played better.")),
)


def review_view(model: Model, report: Report, shared: Shared) -> Page:
    seating, has_figures = model.seating(shared.preferences), shared.preferences.full_analysis
    sides, first = (seating.bottom, 1 - seating.bottom), next(iter(model.mistakes), -1)
    is_match, has_pr = model.record.match.settings.length > 0, any(each.band for each in report.ratings)
    cards = (
        rating_card(
            (h(f"span.chip.{chip}"), h("bdi", seating.shown_name(seat))),
            report.ratings[seat],
            None if has_figures else report.good_shares[seat],
        )
        for chip, seat in zip(("near", "far"), sides, strict=True)
    )
    onward = t("Step through the match") if first < 0 else t("Go through the mistakes")
    seat_question = model.record.me is None and _seat_question(model, seating)
    overview = (
        h("div", not report.is_complete and parts.progress_bar(report)),
        h("div.ratings", report.is_begun and cards),
        h("p.aside", PR_MEANING if has_pr else report.is_complete and not has_figures and TOO_FEW),
        h("div", model.asks_seat and seat_question),
        h("div.row", h("a.button.primary", onward, href=f"#{model.route(m.ANALYSIS, first)}"), parts.drill_link(model)),
        h("div", report.is_complete and parts.progress_bar(report)),
        h("div", bool(report.unrated) and h("p.caution", parts.LOST_PLAY), parts.file_notes(model, 2)),
        h("div", report.is_complete and _luck_and_skill(report, seating, is_match, has_figures)),
        _chart(model, report, seating),
    )
    details = (
        _mistakes(model, report, seating, has_figures),
        _figures(report, seating, has_figures),
        h("div", not model.asks_seat and seat_question),
    )
    body = h("div.review", parts.tabs(model), h("div.column", overview), h("div.column", details))
    return Page(format_name(model.record.match.settings), body, back=parts.route_to_game(model) or "library")


def _seat_question(model: Model, seating: Seating) -> Markup:
    players: dict[str, Child] = {str(seat): h("bdi", seating.shown_name(seat)) for seat in (0, 1)}
    neither = "unanswered" if model.asks_seat and not model.has_answered else ""
    chosen = neither if model.seat is None else str(model.seat)
    choice = segments(t("Which player were you?"), "seat", players | {"": t("Neither")}, chosen)
    return form(choice, on_change=m.ChooseSeat)


def _chart(model: Model, report: Report, seating: Seating) -> Markup:
    words = t("Your blunders"), t("Blunders by {name}"), t("The computer’s blunders")
    keys = (
        h("span", h(f"span.dot.{kind}"), seating.about(seat, *words))
        for kind, seat in (("mine", seating.bottom), ("theirs", 1 - seating.bottom))
    )
    caption = h("span.whole", sentences(parts.whose_chance(model, seating), t("Tap the chart to see a move.")))
    chart = scroller(parts.chart(model, report, seating), _CHANCES)
    return h("section", h("h2", _CHANCES), chart, h("p.legend", caption, keys))


def _figures(report: Report, seating: Seating, is_open: bool) -> Markup:
    return h(
        "details",
        h("summary", t("In figures")),
        by_player({label: texts for label, *texts in report.figures}, seating, "review-figures"),
        h("p.muted.depths", report.depths),
        h("dl", ((h("dt", h("b", term)), h("dd", meaning)) for term, meaning in _TERMS.items())),
        open=is_open,
    )


def _mistakes(model: Model, report: Report, seating: Seating, has_figures: bool) -> Markup:
    mistakes, whose, by_cost = model.mistakes, model.whose_mistakes, bool(model.filter.costliest)
    has_games = model.record.match.state.game > 0

    def item(index: int, decision: Decision) -> Markup:
        who = seating.shown_name(decision.player) if whose is None else ""
        return _mistake(model.route(m.ANALYSIS, index), decision, who, has_games and by_cost, has_figures)

    lists = (
        (has_games and not by_cost and h("h3", _game(game)), h("ol.mistakes", (item(*each) for each in items)))
        for game, items in groupby(mistakes.items(), key=lambda each: 0 if by_cost else each[1].state.game)
    )
    players: dict[str, Child] = {
        str(seat): h("bdi", seating.shown_name(seat)) for seat in (seating.bottom, 1 - seating.bottom)
    }
    controls = (
        segments(t("Made by"), "by", players | {"both": t("Both")}, "both" if whose is None else str(whose)),
        switch(t("Costliest first"), "costliest", by_cost),
        switch(t("Only blunders"), "blunders", bool(model.filter.blunders)),
    )
    has_decided = any(rating.decisions for seat, rating in enumerate(report.ratings) if whose in (None, seat))
    nothing = t("None. Well played!") if report.is_complete and has_decided else t("None so far.")
    return h(
        "section",
        h("h2", t("Mistakes")),
        form(controls, on_change=ChangeField, class_="mistake-filter"),
        lists if mistakes else h("p.muted", nothing),
    )


def _game(index: int) -> str:
    return t("Game {number}", number=index + 1)


@lru_cache(maxsize=512)
def _mistake(route: str, decision: Decision, who: str, names_game: bool, has_figures: bool) -> Markup:
    best, state = t("Best: {play}", play=decision.name_of(decision.best)), decision.state
    detail = joined(" · ", who and h("bdi", who), names_game and _game(state.game), question(state), best)
    words = h("span", h("b", h("bdi", decision.name_of(decision.chosen))), " ", h("small", detail))
    loss = h("span.equity", signed(-decision.loss), h("small", " ", sentences(t("Depth"), str(decision.depth))))
    return h("li", h("a", badge(decision.grade), words, " ", has_figures and loss, href=f"#{route}"))


def _luck_and_skill(report: Report, seating: Seating, is_match: bool, has_figures: bool) -> Markup:
    """Each bar leans toward the name of the player whom it favours."""
    reach, bars, said = 2 * max(0.5, abs(report.luck), abs(report.skill)), [], []
    edges = [(t("Luck"), report.luck, _LUCK, t("The dice favoured neither side."))]
    if all(rating.decisions for rating in report.ratings):
        edges.append((t("Skill"), report.skill, _SKILL, t("Both sides played about equally well.")))
    for name, edge, words, level in edges:
        step = bisect_right(_STEPS[is_match], abs(edge))
        said.append(seating.about(int(edge < 0), *words[step - 1]) if step else level)
        worth = percent(abs(edge)) if is_match else decimal(abs(edge), 2)
        leaning = bar(0.5 + (edge if seating.bottom else -edge) / reach, 0.5)
        bars.append((h("small", name), leaning, h("small", has_figures and worth)))
    ends = h("small.ends", (h("bdi", seating.shown_name(seat)) for seat in (seating.bottom, 1 - seating.bottom)))
    return h("div.card", h("div.leanings", ends, h("span"), bars), h("p", sentences(*said)))
