"""The controls that set up a position."""

from barpoint.components.match_form import RULES_CHOICES
from barpoint.rules.state import State
from barpoint.screens.analyse.board.model import ERASER, Model, ResetBoard, ShowTab
from barpoint.session.starting import LONGEST_NEW_MATCH
from barpoint.text import t
from barpoint.ui.form_messages import ChangeField
from barpoint.ui.forms import segments, select, switch
from barpoint.ui.markup import Child, Markup, button, form, h
from barpoint.ui.seating import Seating

_TABS = {"checkers": t("Checkers"), "dice": t("Dice"), "cube": t("Cube"), "score": t("Score")}


def editor(model: Model, seating: Seating) -> Markup:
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
    tabs = (button(label, ShowTab(key), aria_pressed=str(key == model.tab).lower()) for key, label in _TABS.items())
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
        h("div.row", button(t("Clear the board"), ResetBoard(True)), button(t("Opening position"), ResetBoard(False))),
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
