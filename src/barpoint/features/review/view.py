"""A review's overview: ratings, luck against skill, winning chances and the list of mistakes."""

from bisect import bisect_right
from functools import lru_cache
from itertools import groupby

from barpoint.coach.decisions import Decision
from barpoint.coach.review import Review
from barpoint.coach.summary import depth_text, figures, luck_against_skill, question
from barpoint.coach.terms import BLUNDER, ERROR, JOKER
from barpoint.features.review.model import Sieve
from barpoint.formats.notes import notes_of
from barpoint.jobs.review import Pass, Progress
from barpoint.rules.events import NextGame
from barpoint.text import decimal, joined, percent, sentences, signed, t
from barpoint.ui.charts import bar, chances_chart
from barpoint.ui.forms import segments, switch
from barpoint.ui.markup import Child, Markup, button, h, join
from barpoint.ui.ratings import rating_card, rating_figure
from barpoint.ui.seating import Seating
from barpoint.ui.verdict import badge

_TERMS = {
    t("Equity"): t("What a position is worth on average, where a plain win is +1 and a plain loss −1."),
    t("Performance rating"): t(
        "500 times the equity lost per decision, so lower is better. Forced plays and obvious cube actions are not "
        "decisions. A play made after a hint is not counted, and a play taken back counts as first tried."
    ),
    t("Errors"): t(
        "An error loses {error} or more, and a blunder {blunder} or more.",
        error=decimal(ERROR, 3),
        blunder=decimal(BLUNDER, 3),
    ),
    t("Depth"): t("How many rolls the engine looked ahead."),
    t("Luck"): t("The equity that a player’s rolls gained on average rolls, added up."),
    t("Jokers"): t("Rolls that gain or lose more than {equity} by luck.", equity=decimal(JOKER, 3)),
}
LOST_PLAY = t("The record has lost a play, so the rest of that game is not rated.")
_CHANCES = t("Winning chances")


def work_bar(work: Progress, review: Review) -> Markup:
    problem = work.problem and h("p.problem", work.problem, role="alert")
    if work.kind is None:
        update = h("span", t("An earlier engine made this review.")), button(t("Update"), "update_review")
        return join(h("div.working", update if work.is_outdated else h("span.muted", depth_text(review))), problem)
    label = (
        joined(" · ", work.kind.value, percent(work.done / work.total)),
        h("progress", value=work.done, max=work.total),
    )
    is_first = work.kind is Pass.FIRST
    toggle = button(
        t("Stop") if work.is_running else t("Continue"),
        "toggle_review",
        kind="primary" * (is_first and not work.is_running),
    )
    return join(h("div.working.reviewing" if is_first else "div.working", h("label", label), toggle), problem)


def chart(review: Review, seating: Seating, current: int | None = None) -> Markup:
    """Of the whole match or, given a place, of its game."""
    match = review.match
    chances = {place: 1 - chance if seating.bottom else chance for place, chance in review.winning_chances.items()}
    starts = [place for place, event in enumerate(match.events) if isinstance(event, NextGame)]
    edges, span = [0, *starts, len(match.events)], range(len(match.events))
    if current is not None:
        game = bisect_right(starts, current)
        span = range(edges[game], edges[game + 1])
    marks = {
        place: "mine" if decision.player == seating.bottom else "theirs"
        for place, decision in review.mistakes().items()
        if decision.grade == "blunder"
    }
    values = [chance for place, chance in chances.items() if place in span] or [0.5]
    course = t("From {least} to {most}, ending at {last}.").fill(
        least=percent(min(values)), most=percent(max(values)), last=percent(values[-1])
    )
    return chances_chart(chances, starts, marks, sentences(_whose_chance(review, seating), course), span, current)


def overview(
    review: Review,
    seating: Seating,
    match_id: str,
    sieve: Sieve,
    claim: Child = None,
    asks_first: bool = False,
    is_filed: bool = False,
) -> Markup:
    """`claim` asks whose match it is. `is_filed` says that the review has reached the reader's drills."""
    sides, first = (seating.bottom, 1 - seating.bottom), next(iter(sieve.mistakes(review)), None)
    blunders = (
        h("span", h(f"span.dot.{kind}"), seating.about(player, t("Your blunders"), t("Blunders by {name}")))
        for kind, player in zip(("mine", "theirs"), sides, strict=True)
    )
    onward = (
        h(
            "a.button.primary",
            t("Step through the match") if first is None else t("Go through the mistakes"),
            href=f"#analysis={match_id}{'' if first is None else f'&at={first}'}",
        ),
        is_filed and (h("a.button", t("Drills"), href="#drills"), h("a.button", t("Progress"), href="#progress")),
    )
    return join(
        h("div.ratings", (_rating_card(review, seating, player) for player in sides)),
        h("div.row.onward", onward),
        h("div", asks_first and claim, id="claim"),
        _cautions(review),
        h("div.card", _tug_of_war(review, seating), h("p", luck_against_skill(review, seating.names, seating.me))),
        h(
            "section",
            h("h2", _CHANCES),
            h("div.scroller", chart(review, seating), tabindex=0, role="group", aria_label=_CHANCES, dir="ltr"),
            h(
                "p.legend",
                h("span.whole", sentences(_whose_chance(review, seating), t("Tap it to see a move."))),
                blunders,
            ),
        ),
        _mistakes(review, seating, match_id, sieve),
        h("section", h("h2", t("In figures")), _table(review, seating)),
        h("div", not asks_first and claim),
        h(
            "details",
            h("summary", t("What the figures mean")),
            h("dl", ((h("dt", h("b", term)), h("dd", meaning)) for term, meaning in _TERMS.items())),
        ),
    )


