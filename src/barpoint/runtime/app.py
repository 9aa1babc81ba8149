"""One tab's Barpoint: the screen and dialog that are open, the way to the next, and what they all share."""

import asyncio
import json
from collections.abc import Callable, Coroutine, Mapping
from typing import Any, TypeVar, assert_never, get_args

from barpoint.errors import BarpointError, OutdatedError, Remedy
from barpoint.formats.fields import Json
from barpoint.formats.links.addresses import split_route
from barpoint.msg import Msg, name_of
from barpoint.runtime.ports import Device, Display, History
from barpoint.runtime.routing import Route, open_route, problem_screen
from barpoint.runtime.running import RunningScreen
from barpoint.runtime.screen import Shared, Start, StoreChanged
from barpoint.runtime.services import Services
from barpoint.runtime.toasts import Toasts
from barpoint.storage.database import Changes
from barpoint.storage.object_stores import SETTINGS
from barpoint.text import t
from barpoint.ui.actions import AppMessage, CloseDialog, DismissToast, ReadPosition, ToastAction, UseRemedy
from barpoint.ui.forms import REMEDIES
from barpoint.ui.navigation import PLACES, Surroundings
from barpoint.ui.speech import describe_position
from barpoint.ui.views import BoardView, Page, View

T = TypeVar("T")
_APP_MESSAGES = {name_of(kind): kind for kind in get_args(AppMessage)}


