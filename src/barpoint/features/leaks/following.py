"""The base of the screens that add up the player's matches, and follow them as reviews come in."""

import asyncio

from barpoint.browser.screen import Screen
from barpoint.features.leaks import prompts_view
from barpoint.features.review.backlog import BACKLOG
from barpoint.storage.career import Career, read_career
from barpoint.storage.changes import Changes
from barpoint.storage.object_stores import DIGESTS, MATCHES, RATINGS, SETTINGS
from barpoint.ui.markup import Markup, h
from barpoint.ui.views import Page


class CareerScreen(Screen):
    career: Career
    _reading: asyncio.Task[None] | None = None
    _is_behind = False

    async def open(self, argument: str) -> None:
        await self.shell.store.flush()
        await self._read()
        if self.shell.preferences.reviewing_tab or any(each.is_stale for each in self.career.outings.values()):
            BACKLOG.go_on(self.shell)

    async def add_up(self) -> None:
        """`career` has been read."""

    def prompts(self) -> Markup:
        preferences = self.shell.preferences
        is_running = bool(preferences.reviewing_tab) and not BACKLOG.problem
        return h(
            "div.prompts",
            prompts_view.who_card(self.career, preferences.screen_names),
            prompts_view.review_all_card(self.career, is_running, BACKLOG.problem),
        )

    def follow(self, changes: Changes) -> None:
        if any(map(changes.touch, (MATCHES, DIGESTS, RATINGS, SETTINGS))):
            self.read_again()

    def read_again(self) -> None:
        self._is_behind = True
        if self._reading is None or self._reading.done():
            self._reading = self.spawn(self._catch_up())

    def do_review_all(self, _: str) -> None:
        BACKLOG.begin(self.shell)

    def do_stop_reviewing(self, _: str) -> None:
        BACKLOG.stop(self.shell)

    def do_toggle_name(self, name: str) -> None:
        names = self.shell.preferences.screen_names
        self.shell.set_preferences(
            {"screen_names": [each for each in names if each != name] if name in names else [name, *names]}
        )

    async def _read(self) -> None:
        self.career = await read_career(await self.shell.store.library(), self.shell.preferences)
        await self.add_up()

    async def _catch_up(self) -> None:
        while self._is_behind:
            self._is_behind = False
            await self._read()
            self.shell.render()


class NamesDialog(CareerScreen):
    """`names`."""

    def view(self) -> Page:
        return Page(prompts_view.NAMES, prompts_view.names_form(self.career, self.shell.preferences.screen_names))

    def submit_name(self, fields: dict[str, str]) -> None:
        self.shell.set_preferences({"screen_names": [fields["name"], *self.shell.preferences.screen_names]})