def claim_question(seating: Seating) -> Markup:
    players = {str(player): h("bdi", seating.names[player]) for player in (0, 1)}
    chosen = "" if seating.me is None else str(seating.me)
    question = segments(
        t("Count it in your progress and drills? You played as"), "seat", players | {"": t("Neither")}, chosen
    )
    return h("div", question, data_change="seat")


def _whose_chance(review: Review, seating: Seating) -> str:
    if review.match.settings.length > 1:
        return seating.about(
            seating.bottom, t("Your chance of winning the match."), t("{name}’s chance of winning the match.")
        )
    return seating.about(
        seating.bottom, t("Your chance of winning the game."), t("{name}’s chance of winning the game.")
    )


def _cautions(review: Review) -> Markup:
    notes = notes_of(review.match)
    summary = h("summary", t("{count} note on this file", "{count} notes on this file", count=len(notes)))
    lost = bool(review.unrated) and h("p.caution", LOST_PLAY)
    return h(
        "div", lost, bool(notes) and h("details.notes", summary, (h("p", note) for note in notes), open=len(notes) < 3)
    )


def _rating_card(review: Review, seating: Seating, player: int) -> Markup:
    chip = h(f"span.chip.{'near' if player == seating.bottom else 'far'}")
    return rating_card((chip, h("bdi", seating.names[player])), review.rating(player))


def _tug_of_war(review: Review, seating: Seating) -> Markup:
    """Each bar leans toward the rating card of the player whom it favours."""
    edges = dict(zip((t("Luck"), t("Skill")), review.edges(seating.bottom), strict=True))
    reach = 2 * max(0.5, *map(abs, edges.values()))
    return h(
        "div.tug",
        ((h("small", name), bar(0.5 - edge / reach, 0.5)) for name, edge in edges.items()),
        aria_hidden="true",
    )


def _table(review: Review, seating: Seating) -> Markup:
    sides = (seating.bottom, 1 - seating.bottom)
    head = h("tr", h("td"), (h("th", h("bdi", seating.names[player]), scope="col") for player in sides))
    rows = (
        h("tr", h("th", label, scope="row"), (h("td", texts[player]) for player in sides))
        for label, *texts in figures(review, rating_figure)
    )
    return h("table.figures.review-figures", h("thead", head), h("tbody", rows))


def _mistakes(review: Review, seating: Seating, match_id: str, sieve: Sieve) -> Markup:
    mistakes = sorted(sieve.mistakes(review).items(), key=lambda item: -item[1].loss if sieve.by_size else item[0])
    has_games = review.match.state.game > 0

    def item(place: int, decision: Decision) -> Markup:
        who = seating.names[decision.player] if sieve.player is None else ""
        return _mistake(f"#analysis={match_id}&at={place}", decision, who, has_games and sieve.by_size)

    lists = (
        (has_games and not sieve.by_size and h("h3", _game(game)), h("ol.mistakes", (item(*each) for each in items)))
        for game, items in groupby(mistakes, key=lambda item: 0 if sieve.by_size else item[1].state.game)
    )
    players = {str(player): h("bdi", seating.names[player]) for player in (seating.bottom, 1 - seating.bottom)}
    controls = (
        segments(t("Made by"), "player", players | {"": t("Both")}, "" if sieve.player is None else str(sieve.player)),
        switch(t("Costliest first"), "by_size", sieve.by_size),
        switch(t("Only blunders"), "only_blunders", sieve.only_blunders),
    )
    nothing = t("None. Well played!") if review.is_complete and review.decisions else t("None so far.")
    return h(
        "section",
        h("h2", t("Errors and blunders")),
        h("div.sieve", controls, data_change="sieve"),
        lists if mistakes else h("p.muted", nothing),
    )


def _game(index: int) -> str:
    return t("Game {number}", number=index + 1)


@lru_cache(maxsize=512)
def _mistake(address: str, decision: Decision, who: str, names_game: bool) -> Markup:
    best = t("Best: {play}", play=decision.name_of(decision.best))
    detail = joined(
        " · ", who and h("bdi", who), names_game and _game(decision.state.game), question(decision.state), best
    )
    words = h("span", h("b", h("bdi", decision.name_of(decision.chosen))), " ", h("small", detail))
    loss = h("span.equity", signed(-decision.loss), h("small", " ", sentences(t("Depth"), str(decision.depth))))
    return h("li", h("a", badge(decision.grade), words, " ", loss, href=address))
