"""What screens share: the board, storage, messages, dialogs and the way from one screen to the next."""

import asyncio
import traceback
from collections.abc import Callable, Coroutine
from typing import Any, Protocol

from pyodide.ffi import create_proxy
from pyscript import document, window

from barpoint.browser import updates
from barpoint.browser.board import Board
from barpoint.browser.bundles import OutdatedError
from barpoint.browser.dom import Event, by_id, scroll_to_top
from barpoint.browser.history import History, Travel
from barpoint.browser.messages import Messages
from barpoint.browser.painter import Painter
from barpoint.browser.showing import Showing
from barpoint.browser.sound import Sounds, vibrate
from barpoint.browser.tabs import BrowserTab
from barpoint.errors import BarpointError, Remedy
from barpoint.formats.fields import Json
from barpoint.formats.links.addresses import split_route
from barpoint.storage.changes import Changes
from barpoint.storage.object_stores import SETTINGS
from barpoint.text import t
from barpoint.ui.forms import REMEDIES
from barpoint.ui.speech import describe_position
from barpoint.ui.stage import Page


class Routes(Protocol):
    """What each address opens."""

    def is_dialog(self, name: str) -> bool: ...

    def is_screen(self, name: str) -> bool: ...

    async def make(self, shell: "Shell", name: str) -> Showing:
        """Raises a BarpointError for a name that is neither."""

    def problem(self, shell: "Shell", error: BarpointError) -> Showing:
        """What is shown in place of a screen that could not be opened."""


