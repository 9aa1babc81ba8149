"""The board, with the editor or the analysis beside it."""

from dataclasses import replace

from barpoint.components import analysis
from barpoint.components.analysis.xg_analysis import comments_view, xg_figures
from barpoint.components.board_menu import board_menu
from barpoint.components.match_form import RULES_CHOICES
from barpoint.formats.links.position import make_position_link
from barpoint.rules.state import State
from barpoint.runtime.screen import Shared
from barpoint.screens.analyse.board import model as m
from barpoint.screens.analyse.board.model import ERASER, Model
from barpoint.session.starting import LONGEST_NEW_MATCH
from barpoint.text import t
from barpoint.ui.drawing import die_face
from barpoint.ui.form_messages import ChangeField
from barpoint.ui.forms import segments, select, switch
from barpoint.ui.icons import icon, link_tool, menu_link, tool
from barpoint.ui.markup import Child, Markup, button, form, h, join, link_button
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
_TABS = {"checkers": t("Checkers"), "dice": t("Dice"), "cube": t("Cube"), "score": t("Score")}


def view(model: Model, shared: Shared) -> BoardView:
    state, seating = model.draft, model.seating(shared.preferences)
    problem, shown = model.problem(shared.preferences), model.analysis
    card = analysis.card(shown, seating, _extras(model, seating)) if shown else None
    is_untouched = not (shown or model.earlier) and model.tab == "checkers"
    links = (link_button((icon(name), label), route) for name, label, route in _SHORTCUTS)
    shortcuts = h("div.shortcuts" if shown or is_untouched else "div.shortcuts.optional", links)
    parts = (not shown and shortcuts, _editor(model, seating), card) if model.is_editing else (card, shortcuts)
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


def _editor(model: Model, seating: Seating) -> Markup:
    """A small screen shows one tab's part; a large one shows them all."""
    draft, near = model.draft, seating.bottom
    sides: dict[str, Child] = {
        str(seat): h("i", h(f"i.chip.{side}"), h("bdi", seating.names[seat]))
        for seat, side in ((near, "near"), (1 - near, "far"))
    }
    parts = {
        "checkers": _checkers(sides, ERASER if model.is_erasing else str(model.side)),
        "dice": _dice(draft, sides),
        "cube": _cube(draft, sides, seating.names[draft.turn]),
        "score": _score(draft, seating.names),
    }
    tabs = (button(label, m.ShowTab(key), aria_pressed=str(key == model.tab).lower()) for key, label in _TABS.items())
    return form(
        h("div.tabs", tabs, role="group", aria_label=t("What to set")),
        (h(f"div.part{'.shown' * (key == model.tab)}", part, id=f"edit-{key}") for key, part in parts.items()),
        on_change=ChangeField,
        class_="editor",
    )


def _checkers(sides: dict[str, Child], brush: str) -> Child:
    guidance = t("Tap a point to take a checker off.") if brush == ERASER else t("Drag checkers, or tap to add them.")
    return (
        segments(t("Add or remove checkers"), "brush", sides | {ERASER: t("Remove")}, brush),
        h(
            "div.row",
            button(t("Clear the board"), m.ResetBoard(True)),
            button(t("Opening position"), m.ResetBoard(False)),
        ),
        h("p.aside", guidance),
    )


def _dice(draft: State, sides: dict[str, Child]) -> Child:
    first, second = draft.dice or (0, 0)
    faces: dict[str, Child] = {"0": t("None", context="a die"), **{str(face): face for face in range(1, 7)}}
    return (
        segments(t("On roll"), "turn", sides, str(draft.turn)),
        segments(t("First die"), "first_die", faces, str(first)),
        segments(t("Second die"), "second_die", faces, str(second)),
    )


def _cube(draft: State, sides: dict[str, Child], on_turn: str) -> Child:
    cube, has_cube = draft.cube, draft.settings.cube_limit > 1
    values: dict[str, Child] = {str(value): value for value in sorted({1, 2, 4, 8, 16, 32, 64, cube.value})}
    switches = (
        switch(t("Doubling cube"), "has_cube", has_cube),
        has_cube and switch(t("{name} has doubled", name=on_turn), "offered", draft.offers > 0),
    )
    owner = "" if cube.owner is None else str(cube.owner)
    return h("div.fields", switches), has_cube and (
        segments(t("Cube"), "cube_value", values, str(cube.value)),
        segments(t("Cube owner"), "cube_owner", {"": t("Centre"), **sides}, owner),
    )


def _score(draft: State, names: tuple[str, str]) -> Child:
    settings, length, has_cube = draft.settings, draft.settings.length, draft.settings.cube_limit > 1
    lengths = {
        str(each): str(each) if each else t("Money session") for each in sorted({*range(LONGEST_NEW_MATCH + 1), length})
    }

    def score(seat: int, name: str) -> Markup:
        points = sorted({*range(min(length, 100)), draft.scores[seat]})
        return select(names[seat], name, {str(each): str(each) for each in points}, str(draft.scores[seat]))

    rules = select(t("Rules"), "rules", RULES_CHOICES, settings.rules)
    may_be_crawford = draft.crawford or (has_cube and length > 1 and length - 1 in draft.scores)
    for_money = switch(t("Jacoby rule"), "jacoby", settings.jacoby), switch(t("Beavers"), "beavers", settings.beavers)
    return (
        h("div.fields", rules, select(t("Length"), "length", lengths, str(length))),
        (length > 1 or any(draft.scores)) and h("div.fields", score(1, "near_score"), score(0, "far_score")),
        may_be_crawford and switch(t("Crawford game"), "crawford", draft.crawford),
        has_cube and not length and h("div.fields", for_money),
    )
