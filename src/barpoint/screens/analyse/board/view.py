"""The board, with the editor or the analysis beside it."""

from dataclasses import replace

from barpoint.components import analysis
from barpoint.components.analysis.xg_analysis import comments_view, xg_figures
from barpoint.components.board_menu import board_menu
from barpoint.formats.links.position import make_position_link
from barpoint.runtime.screen import Shared
from barpoint.screens.analyse.board import model as m
from barpoint.screens.analyse.board.editor_view import editor
from barpoint.screens.analyse.board.model import Model
from barpoint.text import t
from barpoint.ui.drawing import die_face
from barpoint.ui.form_messages import ChangeField
from barpoint.ui.icons import icon, link_tool, menu_link, tool
from barpoint.ui.markup import Child, Markup, button, h, join, link_button
from barpoint.ui.scene import scene_of
from barpoint.ui.seating import Seating
from barpoint.ui.speech import dice_text
from barpoint.ui.strips import game_name
from barpoint.ui.views import BoardView, Page

_PASTE = t("Paste a position")
_SHORTCUTS = (
    ("paste", _PASTE, "open"),
    ("download", t("Open a file"), "import"),
    ("moves", t("Record a match"), "recording"),
    ("table", t("Match equity table"), "met"),
)


def view(model: Model, shared: Shared) -> BoardView:
    state, seating = model.draft, model.seating(shared.preferences)
    problem, shown = model.problem(shared.preferences), model.analysis
    card = analysis.card(shown, seating, _extras(model, seating)) if shown else None
    is_untouched = not (shown or model.earlier) and model.tab == "checkers"
    links = (link_button((icon(name), label), route) for name, label, route in _SHORTCUTS)
    shortcuts = h("div.shortcuts" if shown or is_untouched else "div.shortcuts.optional", links)
    parts = (not shown and shortcuts, editor(model, seating), card) if model.is_editing else (card, shortcuts)
    tools = (
        not is_untouched and link_tool("paste", _PASTE, "open"),
        link_tool("share", t("Share"), "share", disabled=bool(problem)),
        tool("menu", t("Menu"), m.OpenMenu()),
    )
    board = BoardView(
        t("Analyse", context="place"),
        state,
        seating,
        replace(scene_of(state, seating.bottom), near_on_turn=model.numbered_for == seating.bottom),
        dock=h("div.row", _editing_buttons(model, bool(problem)) if model.is_editing else _analysing_buttons(model)),
        panel=h("div.study.tight", parts),
        panel_shown=True,
        tools=join(tools),
        subtitle=game_name(state),
        back="analyse" if model.wants_analysis else "",
        keys={"f": m.Flip()},
        allows_help=not model.is_editing or not problem,
    )
    board = analysis.on_board(board, shown) if shown else board
    if not model.is_editing:
        return board
    reach = board.reach if shown and shown.shows_result else model.edit_mode.targets
    fault = model.refusal or problem
    return replace(board, reach=reach, status=fault, alert=bool(fault))


def menu(model: Model, shared: Shared) -> Page:
    return board_menu(
        view(model, shared),
        button((icon("flip"), t("Turn the board round")), m.Flip()),
        menu_link("download", t("Save as a picture"), "export"),
    )


def dice_dialog() -> Page:
    def roll(high: int, low: int) -> Markup:
        faces = (
            h("svg.die.near", die_face(face, 90), viewBox="-50 -50 100 100", aria_hidden="true") for face in (high, low)
        )
        return button(faces, ChangeField("dice", f"{high}{low}"), aria_label=dice_text((high, low)))

    rows = (h("div", (roll(high, low) for low in range(1, high + 1))) for high in range(1, 7))
    no_dice = h("div.row", button(t("No dice: judge the cube"), ChangeField("dice", "0")))
    return Page(t("The dice"), join(h("div.all-rolls", rows, dir="ltr"), no_dice))


def _extras(model: Model, seating: Seating) -> analysis.Extras:
    state, remarks = model.draft, None
    if (xg := model.xg) and xg.draft == model.draft:
        # A play also shows what was said before its roll, and an answer what was said of the double.
        indexes = range(xg.event_index - bool(state.dice or state.offers), xg.event_index + 1)
        figures = xg_figures(xg.annotations, xg.event_index, state, seating.names[state.turn])
        remarks = comments_view(map(xg.annotations.comment, indexes)), figures
    play_on = link_button((icon("dice"), t("Play on from here")), _play_on(model))
    return analysis.Extras(remarks=remarks, actions=not model.is_editing and play_on)


def _play_on(model: Model) -> str:
    return f"setup={make_position_link(model.draft, int(not model.is_flipped))}"


def _editing_buttons(model: Model, is_impossible: bool) -> Child:
    return (
        button(t("Undo"), m.StepBack(), disabled=not model.earlier, aria_keyshortcuts="u"),
        link_button(t("Play on", context="from this position"), _play_on(model), disabled=is_impossible),
        button(t("Analyse"), m.SetEditing(False), kind="primary", disabled=is_impossible, aria_keyshortcuts="h"),
    )


def _analysing_buttons(model: Model) -> Child:
    draft, shown = model.draft, model.analysis
    ends_game = bool(shown and shown.plays and shown.positions[shown.shown].is_finished)
    can_play = bool(draft.dice and shown and shown.found_depth is not None) and not ends_game
    return (
        tool("undo", t("Previous position"), m.StepBack(), disabled=not model.earlier, aria_keyshortcuts="ArrowLeft"),
        button(t("Edit"), m.SetEditing(True), aria_keyshortcuts="e"),
        button(t("Dice…"), m.AskForDice(), kind="" if draft.dice else "primary", disabled=bool(draft.offers)),
        button(t("Play it"), m.MakePlay(), kind="primary", disabled=not can_play, aria_keyshortcuts="y"),
    )
