"""Puts views into the page's fixed regions."""

from collections.abc import Callable, Iterable
from functools import lru_cache

from pyodide.ffi import create_proxy
from pyscript import document, window

from barpoint.browser.board import Board
from barpoint.browser.dom import Node, Region, by_id
from barpoint.browser.sound import Sounds, vibrate
from barpoint.formats.ids.xgid import make_xgid
from barpoint.rules.state import Phase, Settings, State
from barpoint.storage.preferences import Preferences
from barpoint.text import local, t
from barpoint.ui.actions import CloseDialog
from barpoint.ui.icons import tool
from barpoint.ui.markup import NOTHING, Markup, h, join
from barpoint.ui.navigation import Surroundings, header, nav_mode, place_links
from barpoint.ui.scene import Frame, Scene
from barpoint.ui.strips import strip
from barpoint.ui.views import BoardView, Page, View

_MORPHED = ("root", "nav", "top", "dock", "notice", "panel", "page", "home", "sheet", "typing")
_REPLACED = ("far", "near", "status", "toast")
_xgid = lru_cache(maxsize=2)(make_xgid)


class PageDisplay:
    def __init__(self, sounds: Sounds) -> None:
        self._sounds, self._preferences = sounds, Preferences()
        self.board = Board(self._preferences, self.sound)
        self._regions = {name: Region(name, morph=name in _MORPHED) for name in _MORPHED + _REPLACED}
        self._dialog = by_id("dialog")
        self._shown: BoardView | None = None
        self._title = ""
        self._scrolled: dict[int, float] = {}
        self._after_paint: list[Callable[[], None]] = []
        self._painted_callback = create_proxy(self._painted)

    @property
    def is_animating(self) -> bool:
        return self.board.is_busy

    def use(self, preferences: Preferences) -> None:
        self._preferences, root = preferences, self._regions["root"]
        for name in ("theme", "direction", "speed", "point_numbers", "pip_counts"):
            root.set(f"data-{name.replace('_', '-')}", str(getattr(preferences, name)).lower())
        root.set("data-near", preferences.colour)
        window.barpointTintBrowser()
        self.board.use(preferences)

    def paint(self, view: View, surroundings: Surroundings) -> None:
        regions, root = self._regions, self._regions["root"]
        before, self._shown = self._shown, view if isinstance(view, BoardView) else None
        self._set_title(view.title)
        root.set("data-screen", "board" if self._shown else "page" if isinstance(view, Page) else "home")
        root.set("data-nav", nav_mode(view, surroundings))
        regions["nav"].show(place_links(surroundings.place))
        regions["top"].show(header(view, surroundings))
        regions["page"].show(view.body if isinstance(view, Page) else NOTHING)
        if isinstance(view, BoardView):
            self._paint_board(view)
            if view.reach and before and _is_next_turn(before, view):
                self.after_paint(self._paint_panel)
            else:
                self._paint_panel()
            return
        for name in ("dock", "notice", "panel"):
            regions[name].show(NOTHING)  # Their keys must stop working.
        if not isinstance(view, Page):
            regions["home"].show(view.body)
            self.board.show(Scene())
            self._identify(State(Settings()), bottom=1)

    def paint_step(self, view: View) -> bool:
        if not (isinstance(view, BoardView) and (shown := self._shown)):
            return False
        if view.state is shown.state or view.state == shown.state:
            if not view.scene.movable:  # Done may be the very next tap.
                self._regions["dock"].show(view.dock)
            return self.board.slide_to(view.scene)
        if not (view.is_game and _is_next_turn(shown, view) and view.notice == shown.notice):
            return False
        self._regions["dock"].show(view.dock)
        self._identify(view.state, view.seating.bottom)
        self.board.throw_dice(view.scene)
        return True

    def prepare(self, view: View) -> None:
        if isinstance(view, BoardView) and self._shown and view.state is not self._shown.state:
            _xgid(view.state, view.seating.bottom)
            self.board.prepare(view.scene)

    def paint_dialog(self, page: Page | None) -> None:
        if page is None:
            self._move_toast(document.body)
            self._dialog.close()
            self._regions["sheet"].show(NOTHING)
            return
        heading = h("header", h("h2", page.title, id="dialog-title"), tool("close", t("Close"), CloseDialog()))
        self._regions["sheet"].show(join(heading, h("div.body", page.body)))
        if not self._dialog.open:
            self._dialog.showModal()

    def after_paint(self, callback: Callable[[], None]) -> None:
        if not self._after_paint:
            window.barpointAfterPaint(self._painted_callback)
        if callback not in self._after_paint:
            self._after_paint.append(callback)

    def leave_screen(self, depth: int | None) -> None:
        if depth is not None:
            self._scrolled = {behind: top for behind, top in self._scrolled.items() if behind < depth}
            self._scrolled[depth] = by_id("page").scrollTop

    def enter_screen(self, depth: int) -> None:
        root = document.documentElement
        is_first = root.getAttribute("data-state") != "ready"
        root.setAttribute("data-state", "ready")
        if is_first:
            window.barpointGlimpse.replay()
        else:
            self.scroll_to_top("#panel, .study")
            by_id("page").scrollTop = self._scrolled.pop(depth, 0)
            window.barpointFocusHeading()

    def animate(self, frames: Iterable[Frame]) -> None:
        self.board.play(frames)

    def finish_animation(self) -> None:
        self.board.finish()

    async def settled(self) -> None:
        await self.board.settled()

    def say(self, text: str) -> None:
        if text:
            window.barpointSay(str(local(text)))

    def show_toast(self, content: Markup) -> None:
        # A modal dialog covers, and silences, everything outside it.
        self._move_toast(self._dialog if self._dialog.open else document.body)
        self._regions["toast"].show(content)

    def sound(self, name: str) -> None:
        if self._preferences.sound:
            self._sounds.play(name)
        if self._preferences.vibration:
            vibrate(name)

    def focus(self, selector: str) -> None:
        if node := document.querySelector(selector):
            node.focus()

    def scroll_to_top(self, selector: str) -> None:
        for node in document.querySelectorAll(selector):
            node.scrollTop = 0

    def scroll_into_view(self, selector: str) -> None:
        if node := document.querySelector(selector):
            node.scrollIntoView()

    def _painted(self, _: object) -> None:
        callbacks, self._after_paint = self._after_paint, []
        for callback in callbacks:
            callback()

    def _move_toast(self, parent: Node) -> None:
        if (toast := self._regions["toast"].node).parentNode != parent:
            parent.appendChild(toast)

    def _paint_board(self, view: BoardView) -> None:
        regions, state, seating = self._regions, view.state, view.seating
        regions["root"].set("data-near", "light" if seating.near_is_light else "dark")
        regions["root"].set("data-panel", view.panel_shown)
        is_under_way = state.phase not in (Phase.OPENING, Phase.OVER)
        for name, near in (("near", True), ("far", False)):
            regions[name].show(strip(view, near))
            regions[name].set("data-active", is_under_way and (state.actor == seating.bottom) == near)
        regions["status"].show(join(view.status))
        regions["status"].set("data-alert", view.alert)
        regions["typing"].set("hidden", not view.reach)
        regions["dock"].show(view.dock)
        regions["notice"].show(view.notice)
        self.board.numbers_stay = view.numbers_stay
        self.board.show(view.scene)
        self._identify(state, seating.bottom)

    def _paint_panel(self) -> None:
        """The side panel and the points' spoken labels, which a roll or a play need not wait for."""
        if view := self._shown:
            if self._regions["panel"].show(view.panel):
                window.barpointReveal(self._regions["panel"].node)
            self.board.targets.label(self.board.layout, view.scene, view.seating, view.numbers_stay)

    def _identify(self, state: State, bottom: int) -> None:
        self.board.svg.set("data-xgid", _xgid(state, bottom))

    def _set_title(self, title: str) -> None:
        if title != self._title:
            self._title = title
            words = t("{title} · Barpoint", title=title) if title else t("Barpoint: play and learn backgammon")
            document.title = str(local(words))


def _is_next_turn(before: BoardView, after: BoardView) -> bool:
    is_same_game = (before.title, before.seating) == (after.title, after.seating)
    return is_same_game and before.state != after.state and not (before.panel_shown or after.panel_shown)
