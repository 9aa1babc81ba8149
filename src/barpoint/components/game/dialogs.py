"""The game's menu, and the resignation that it leads to. Neither changes while it is open."""

from barpoint.components.board_menu import board_menu
from barpoint.components.game.model import AskToResign, Game, Resign
from barpoint.rules.state import Phase, State
from barpoint.text import joined, t
from barpoint.ui.icons import icon
from barpoint.ui.markup import Child, button, h, join
from barpoint.ui.move_list import Show
from barpoint.ui.speech import points_text
from barpoint.ui.views import BoardView, Page

_LEVELS = {1: t("A single game"), 2: t("A gammon"), 3: t("A backgammon")}


def game_menu(view: BoardView, *first_rows: Child) -> Page:
    can_resign = view.state.phase is not Phase.OVER and not view.state.resignation
    return board_menu(
        view,
        first_rows,
        button((icon("moves"), t("Move list")), Show()),
        can_resign and button((icon("flag"), t("Resign…")), AskToResign()),
    )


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
