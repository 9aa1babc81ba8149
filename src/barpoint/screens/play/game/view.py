"""The game screen: the board with its tools, and the cards that lie over it."""

from dataclasses import replace
from functools import cache

from barpoint.components.board_menu import board_menu
from barpoint.components.game import view as board
from barpoint.components.game.model import AskToResign
from barpoint.errors import BarpointError
from barpoint.runtime.screen import Shared
from barpoint.screens.play.game.messages import AskForHint, OpenMenu, Retry, TakeBack
from barpoint.screens.play.game.model import Model
from barpoint.screens.play.game.real_dice import correction, dice_entry
from barpoint.screens.play.game.result import game_result
from barpoint.session.starting import level_named
from barpoint.session.take_back import play_to_take_back
from barpoint.text import t
from barpoint.ui.forms import problem
from barpoint.ui.icons import icon, link_tool, menu_link, tool
from barpoint.ui.markup import NOTHING, Markup, button, h, join
from barpoint.ui.move_list import Show
from barpoint.ui.views import BoardView, Page


def view(model: Model, shared: Shared) -> BoardView:
    session, record = model.session, model.session.record
    level = record.level and level_named(record.level).name
    shown = board.view(model.game, shared, _tools(), _notice(model), level)
    if session.state.result and not session.refusal:
        shown = replace(shown, status="")  # The card says it.
    if not record.secret and session.entered is None and session.person_acts:
        shown = replace(shown, dock=join(shown.dock, correction(session)))
    if model.hint and not model.is_paused:
        shown = model.hint.shown_on(shown, shared.preferences.hint_figures)
    if model.objection:
        shown = model.objection.shown_on(shown)
    return model.clock.shown_on(shown) if model.clock else shown


def menu(model: Model, shared: Shared) -> Page:
    """It does not change while it is open."""
    session, state = model.session, model.session.state
    return board_menu(
        view(model, shared),
        bool(play_to_take_back(session)) and button((icon("undo"), t("Take back my last move")), TakeBack()),
        button((icon("moves"), t("Move list")), Show()),
        not (state.result or state.resignation) and button((icon("flag"), t("Resign…")), AskToResign()),
        menu_link("dice", t("Check the dice"), f"dice={session.record.id}"),
    )


@cache
def _tools() -> Markup:
    return join(
        tool("hint", t("Hint"), AskForHint(), aria_keyshortcuts="h"),
        link_tool("share", t("Share"), "share"),
        tool("menu", t("Menu"), OpenMenu()),
    )


def _notice(model: Model) -> Markup:
    if model.problem:
        return _retry_card(model.problem)
    if model.session.entered is not None:
        return dice_entry(model.session, model.game.seating)
    return game_result(model) if model.session.state.result else NOTHING


def _retry_card(error: BarpointError) -> Markup:
    return h("div.card", problem(error), h("div.row", button(t("Try again"), Retry(), kind="primary")))
