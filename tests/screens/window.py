"""Drives the real app with no browser, as a player does: by what is on show.

A fault of ours (any error but a BarpointError), or a control whose message nothing handles, fails the test at once.
"""

import asyncio
import re
from typing import get_args

from barpoint.msg import name_of
from barpoint.runtime.app import App
from barpoint.screens.routes import ROUTES
from barpoint.session.pending_play import Drag, Tap, Type
from barpoint.ui.actions import AppMessage
from barpoint.ui.markup import h, join
from barpoint.ui.strips import strip
from barpoint.ui.views import BoardView, Page
from tests.screens.controls import parse
from tests.screens.fakes import FakeDevice, FakeDisplay, FakeHistory, Profile


class Window:
    """`Window("library")` opens that address in a new profile; pass `profile=other.profile` for a second window."""

    def __init__(self, route="", profile=None, routes=ROUTES):
        self.profile, self._routes = profile or Profile(), routes
        self._load(FakeHistory([route]))

    def _load(self, history):
        self.device, self.display, self.history, self._typed = FakeDevice(self.profile), FakeDisplay(), history, {}
        self.app = App(self.device, self.display, history, self._routes)
        history.on_back = self.app.follow_address
        self.do(self.app.arrive)

    # What is on show

    @property
    def route(self):
        return self.history.route

    @property
    def view(self):
        return self.display.view

    @property
    def model(self):
        """Of the dialog if one is open, or else of the screen."""
        return (self.app.dialog or self.app.screen).model

    @property
    def page(self):
        """The dialog if one is open, or else the screen, as elements."""
        return parse(_markup(self.display.dialog or self.view))

    @property
    def text(self):
        return self.page.text

    @property
    def toast(self):
        return parse(self.display.toast).text

    @property
    def labels(self):
        return [each.label for each in self.page.controls()]

    # What a player does

    def click(self, label):
        """The button or link with this label, or else the only one whose label holds it. A toast's count too."""
        controls = self.page.controls() + parse(self.display.toast).controls()
        found = [each for each in controls if each.label == label] or [each for each in controls if label in each.label]
        assert found and (found[0].label == label or len(found) == 1), f"{label!r} among {self.labels}"
        self.activate(found[0])

    def activate(self, control):
        if control.submits:
            self._submit(control.closest("data-submit"))
        elif "data-do" in control:
            self.do(self.app.press, control["data-do"], control["data-arg"] or "")
        else:
            self.go(control["data-go"] if "data-go" in control else control["href"][1:])

    def fill(self, name, value):
        """Type in a field, or choose. A checkbox takes True or False."""
        field = next((each for each in self.page.fields() if each["name"] == name), None)
        assert field is not None, f"no field {name!r}"
        value = ("on" if value else "") if isinstance(value, bool) else value
        self._typed[name] = value
        if (owner := field.closest("data-change")) is not None:
            self.do(self.app.press, owner["data-change"], "", name, value)

    def submit(self):
        """Press Enter in the only form."""
        (form,) = [each for each in self.page.descendants() if "data-submit" in each]
        self._submit(form)

    def tap(self, point):
        self.move(Tap(point))

    def drag(self, source, target):
        self.move(Drag(source, target))

    def type_moves(self, text):
        self.move(Type(text))

    def move(self, move):
        assert self.view.reach and not self.display.dialog, "the board takes no moves"
        self.send(move)

    def key(self, key):
        if isinstance(self.view, BoardView) and key in self.view.keys:
            return self.send(self.view.keys[key])
        shortcuts = (each for each in self.page.controls() if key in (each["aria-keyshortcuts"] or "").split())
        return self.activate(next(shortcuts))

    def send(self, message):
        """To the screen, as the board does."""
        assert self.app.screen.handles(type(message)), f"the screen does not handle {message}"
        self.do(lambda: (self.app.send(message), self.app.render()))

    def go(self, route):
        self._typed = {}
        self.do(self.app.go, route)

    def escape(self):
        self.do(self.app.close_dialog)

    def back(self):
        self.do(self.app.close_dialog if self.display.dialog else self.history.back)

    def reload(self):
        self.close()
        self._load(FakeHistory(self.history.routes, is_fresh_arrival=False))

    def close(self):
        """The tab dies at once: nothing more is written."""
        self.profile.tabs.remove(self.device.tab)
        self.app.screen = self.app.dialog = None
        for task in list(self.app._tasks):
            task.cancel()
        self.profile.loop.run_for(0)

    def wait(self, seconds):
        """Let time pass, in every window of the loop."""
        self.profile.loop.run_for(seconds)
        self._check()

    def do(self, action, *arguments):
        """Call something in the app's loop, await it if it is async, and run all that follows without a wait."""

        async def call():
            outcome = action(*arguments)
            return await outcome if asyncio.iscoroutine(outcome) else outcome

        task = self.profile.loop.create_task(call())
        self.wait(0)
        return task.result()

    def _submit(self, form):
        fields = {each["name"]: each["type"] for each in form.fields()}
        values = form.values() | {name: value for name, value in self._typed.items() if name in fields}
        values = {name: value for name, value in values.items() if value or fields[name] != "checkbox"}
        self.do(self.app.press, form["data-submit"], "", values)

    def _check(self):
        if self.device.faults:
            raise self.device.faults.pop()
        app = self.app
        if app.screen:
            handled = {*app.screen.messages, *(app.dialog.messages if app.dialog else ()), *_APP_MESSAGES}
            offered = set(_SENT.findall(_markup(self.display.dialog or self.view)))
            assert offered <= handled, f"nothing handles {offered - handled} at #{self.route}"


_APP_MESSAGES = [name_of(kind) for kind in get_args(AppMessage)]
_SENT = re.compile(r' data-(?:do|submit|change)="([^"]*)"')


def _markup(view):
    if isinstance(view, BoardView):
        parts = view.title, view.subtitle, view.tools, strip(view, False), view.notice, strip(view, True)
        return join(h("div", part) for part in (*parts, view.panel, view.status, view.dock))
    return join(h("h1", view.title), isinstance(view, Page) and view.tools, view.body)
