"""The board's menu, and the resignation that it leads to."""

from barpoint.browser.screen import Screen
from barpoint.browser.screens.play import PlayScreen
from barpoint.errors import BarpointError
from barpoint.formats.xgid import make_xgid
from barpoint.rules.state import LEVEL_NAMES, Phase, State
from barpoint.view.icons import icon
from barpoint.view.markup import Markup, button, h, join
from barpoint.view.speech import counted
from barpoint.view.stage import Page


def _link(name: str, label: str, route: str) -> Markup:
    return h("a", icon(name), label, href=f"#{route}")


class MenuDialog(Screen):
    def view(self) -> Page:
        screen, stage = self.shell.screen, self.shell.painter.stage
        saved = screen.table.saved if isinstance(screen, PlayScreen) else None
        is_open = stage is not None and stage.state.phase is not Phase.OVER and not stage.state.resignation
        xgid = make_xgid(stage.state, stage.seating.bottom)[5:] if stage and is_open and screen.allows_help else ""
        items = (
            is_open and hasattr(screen, "do_resign") and button((icon("flag"), "Resign…"), "dialog", "resign"),
            _link("plus", "New match…", "setup"),
            bool(xgid) and _link("editor", "Edit, or play on from here", f"editor={xgid}"),
            saved is not None and _link("dice", "Check the dice", f"dice={saved.id}"),
            button((icon("moves"), "Read out the position"), "read_position"),
            _link("paste", "Open a link or ID…", "open"),
            _link("rules", "Rules", "rules"),
            _link("keys", "Keys", "keys"),
            _link("settings", "Settings", "settings"),
        )
        return Page("Menu", h("div.menu", items))


class ResignDialog(Screen):
    """Its buttons call the screen's `do_resign(level)`."""

    _state: State
    _question: str

    async def open(self, argument: str) -> None:
        stage = self.shell.painter.stage
        if stage is None:
            raise BarpointError("There is no game to resign.")
        self._state, seating = stage.state, stage.seating
        self._question = "Resign?" if seating.me is not None else f"Resign for {seating.names[stage.state.actor]}?"

    def view(self) -> Page:
        state = self._state
        is_single = state.settings.length == 1
        offers = (
            button(
                "Resign the game" if is_single else f"A {name}: {counted(level * state.cube.value, 'point')}",
                *("resign", level),
            )
            for level, name in LEVEL_NAMES.items()
            if level == 1 or (state.gammons_count and not is_single)
        )
        return Page(
            self._question, join(h("p", "Your opponent can accept, or play on for more."), h("div.stack", offers))
        )
