"""The menu that every board has."""

from barpoint.formats.links.position import make_position_link
from barpoint.rules.state import Phase
from barpoint.text import t
from barpoint.ui.actions import ReadPosition
from barpoint.ui.icons import icon, menu_link
from barpoint.ui.markup import Child, button, h
from barpoint.ui.views import BoardView, Page


def board_menu(view: BoardView | None, *first_rows: Child) -> Page:
    can_edit = view and view.allows_help and view.state.phase is not Phase.OVER and not view.state.resignation
    xgid = make_position_link(view.state, view.seating.bottom) if view and can_edit else ""
    rows = (
        menu_link("plus", t("New match…"), "setup"),
        xgid and menu_link("editor", t("Edit, or play on from here"), f"editor={xgid}"),
        xgid and menu_link("backup", t("Add to a collection"), f"collect={xgid}"),
        view is not None and button((icon("say"), t("Read out the position")), ReadPosition()),
        menu_link("rules", t("Rules"), "rules"),
        menu_link("keys", t("Keys"), "keys"),
        menu_link("settings", t("Settings"), "settings"),
    )
    return Page(t("Menu"), h("div.menu", first_rows, rows))
