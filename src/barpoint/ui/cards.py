"""Cards that lie over the board."""

from barpoint.rules.state import Ending, State
from barpoint.text import sentences, t
from barpoint.ui.actions import CloseDialog, Double
from barpoint.ui.markup import Child, Markup, button, h
from barpoint.ui.seating import Seating
from barpoint.ui.speech import gammon_word
from barpoint.ui.views import Page

_HOW = {
    Ending.DROPPED: t("The double was passed."),
    Ending.RESIGNED: t("By resignation."),
    Ending.AWARDED: t("The clock ran out."),  # Nothing else awards a game that is being played.
}


def result_card(
    state: State, seating: Seating, *actions: Child, above: Child = None, below: Child = None, after: Child = None
) -> Markup:
    """The screen may add something `above` the headline, `below` the score and `after` the buttons."""
    result, length = state.result, state.settings.length
    assert result is not None
    if state.match_winner is not None and length > 1:
        headline = t("You win the match"), t("{name} wins the match"), t("The computer wins the match")
    else:
        headline = t("You win"), t("{name} wins"), t("The computer wins")
    goes_on = state.match_winner is None and result.ending is not Ending.AWARDED
    how = sentences(_HOW.get(result.ending), gammon_word(state), goes_on and worth(result.points))
    is_won = seating.me in (None, result.winner)
    return h(
        "div.card.result.won" if is_won else "div.card.result",
        is_won and _confetti(),
        above,
        h("h2", seating.about(result.winner, *headline)),
        how and h("p", how),
        length != 1 and scoreline(seating, state.totals),
        below,
        h("div.row", actions),
        after,
    )


def _confetti() -> Markup:
    """Scattered above the card, from where CSS lets it fall."""
    pieces = (
        h("rect", x=index * 37 % 100, y=-4 - index * index * 7 % 60, width=2.4, height=3.6) for index in range(48)
    )
    return h("svg.confetti", pieces, viewBox="0 0 100 100", preserveAspectRatio="xMidYMin slice", aria_hidden="true")


def scoreline(seating: Seating, scores: tuple[int, int]) -> Markup:
    """Each score is an element beside its name, so that they stay together in either direction of writing."""
    near, far = seating.bottom, 1 - seating.bottom
    names = [h("bdi", seating.shown_name(seat)) for seat in (near, far)]
    return h("p.scoreline", names[0], " ", h("b", scores[near]), h("i", " – "), h("b", scores[far]), " ", names[1])


def double_question(state: State) -> Page:
    """A tap on the cube may have been a slip."""
    answers = button(t("Not now"), CloseDialog(), autofocus=True), button(t("Yes, double"), Double(), kind="primary")
    return Page(t("Double to {cube}?", cube=str(2 * state.cube.value)), h("div.row", answers))


def worth(points: int) -> str:
    return t("{count} point.", "{count} points.", context="score", count=points)