class App:
    """It is the `Services` that effects are handed."""

    def __init__(self, device: Device, display: Display, history: History, routes: Mapping[str, Route]) -> None:
        self.device, self.display, self.history, self._routes = device, display, history, routes
        self.screen: RunningScreen | None = None
        self.dialog: RunningScreen | None = None
        self.view: View | None = None
        self.followers: list[Callable[[Changes], None]] = []
        self._surroundings = Surroundings("", False, None)
        self._toasts = Toasts(display)
        self._jobs: dict[object, Any] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._opening: asyncio.Task[None] | None = None
        self._opening_dialog: asyncio.Task[None] | None = None
        self._tab = device.open_tab(self.spawn, self.warn, self.follow_store)
        self.store = self._tab.store
        self.preferences = self.store.active.preferences()
        display.use(self.preferences)

    @property
    def shared(self) -> Shared:
        return Shared(self.preferences, self.display.is_animating, self.device.can_share, self.device.site_address)

    @property
    def board_view(self) -> BoardView | None:
        return self.view if isinstance(self.view, BoardView) else None

    @property
    def has_dialog(self) -> bool:
        return self.dialog is not None

    def arrive(self) -> None:
        """Open the address that the page was loaded with. A fresh arrival at the bare one resumes the last match."""
        unfinished, history = self.store.active.unfinished(), self.history
        history.replace(history.route)
        if unfinished and not history.route and history.is_fresh_arrival:
            history.push(f"play={unfinished[0]}")
        self.follow_address()

    def is_screen(self, name: str) -> bool:
        return name in self._routes and not self._routes[name].is_dialog

    def go(self, route: str, replace: bool = False) -> None:
        name, argument = split_route(route)
        if name in self._routes and self._routes[name].is_dialog:
            if self._opening_dialog:
                self._opening_dialog.cancel()
            self._opening_dialog = self.spawn(self._open_dialog(name, argument))
        elif route == self.history.came_from:
            self.history.back()
        else:
            replace = replace or route == self.history.route
            self.display.leave_screen(None if replace else self.history.depth)
            (self.history.replace if replace else self.history.push)(route)
            self.follow_address()

    def follow_address(self) -> None:
        for task in filter(None, (self._opening, self._opening_dialog)):
            task.cancel()
        self._opening = self.spawn(self._open(*split_route(self.history.route)))

    def show_dialog(self, start: Start) -> None:
        self.close_dialog()
        self.dialog = RunningScreen(self, start)
        self.history.note_dialog()
        self.dialog.begin()

    def close_dialog(self) -> None:
        if self.dialog:
            self.dialog.close()
            self.dialog = None
            self.display.paint_dialog(None)

    def press(self, name: str, argument: str = "", *values: object) -> None:
        """A control in the markup was used. `values` are what a form adds to the message."""
        if name in _APP_MESSAGES:
            self._update(_APP_MESSAGES[name](*json.loads(f"[{argument}]")))
        elif running := next((each for each in (self.dialog, self.screen) if each and name in each.messages), None):
            if running is self.screen:
                self.close_dialog()
            running.send(running.messages[name](*json.loads(f"[{argument}]"), *values))
            if running is self.screen and running.prepared_view and not self.dialog:
                return self.render_step()
        elif self.screen:  # Between two screens the old one's buttons are still on show.
            raise LookupError(name)
        self.render()

    def prepare(self, message: Msg) -> None:
        """A finger has come down on what sends this. Only a game is worth the work."""
        if self.screen and self.board_view and self.board_view.is_game and (view := self.screen.prepare(message)):
            self.display.prepare(view)

    def send(self, message: Msg) -> None:
        if self.screen and self.screen.handles(type(message)):
            self.screen.send(message)

    def render(self) -> None:
        if self.screen:
            self.view = self.screen.view()
            self.display.paint(self.view, self._surroundings)
        if self.dialog and isinstance(page := self.dialog.view(), Page):
            self.display.paint_dialog(page)

    def render_step(self) -> None:
        """Under a finger the checker or the dice move at once. Marks and words follow once that is painted."""
        if self.screen and self.display.paint_step(view := self.screen.prepared_view or self.screen.view()):
            self.view = view
            self.display.after_paint(self.render)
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
            self.display.use(preferences)
        for running in filter(None, (self.screen, self.dialog)):
            if running.handles(StoreChanged):
                running.send(StoreChanged(changes))
        for follow in list(self.followers):
            follow(changes)
        self.display.after_paint(self.render)

    def job(self, make: Callable[[Services], T]) -> T:
        if make not in self._jobs:
            self._jobs[make] = make(self)
        job: T = self._jobs[make]
        return job

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.ensure_future(work)
        self._tasks.add(task)
        task.add_done_callback(self._ended)
        return task

    def toast(self, text: str, label: str = "", action: Callable[[], object] | None = None) -> None:
        self._toasts.show(text, label, action)

    def warn(self, error: Exception) -> None:
        problem = self.explained(error)
        if remedy := problem.remedy:
            self.toast(problem.message, REMEDIES[remedy], lambda: self._use_remedy(remedy))
        else:
            self.toast(problem.message)

    def explained(self, error: Exception) -> BarpointError:
        """Anything but a BarpointError is a fault of ours, which is logged."""
        if isinstance(error, BarpointError):
            return error
        self.device.log(error)
        cause = f"{type(error).__name__}: {str(error)[:150]}"
        return BarpointError(t("Something went wrong in Barpoint ({cause}). Your game is safe.", cause=cause))

    def _update(self, message: AppMessage) -> None:
        match message:
            case CloseDialog():
                self.close_dialog()
            case UseRemedy(name):
                self.spawn(self._use_remedy(Remedy[name]))
            case DismissToast():
                self._toasts.dismiss()
            case ToastAction():
                action = self._toasts.action
                self._toasts.dismiss()
                if action and asyncio.iscoroutine(outcome := action()):
                    self.spawn(outcome)
            case ReadPosition():
                self.close_dialog()
                if view := self.board_view:
                    self.toast(describe_position(view.state, view.scene.position, view.seating, view.numbers_stay))
            case _:
                assert_never(message)

    async def _use_remedy(self, remedy: Remedy) -> None:
        if remedy is Remedy.RELOAD:
            self.device.reload()
            return
        self.toast(t("Updating…"))
        if not await self.device.update_now():
            raise OutdatedError(t("No newer version could be fetched. Check your connection and try again."))

    def _ended(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and isinstance(error := task.exception(), Exception):
            self.warn(error)

    async def _open(self, name: str, argument: str) -> None:
        if name in self._routes and self._routes[name].is_dialog:
            self.history.replace("")
            await self._open("", "")
            await self._open_dialog(name, argument)
            return
        self.close_dialog()
        if self.screen:
            self.screen.close()
        self.screen = None
        self.display.finish_animation()
        place = self._routes[name].place if name in self._routes else ""
        is_front_page = place in PLACES and not argument and self._routes[name] == self._routes.get(PLACES[place].route)
        self._surroundings = Surroundings(place, is_front_page, self.history.came_from)
        try:
            self.screen = RunningScreen(self, await open_route(self, self._routes, name, argument))
            self.screen.begin()
            self.render()
        except Exception as error:
            if self.screen:
                self.screen.close()
            self.screen = RunningScreen(self, problem_screen(self.explained(error)))
            self.render()
        self.display.enter_screen(self.history.depth)

    async def _open_dialog(self, name: str, argument: str) -> None:
        self.show_dialog(await open_route(self, self._routes, name, argument))
        self.render()
