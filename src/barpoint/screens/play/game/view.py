"""The game screen: the board with its tools, and the cards that lie over it."""

from dataclasses import replace
from functools import cache

from barpoint.components.board_menu import board_menu
from barpoint.components.game import view as board_view
from barpoint.components.game.model import AskToResign
from barpoint.rules.events import Play
from barpoint.rules.rolling import has_opening_throw, opening_winner
from barpoint.runtime.screen import Shared
from barpoint.screens.play.game.messages import AskForHint, CorrectRoll, OpenMenu, Rematch, Retry, TakeBack
from barpoint.screens.play.game.model import Model
from barpoint.session.session import EnterFace, Session
from barpoint.session.starting import level_named, next_level, tally_of
from barpoint.session.take_back import play_to_take_back, roll_to_correct
from barpoint.storage.match_record import Kind
from barpoint.text import t
from barpoint.ui.cards import result_card, scoreline
from barpoint.ui.characters import CHARACTERS, face
from barpoint.ui.drawing import die_face
from barpoint.ui.forms import problem
from barpoint.ui.icons import icon, link_tool, menu_link, tool
from barpoint.ui.markup import NOTHING, Child, Markup, button, h, join
from barpoint.ui.move_list import Show
from barpoint.ui.seating import Seating
from barpoint.ui.views import BoardView, Page

_FEWEST_PLAYS_REVIEWED = 10


def view(model: Model, shared: Shared) -> BoardView:
    session, record = model.session, model.session.record
    level = record.level and level_named(record.level).name
    shown = board_view.view(model.board, shared, _tools(), _notice(model), level)
    if session.state.result and not session.refusal:
        shown = replace(shown, status="")  # The card says it.
    if not record.secret and session.entered is None and session.person_acts:
        shown = replace(shown, dock=join(shown.dock, _correction(session)))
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
        return h("div.card", problem(model.problem), h("div.row", button(t("Try again"), Retry(), kind="primary")))
    if model.session.entered is not None:
        return _dice_entry(model.session, model.board.seating)
    return _game_result(model) if model.session.state.result else NOTHING


def _game_result(model: Model) -> Markup:
    state, record, seating = model.session.state, model.session.record, model.board.seating
    is_computer, tally = record.kind is Kind.COMPUTER, tally_of(record)
    has_tally = state.match_winner is not None and sum(tally) > 1
    wins = t("Games won") if state.settings.length == 1 else t("Matches won")
    plays = sum(isinstance(moment.event, Play) for moment in model.session.moments)
    # Its room is kept from the start, so that the buttons do not move when the review arrives.
    reviewed = h("p", t("Looking through your game…")) if model.performance is None else model.performance
    return result_card(
        state,
        seating,
        _next_steps(model),
        h("a.button", t("Review", context="button"), href=f"#review={record.id}"),
        above=is_computer and face(level_named(record.level).key),
        below=has_tally and h("div.wins", h("small", wins), scoreline(seating, tally)),
        after=is_computer and plays >= _FEWEST_PLAYS_REVIEWED and h("div.performance", reviewed, role="status"),
    )


def _next_steps(model: Model) -> Child:
    winner, record = model.session.state.match_winner, model.session.record
    if winner is None:
        return board_view.next_game_button()
    if winner != record.me or (level := next_level(record.level)) is None:
        return button(t("Rematch"), Rematch(), kind="primary")
    label = face(level.key), t("Next opponent: {name}", name=CHARACTERS[level.key].name)
    return button(label, Rematch(level.key), kind="primary whole"), button(t("Rematch"), Rematch())


def _dice_entry(session: Session, seating: Seating) -> Markup:
    faces = (
        button(
            h("svg.die.near", die_face(face, 90), viewBox="-50 -50 100 100", aria_hidden="true"),
            EnterFace(face),
            kind="face",
            aria_label=str(face),
            aria_keyshortcuts=str(face),
        )
        for face in range(1, 7)
    )
    start_over = button(t("Start over"), EnterFace(0), kind="quiet", disabled=not session.entered)
    undo = (not session.entered and _correction(session)) or start_over
    return h("div.card", _dice_question(session, seating), h("div.faces", faces), undo)


def _correction(session: Session) -> Markup:
    if not roll_to_correct(session):
        return NOTHING
    return button(t("Correct last roll"), CorrectRoll(), kind="correction quiet", aria_keyshortcuts="o")


def _dice_question(session: Session, seating: Seating) -> Child:
    player, entered = session.state.turn, session.entered or ()
    asked = t("What did you roll?"), t("What did {name} roll?"), t("What did the computer roll?")
    if has_opening_throw(session.state):
        if len(entered) < 2:
            return h("h2", seating.about(0 if entered else 1, *asked)), h("p", t("One die each decides who starts."))
        player, entered = opening_winner((entered[0], entered[1])), entered[2:]
    return h("h2", t("{die} and…", die=str(entered[0])) if entered else seating.about(player, *asked))