class Shell:
    def __init__(self, routes: Routes) -> None:
        self.routes, self.history = routes, History()
        self._scrolled: dict[int, float] = {}
        self._messages = Messages()
        self.say, self.toast = self._messages.say, self._messages.toast
        self._tab = BrowserTab(
            lambda work: self.spawn(work, redraw=False),
            self.warn,
            self.guarded(lambda keys: self.follow_store(Changes(keys))),
        )
        self.store = self._tab.store
        self.preferences = self.store.active.preferences()
        self.sounds = Sounds()
        self.board = Board(self.preferences, self.play_sound)
        self.painter = Painter(self.board)
        self.painter.use(self.preferences)
        self.screen = Showing()
        self.dialog: Showing | None = None
        self.followers: list[Callable[[Changes], None]] = []
        """What must hear of stored changes whatever the screen."""
        self._opening: asyncio.Task[None] | None = None
        self._tasks: set[asyncio.Task[None]] = set()
        self._render_callback = create_proxy(self.guarded(lambda _: self.render()))

    def arrive(self) -> None:
        """Open the address that the page was loaded with. A fresh arrival at the bare one resumes the last match."""
        unfinished, history = self.store.active.unfinished(), self.history
        history.replace(history.route)
        if unfinished and not history.route and history.is_fresh_arrival:
            history.push(f"play={unfinished[0]}")
        self.follow_address()

    def go(self, route: str, replace: bool = False) -> None:
        """Open a screen or a dialog by its route, such as `replay=<id>`."""
        if self.routes.is_dialog(split_route(route)[0]):
            self.spawn(self._open_dialog(*split_route(route)))
        elif route == self.history.came_from:
            self.history.back()
        else:
            self._scrolled[self.history.depth] = by_id("page").scrollTop
            (self.history.replace if replace else self.history.push)(route)
            self._scrolled.pop(self.history.depth, None)
            self.follow_address()

    def set_address(self, route: str) -> None:
        """Change the address, and so what a reload or Back opens, without changing the screen."""
        self.history.replace(route)

    def follow_address(self) -> None:
        if self._opening:
            self._opening.cancel()
        self._opening = self.spawn(self._open(self.history.route))

    def follow_history(self) -> None:
        match self.history.travelled(self.dialog is not None):
            case Travel.ELSEWHERE:
                self.follow_address()
            case Travel.OUT_OF_A_DIALOG:
                self.close_dialog()

    def show_dialog(self, dialog: Showing) -> None:
        """Show a screen whose view is a Page over the current one."""
        self.close_dialog()
        self.dialog = dialog
        self.history.note_dialog()
        self.render()

    def close_dialog(self) -> None:
        if self.dialog:
            self.dialog.close()
            self.dialog = None
            self._messages.move_into(document.body)
            self.painter.paint_dialog(None)

    def render(self) -> None:
        if view := self.screen.view():
            self.painter.paint(view, self.screen.takes_moves, self.history.came_from)
        if self.dialog and isinstance(page := self.dialog.view(), Page):
            self.painter.paint_dialog(page)

    def render_step(self) -> None:
        """Under a finger the checker starts to move at once. Marks, dice and words follow once that is painted."""
        if (view := self.screen.view()) and self.painter.paint_step(view):
            window.barpointAfterPaint(self._render_callback)
        else:
            self.render()

    def set_preferences(self, values: Json) -> None:
        self.store.active.change_preferences(values)
        changed = frozenset([(SETTINGS, "")])
        self._tab.broadcast(changed)
        self.follow_store(Changes(changed))

    def follow_store(self, changes: Changes) -> None:
        if changes.touch(SETTINGS) and (preferences := self.store.active.preferences()) != self.preferences:
            self.preferences = preferences
            self.painter.use(preferences)
            self.board.use(preferences)
            window.barpointAfterPaint(self._render_callback)
        for showing in filter(None, (self.screen, self.dialog)):
            showing.follow(changes)
        for follow in self.followers:
            follow(changes)

    def warn(self, error: Exception) -> None:
        """Show an error, with a button where it has a remedy."""
        problem = explained(error)
        if remedy := problem.remedy:
            self.toast(problem.message, REMEDIES[remedy], lambda: self.do_remedy(remedy.name))
        else:
            self.toast(problem.message)

    def play_sound(self, name: str) -> None:
        if self.preferences.sound:
            self.sounds.play(name)
        if self.preferences.vibration:
            vibrate(name)

    def act(self, action: str, argument: str = "") -> None:
        self.call(f"do_{action}", argument)

    def call(self, handler: str, *arguments: object) -> None:
        """Run the first handler of this name that the dialog, the screen or the shell has, then draw."""
        owner = next((owner for owner in (self.dialog, self.screen, self) if hasattr(owner, handler)), None)
        if owner is None:
            if self.screen.view():  # Between two screens the old one's buttons are still on show.
                raise AttributeError(handler)
            return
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
                self.warn(error)

        return run

    def do_dialog(self, route: str) -> None:
        self.go(route)

    def do_close_dialog(self, _: str) -> None:
        self.close_dialog()

    async def do_remedy(self, name: str) -> None:
        if Remedy[name] is Remedy.RELOAD:
            window.location.reload()
            return
        self.toast(t("Updating…"))
        if not await updates.update_now():
            raise OutdatedError(t("No newer version could be fetched. Check your connection and try again."))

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
        if self.routes.is_dialog(name):
            self.set_address("")
            await self._open("")
            await self._open_dialog(name, argument)
            return
        self.close_dialog()
        self.screen.close()
        self.board.finish()
        self.screen = Showing()
        try:
            self.screen = await self._load(name, argument)
        except Exception as error:
            self.screen = self.routes.problem(self, explained(error))
        root = document.documentElement
        is_first = root.getAttribute("data-state") != "ready"
        root.setAttribute("data-state", "ready")
        scroll_to_top("#panel, .study")
        self.render()
        if is_first:
            window.barpointGlimpse.replay()
        by_id("page").scrollTop = self._scrolled.pop(self.history.depth, 0)
        if not is_first:
            window.barpointFocusHeading()

    async def _open_dialog(self, name: str, argument: str) -> None:
        screen = self.screen
        dialog = await self._load(name, argument)
        if self.screen is screen:
            self.show_dialog(dialog)

    async def _load(self, name: str, argument: str) -> Showing:
        screen = await self.routes.make(self, name)
        try:
            await screen.open(argument)
        except BaseException:
            screen.close()
            raise
        return screen.successor or screen


def explained(error: Exception) -> BarpointError:
    """Anything but a BarpointError is a fault of ours, whose traceback goes to the console."""
    if isinstance(error, BarpointError):
        return error
    window.console.error("".join(traceback.format_exception(error)))
    cause = f"{type(error).__name__}: {str(error)[:150]}"
    return BarpointError(t("Something went wrong in Barpoint ({cause}). Your game is safe.", cause=cause))
