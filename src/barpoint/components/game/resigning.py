"""The question before a resignation."""

from barpoint.components.game.model import Game, Resign
from barpoint.rules.state import State
from barpoint.text import joined, t
from barpoint.ui.markup import button, h, join
from barpoint.ui.speech import points_text
from barpoint.ui.views import Page

_LEVELS = {1: t("A single game"), 2: t("A gammon"), 3: t("A backgammon")}


def resign_question(game: Game) -> Page:
    state, seating = game.session.state, game.seating
    seat = state.actor if seating.me is None else seating.me
    levels = state.levels_that_count(1 - seat)
    offers = (button(offer_label(state, seat, level), Resign(seat, level)) for level in levels)
    note = len(levels) > 1 and h("p", t("Your opponent can accept, or play on for more."))
    return Page(seating.about(seat, t("Resign?"), t("Resign for {name}?")), join(note, h("div.stack", offers)))


def offer_label(state: State, seat: int, level: int) -> str:
    if state.settings.length == 1:
        return t("Resign the game")
    points = level * state.cube.value
    loses_match = 0 < state.settings.length <= state.scores[1 - seat] + points
    offer = t("{what}: {points}", what=_LEVELS[level], points=points_text(points))
    return joined(" · ", offer, loses_match and t("loses the match"))
