"""The board's menu, and the resignation that it leads to."""

from barpoint.browser.screen import Screen
from barpoint.errors import BarpointError
from barpoint.features.play.screen import PlayScreen
from barpoint.formats.ids.xgid import make_xgid
from barpoint.rules.state import Phase, State
from barpoint.session.take_back import play_to_take_back
from barpoint.text import joined, t
from barpoint.ui.icons import icon, menu_link
from barpoint.ui.markup import button, h, join
from barpoint.ui.speech import points_text
from barpoint.ui.views import Page

_LEVELS = {1: t("A single game"), 2: t("A gammon"), 3: t("A backgammon")}


class MenuDialog(Screen):
    def view(self) -> Page:
        screen, stage = self.shell.screen, self.shell.painter.stage
        table = screen.table if isinstance(screen, PlayScreen) else None
        is_open = stage is not None and stage.state.phase is not Phase.OVER and not stage.state.resignation
        xgid = make_xgid(stage.state, stage.seating.bottom)[5:] if stage and is_open and screen.allows_help else ""
        items = (
            bool(table and play_to_take_back(table))
            and button((icon("undo"), t("Take back my last move")), "take_back"),
            is_open and table is not None and button((icon("flag"), t("Resign…")), "dialog", "resign"),
            menu_link("plus", t("New match…"), "setup"),
            bool(xgid) and menu_link("editor", t("Edit, or play on from here"), f"editor={xgid}"),
            table is not None and menu_link("dice", t("Check the dice"), f"dice={table.record.id}"),
            button((icon("moves"), t("Read out the position")), "read_position"),
            menu_link("paste", t("Open a link or ID…"), "open"),
            menu_link("rules", t("Rules"), "rules"),
            menu_link("keys", t("Keys"), "keys"),
            menu_link("settings", t("Settings"), "settings"),
        )
        return Page(t("Menu"), h("div.menu", items))


class ResignDialog(Screen):
    """Its buttons name the player, because the turn may pass while it is open."""

    _state: State
    _seat: int
    _question: str

    async def open(self, argument: str) -> None:
        stage = self.shell.painter.stage
        if stage is None or not hasattr(self.shell.screen, "do_resign"):
            raise BarpointError(t("There is no game to resign."))
        self._state, seating = stage.state, stage.seating
        self._seat = stage.state.actor if seating.me is None else seating.me
        self._question = seating.about(self._seat, t("Resign?"), t("Resign for {name}?"))

    def view(self) -> Page:
        state = self._state
        levels = (1, 2, 3) if state.gammons_count and state.settings.length != 1 else (1,)
        offers = (button(self._label(level), "resign", f"{self._seat} {level}") for level in levels)
        return Page(
            self._question, join(h("p", t("Your opponent can accept, or play on for more.")), h("div.stack", offers))
        )

    def _label(self, level: int) -> str:
        state = self._state
        if state.settings.length == 1:
            return t("Resign the game")
        points = level * state.cube.value
        loses_match = 0 < state.settings.length <= state.scores[1 - self._seat] + points
        offer = t("{what}: {points}", what=_LEVELS[level], points=points_text(points))
        return joined(" · ", offer, loses_match and t("loses the match"))
