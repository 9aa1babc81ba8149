"""Runs the screens of `features/` in the app, until each has been rebuilt in `screens/`."""

import asyncio
from collections.abc import Callable, Coroutine, Mapping
from dataclasses import replace
from types import SimpleNamespace
from typing import Any, get_args

from pyscript import document

from barpoint.browser.bundles import late
from barpoint.browser.display import PageDisplay
from barpoint.browser.showing import Showing
from barpoint.errors import BarpointError
from barpoint.msg import Msg
from barpoint.runtime.app import App
from barpoint.runtime.ports import Device, History
from barpoint.runtime.routing import Route
from barpoint.runtime.running import RunningScreen
from barpoint.runtime.screen import StoreChanged
from barpoint.session.pending_play import Move
from barpoint.storage.preferences import Preferences
from barpoint.ui.actions import Swipe
from barpoint.ui.views import BoardView, Page, View

_PLACES = {
    "learn": "learn rules",
    "train": "drills practice drill openings cubes pips leaks leak leakdrill collections collection positions quiz",
    "analyse": "editor analyse record",
    "matches": "library progress replay match review analysis retry",
}


class _Old(RunningScreen):
    def __init__(self, old: Showing) -> None:
        self.old, self.messages = old, {}

    def begin(self) -> None: ...

    def handles(self, kind: type[Msg]) -> bool:
        return kind in (*get_args(Move), StoreChanged, Swipe)

    def send(self, message: Msg) -> None:
        if isinstance(message, StoreChanged):
            self.old.follow(message.changes)
        elif isinstance(message, Swipe):
            self.old.swipe(message.forward)
        elif isinstance(message, Move):
            self.old.move(message)

    def view(self) -> View:
        view, old = self.old.view(), self.old
        if isinstance(view, BoardView):
            reach = old.reach if old.takes_moves else None
            return replace(view, reach=reach, match=old.shared_match(), allows_help=old.allows_help)
        return view or Page("", _nothing())

    def close(self) -> None:
        self.old.close()


def _is_a_checkbox(name: object) -> bool:
    return bool(document.querySelector(f'[type=checkbox][name="{name}"]'))


def _nothing() -> Any:
    return ""


class MixedApp(App):
    def __init__(
        self,
        device: Device,
        display: PageDisplay,
        history: History,
        routes: Mapping[str, Route],
        screens: Mapping[str, Any],
        dialogs: Mapping[str, Any],
    ) -> None:
        self._old = {name: each for name, each in {**screens, **dialogs}.items() if name not in routes}
        place = {name: place for place, names in _PLACES.items() for name in names.split()}
        old_routes = {name: Route(f"{place.get(name, 'play')}.", name in dialogs) for name in self._old}
        super().__init__(device, display, history, {**old_routes, **routes})
        self.shell = Shell(self, display)

    def press(self, name: str, argument: str = "", *values: object) -> None:
        handler = f"{('do', 'submit', 'change')[len(values)]}_{name}"
        olds = (getattr(each, "old", None) for each in (self.dialog, self.screen))
        is_new = self.dialog is not None and name in self.dialog.messages
        is_old = any(hasattr(getattr(each, "old", None), handler) for each in (self.dialog, self.screen))
        if len(values) == 2 and is_old and _is_a_checkbox(values[0]):
            values = values[0], bool(values[1])
        if name == "dialog":
            self.go(argument)
        elif not is_new and (owner := next((old for old in olds if hasattr(old, handler)), None)):
            if isinstance(outcome := getattr(owner, handler)(*(values or [argument])), Coroutine):
                owner.spawn(outcome)
            self.render()
        else:
            super().press(name, argument, *values)

    async def _load(self, name: str, argument: str) -> RunningScreen:
        if name not in self._old:
            return await super()._load(name, argument)
        screen = (await late(self._old[name]))(self.shell)
        try:
            await screen.open(argument)
        except BaseException:
            screen.close()
            raise
        return _Old(screen.successor or screen)


class Shell:
    def __init__(self, app: MixedApp, display: PageDisplay) -> None:
        self.app, self.routes, self.board, self.history, self.store = app, app, display.board, app.history, app.store
        self.go, self.render, self.close_dialog, self.warn = app.go, app.render, app.close_dialog, app.warn
        self.say, self.toast, self.play_sound, self.followers = display.say, app.toast, display.sound, app.followers
        self.follow_address = app.follow_address
        self.set_preferences, self.set_address = app.set_preferences, app.history.replace

    @property
    def preferences(self) -> Preferences:
        return self.app.preferences

    @property
    def screen(self) -> Showing:
        return getattr(self.app.screen, "old", Showing())

    @property
    def dialog(self) -> Showing | None:
        return getattr(self.app.dialog, "old", Showing()) if self.app.dialog else None

    @property
    def painter(self) -> Any:
        return SimpleNamespace(stage=self.app.board_view, paint_dialog=self.app.display.paint_dialog)

    def show_dialog(self, dialog: Showing) -> None:
        self.app._show_dialog(_Old(dialog))
        self.render()

    def spawn(self, work: Coroutine[Any, Any, None], redraw: bool = True) -> asyncio.Task[None]:
        task = self.app.spawn(work)
        if redraw:
            task.add_done_callback(self.guarded(lambda _: self.render()))
        return task

    def explained(self, error: Exception) -> BarpointError:
        return self.app.explained(error)

    def guarded(self, handler: Callable[[Any], object]) -> Callable[[Any], None]:
        def run(event: Any) -> None:
            try:
                handler(event)
            except Exception as error:
                self.warn(error)

        return run
