"""Puts what a screen asks for into the page's fixed regions."""

from functools import lru_cache

from pyodide.ffi import create_proxy
from pyscript import document, window

from barpoint.browser.board import Board
from barpoint.browser.dom import Region, by_id
from barpoint.formats.ids.xgid import make_xgid
from barpoint.rules.state import Phase, Settings, State
from barpoint.storage.preferences import Preferences
from barpoint.text import local, t
from barpoint.ui.icons import icon, tool
from barpoint.ui.markup import Markup, h, join
from barpoint.ui.scene import Scene
from barpoint.ui.stage import NOTHING, Home, Page, Stage, strip

_REGIONS = ("root", "top", "far", "near", "status", "dock", "notice", "panel", "page", "home", "sheet", "typing")


class Painter:
    def __init__(self, board: Board) -> None:
        self._board = board
        self._regions = {name: Region(name, morph=name not in ("far", "near", "status")) for name in _REGIONS}
        self._identified: object = None
        self._title = ""
        self._dialog = by_id("dialog")
        self._paint_asides_later = create_proxy(self._paint_asides)
        self.stage: Stage | None = None

    def use(self, preferences: Preferences) -> None:
        root = self._regions["root"]
        for name in ("theme", "direction", "speed", "point_numbers", "pip_counts"):
            root.set(f"data-{name.replace('_', '-')}", str(getattr(preferences, name)).lower())
        root.set("data-near", preferences.colour)
        window.barpointTintBrowser()

    def paint(self, view: Stage | Page | Home, takes_moves: bool, came_from: str | None) -> None:
        regions = self._regions
        before, self.stage = self.stage, view if isinstance(view, Stage) else None
        self._name(view.title)
        regions["root"].set("data-screen", type(view).__name__.lower())
        regions["page"].show(view.body if isinstance(view, Page) else NOTHING)
        if isinstance(view, Stage):
            self._paint_stage(view, takes_moves, _way_back(view, came_from))
            if takes_moves and before and _is_next_turn(before, view):
                window.barpointAfterPaint(self._paint_asides_later)
            else:
                self._paint_asides()
            return
        for name in ("dock", "notice", "panel"):
            regions[name].show(NOTHING)  # Their keys must stop working.
        if isinstance(view, Page):
            regions["top"].show(_header(view.title, "", view.tools, _way_back(view, came_from)))
        else:
            regions["top"].show(NOTHING)
            regions["home"].show(view.body)
            self._board.show(Scene())
            self._identify(State(Settings()), bottom=1)

    def paint_step(self, view: Stage | Page | Home) -> bool:
        """Paint just the checkers and buttons, if the view is an unconfirmed step on from the last one."""
        if isinstance(view, Stage) and self.stage and view.state == self.stage.state:
            self._regions["dock"].show(view.dock)
            return self._board.slide_to(view.scene)
        return False

    def paint_dialog(self, page: Page | None) -> None:
        if page is None:
            self._dialog.close()
            self._regions["sheet"].show(NOTHING)
            return
        heading = h("header", h("h2", page.title, id="dialog-title"), tool("close", t("Close"), "close_dialog"))
        self._regions["sheet"].show(join(heading, h("div.body", page.body)))
        if not self._dialog.open:
            self._dialog.showModal()

    def _paint_stage(self, stage: Stage, takes_moves: bool, back: str) -> None:
        regions, state, seating = self._regions, stage.state, stage.seating
        regions["root"].set("data-near", "light" if seating.near_is_light else "dark")
        regions["root"].set("data-panel", stage.panel_shown)
        regions["top"].show(_header(stage.title, stage.subtitle, stage.tools, back))
        is_under_way = state.phase not in (Phase.OPENING, Phase.OVER)
        for name, near in (("near", True), ("far", False)):
            regions[name].show(strip(stage, near))
            regions[name].set("data-active", is_under_way and (state.actor == seating.bottom) == near)
        regions["status"].show(join(stage.status))
        regions["status"].set("data-alert", stage.alert)
        regions["typing"].set("hidden", not takes_moves)
        regions["dock"].show(stage.dock)
        regions["notice"].show(stage.notice)
        self._board.numbers_stay = stage.numbers_stay
        self._board.show(stage.scene)
        self._identify(state, seating.bottom)

    def _paint_asides(self, _: object = None) -> None:
        """The side panel and the points' spoken labels, which a roll or a play need not wait for."""
        if stage := self.stage:
            if self._regions["panel"].show(stage.panel):
                window.barpointReveal(self._regions["panel"].node)
            self._board.targets.label(stage.scene, stage.seating)

    def _identify(self, state: State, bottom: int) -> None:
        if (state, bottom) != self._identified:
            self._identified = state, bottom
            self._board.svg.set("data-xgid", make_xgid(state, bottom))

    def _name(self, title: str) -> None:
        if title != self._title:
            self._title = title
            words = t("{title} · Barpoint", title=title) if title else t("Barpoint: play and learn backgammon")
            document.title = str(local(words))


def _is_next_turn(before: Stage, after: Stage) -> bool:
    is_same_table = (before.title, before.seating) == (after.title, after.seating)
    return is_same_table and before.state != after.state and not (before.panel_shown or after.panel_shown)


def _way_back(view: Stage | Page, came_from: str | None) -> str:
    return view.back if came_from is None or (isinstance(view, Stage) and view.is_a_destination) else came_from


@lru_cache(maxsize=4)
def _header(title: str, subtitle: str, tools: Markup, back: str) -> Markup:
    label = t("Back") if back else t("Start screen")
    return join(
        h("a.tool", icon("back"), href=f"#{back}", aria_label=label, title=label),
        h("h1", h("span", title), subtitle and h("small", " ", subtitle), tabindex=-1),
        tools,
    )
