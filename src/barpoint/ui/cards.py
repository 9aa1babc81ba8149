"""Cards that lie over the board."""

from barpoint.rules.state import Ending, State
from barpoint.text import sentences, t
from barpoint.ui.markup import Child, Markup, button, h
from barpoint.ui.seating import Seating
from barpoint.ui.views import Page

_HOW = {Ending.DROPPED: t("The double was passed."), Ending.RESIGNED: t("By resignation.")}
_ON_TIME = t("The clock ran out.")
_KINDS = {2: t("A gammon!"), 3: t("A backgammon!")}
_OFFERS = {
    1: t("They offer to give up a single game."),
    2: t("They offer to give up a gammon."),
    3: t("They offer to give up a backgammon."),
}


def result_card(state: State, seating: Seating, *actions: Child, rating: str | None = None) -> Markup:
    result, length = state.result, state.settings.length
    assert result is not None
    if state.match_winner is not None and length > 1:
        headline = seating.about(result.winner, t("You win the match"), t("{name} wins the match"))
    else:
        headline = seating.about(result.winner, t("You win"), t("{name} wins"))
    how = sentences(_HOW.get(result.ending), _KINDS.get(result.level), length != 1 and _worth(result.points))
    how = _ON_TIME if result.ending is Ending.AWARDED else how  # Nothing else awards a game that is being played.
    near, far = seating.bottom, 1 - seating.bottom
    score = (
        h("bdi", seating.names[near]),
        h("b", f"{state.totals[near]} – {state.totals[far]}"),
        h("bdi", seating.names[far]),
    )
    return h(
        "div.card.result.won" if seating.me in (None, result.winner) else "div.card.result",
        h("h2", headline),
        h("p", how or t("All fifteen checkers are off.")),
        length != 1 and h("p.scoreline", score, dir="ltr"),
        rating is not None and h("p.rated", rating, role="status"),
        h("div.row", actions),
    )


def resignation_card(state: State, seating: Seating) -> Markup:
    assert state.resignation is not None
    level = state.resignation.level
    points = state.cube.value * (level if state.gammons_count else 1)
    offer = (
        t("They offer to give up the game.")
        if state.settings.length == 1
        else sentences(_OFFERS[level], _worth(points))
    )
    return h(
        "div.card",
        h("h2", t("{name} resigns", name=seating.names[state.resignation.player])),
        h("p", offer),
        h("div.row", button(t("Accept"), "accept", kind="primary"), button(t("Play on"), "refuse")),
    )


def double_question(state: State) -> Page:
    """A tap on the cube may have been a slip."""
    answers = button(t("Not now"), "close_dialog", autofocus=True), button(t("Yes, double"), "double", kind="primary")
    return Page(t("Double to {cube}?", cube=str(2 * state.cube.value)), h("div.row", answers))


def _worth(points: int) -> str:
    return t("{count} point.", "{count} points.", context="score", count=points)
