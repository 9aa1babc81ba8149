"""What screens share: the board, storage, messages, dialogs and the way from one screen to the next."""

import asyncio
import traceback
from collections.abc import Callable, Coroutine
from typing import Any

from pyodide.ffi import create_proxy
from pyscript import document, window

from barpoint.browser import bundles
from barpoint.browser.board import Board
from barpoint.browser.dom import Event, by_id
from barpoint.browser.journal import Journal
from barpoint.browser.messages import Messages
from barpoint.browser.painter import Painter
from barpoint.browser.routes import DIALOGS, SCREENS
from barpoint.browser.screen import Screen
from barpoint.browser.screens.problem import ProblemScreen
from barpoint.browser.sound import Sounds
from barpoint.browser.store import Store
from barpoint.errors import BarpointError
from barpoint.formats.addresses import split_route
from barpoint.formats.errors import quoted
from barpoint.formats.fields import Json
from barpoint.view.speech import describe_position
from barpoint.view.stage import Page


class Shell:
    def __init__(self) -> None:
        self._messages = Messages()
        self.say, self.toast = self._messages.say, self._messages.toast
        self.journal = Journal(self.toast)
        self.store = Store(self)
        self.preferences = self.journal.preferences()
        self.sounds = Sounds()
        self.board = Board(self.preferences, self.play_sound)
        self.painter = Painter(self.board)
        self.painter.use(self.preferences)
        self.screen = Screen(self)
        self.dialog: Screen | None = None
        self._opening: asyncio.Task[None] | None = None
        self._tasks: set[asyncio.Task[None]] = set()
        self._has_screen = False
        self._render_callback = create_proxy(self.guarded(lambda _: self.render()))

    def go(self, route: str, replace: bool = False) -> None:
        """Open a screen or a dialog by its route, such as `replay=<id>`."""
        if split_route(route)[0] in DIALOGS:
            self.spawn(self._open_dialog(*split_route(route)))
        else:
            self.set_address(route, push=not replace)
            self.follow_address()

    def set_address(self, route: str, push: bool = False) -> None:
        """Change the address, and so what a reload opens, without changing the screen."""
        # The state marks an entry as ours: only a fresh arrival at the bare address resumes a match.
        change = window.history.pushState if push else window.history.replaceState
        change("barpoint", "", f"#{route}" if route else window.location.pathname + window.location.search)

    def follow_address(self) -> None:
        if self._opening:
            self._opening.cancel()
        self._opening = self.spawn(self._open(window.location.hash.removeprefix("#")))

    def show_dialog(self, dialog: Screen) -> None:
        """Show a screen whose view is a Page over the current one."""
        self.close_dialog()
        self.dialog = dialog
        self.render()

    def close_dialog(self) -> None:
        if self.dialog:
            self.dialog.close()
            self.dialog = None
            self._messages.move_into(document.body)
            self.painter.paint_dialog(None)

    def render(self) -> None:
        if self._has_screen:
            self.painter.paint(self.screen.view(), self.screen.takes_moves)
        if self.dialog and isinstance(page := self.dialog.view(), Page):
            self.painter.paint_dialog(page)

    def render_step(self) -> None:
        """Under a finger the checker starts to move at once. Marks, dice and words follow once that is painted."""
        if self._has_screen and self.painter.paint_step(self.screen.view()):
            window.barpointAfterPaint(self._render_callback)
        else:
            self.render()

    def set_preferences(self, values: Json) -> None:
        # Read again first, so that a change made in another tab is kept.
        self.preferences = self.journal.preferences().changed(values)
        self.journal.set_preferences(self.preferences)
        self.painter.use(self.preferences)
        self.board.use(self.preferences)

    def play_sound(self, name: str) -> None:
        if self.preferences.sound:
            self.sounds.play(name)

    def act(self, action: str, argument: str = "") -> None:
        self.call(f"do_{action}", argument)

    def call(self, handler: str, *arguments: object) -> None:
        """Run the first handler of this name that the dialog, the screen or the shell has, then draw."""
        owner = next((owner for owner in (self.dialog, self.screen, self) if hasattr(owner, handler)), None)
        if owner is not None:
            outcome = getattr(owner, handler)(*arguments)
            if isinstance(outcome, Coroutine):
                owner.spawn(outcome)
            self.render()

    def spawn(self, work: Coroutine[Any, Any, None], redraw: bool = True) -> asyncio.Task[None]:
        """Run something in the background, whatever the screen, and draw when it ends."""
        task = asyncio.ensure_future(work)
        self._tasks.add(task)
        task.add_done_callback(self.guarded(self._ended))
        if redraw:
            task.add_done_callback(self.guarded(lambda _: self.render()))
        return task

    def guarded(self, handler: Callable[[Event], object]) -> Callable[[Event], None]:
        """States are immutable and replaced whole, so a handler that fails leaves the game as it was."""

        def run(event: Event) -> None:
            try:
                handler(event)
            except Exception as error:
                self.toast(_explain(error))

        return run

    def do_dialog(self, route: str) -> None:
        self.go(route)

    def do_close_dialog(self, _: str) -> None:
        self.close_dialog()

    def do_dismiss_toast(self, _: str) -> None:
        self._messages.dismiss()

    def do_toast_action(self, _: str) -> None:
        action = self._messages.toast_action
        self._messages.dismiss()
        if action and isinstance(outcome := action(), Coroutine):
            self.spawn(outcome)

    def do_read_position(self, _: str) -> None:
        self.close_dialog()
        if stage := self.painter.stage:
            position = (
                stage.scene.position if stage.state.turn == stage.seating.bottom else stage.scene.position.turned()
            )
            self.toast(describe_position(stage.state, position, stage.seating))

    def _ended(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled():
            task.result()

    async def _open(self, route: str) -> None:
        name, argument = split_route(route)
        if name in DIALOGS:
            self.set_address("")
            await self._open("")
            await self._open_dialog(name, argument)
            return
        self.close_dialog()
        self.screen.close()
        self.board.finish()
        self._has_screen, self.screen = False, Screen(self)
        try:
            if name not in SCREENS:
                raise BarpointError(f"This link is cut off, altered or too new: nothing here is called {quoted(name)}.")
            screen = await self._load(SCREENS[name], argument)
        except Exception as error:
            screen = ProblemScreen(self, _explain(error))
        self.screen, self._has_screen = screen, True
        root = document.documentElement
        is_first = root.getAttribute("data-state") != "ready"
        root.setAttribute("data-state", "ready")
        self.render()
        by_id("page").scrollTop = 0
        if not is_first:
            window.barpointFocusHeading()

    async def _open_dialog(self, name: str, argument: str) -> None:
        screen = self.screen
        dialog = await self._load(DIALOGS[name], argument)
        if self.screen is screen:
            self.show_dialog(dialog)

    async def _load(self, entry: str, argument: str) -> Screen:
        module, _, name = entry.partition(":")
        screen: Screen = getattr(await bundles.require(f"barpoint.browser.{module}"), name)(self)
        try:
            await screen.open(argument)
        except BaseException:
            screen.close()
            raise
        return screen


def _explain(error: Exception) -> str:
    if isinstance(error, BarpointError):
        return str(error)
    window.console.error("".join(traceback.format_exception(error)))
    return f"Something went wrong in Barpoint ({type(error).__name__}: {str(error)[:150]}). Your game is safe."
