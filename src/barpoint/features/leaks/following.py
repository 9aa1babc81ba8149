"""The base of the screens that add up the player's matches, and follow them as reviews come in."""

import asyncio

from barpoint.browser.screen import Screen
from barpoint.features.leaks import prompts_view
from barpoint.jobs.reviews import Reviews
from barpoint.storage.changes import Changes
from barpoint.storage.object_stores import STATS_SOURCES
from barpoint.storage.stats import PlayerStats, read_stats
from barpoint.ui.markup import Markup, h


class CareerScreen(Screen):
    career: PlayerStats
    _reading: asyncio.Task[None] | None = None
    _is_behind = False

    async def open(self, argument: str) -> None:
        await self.shell.store.flush()
        await self._read()
        self.shell.app.job(Reviews).review_these([])

    async def add_up(self) -> None:
        """`career` has been read."""

    def prompts(self) -> Markup:
        preferences = self.shell.preferences
        is_running = preferences.reviews_all
        return h(
            "div.prompts",
            prompts_view.who_card(self.career, preferences.screen_names),
            prompts_view.review_all_card(self.career, is_running, ""),
        )

    def follow(self, changes: Changes) -> None:
        if any(map(changes.touch, STATS_SOURCES)):
            self.read_again()

    def read_again(self) -> None:
        self._is_behind = True
        if self._reading is None or self._reading.done():
            self._reading = self.spawn(self._catch_up())

    def do_review_all(self, _: str) -> None:
        self.shell.app.job(Reviews).review_all()

    def do_stop_reviewing(self, _: str) -> None:
        self.shell.app.job(Reviews).stop_all()

    def do_toggle_name(self, name: str) -> None:
        names = self.shell.preferences.screen_names
        self.shell.set_preferences(
            {"screen_names": [each for each in names if each != name] if name in names else [name, *names]}
        )

    async def _read(self) -> None:
        self.career = await read_stats(await self.shell.store.library(), self.shell.preferences.screen_names)
        await self.add_up()

    async def _catch_up(self) -> None:
        while self._is_behind:
            self._is_behind = False
            await self._read()
            self.shell.render()
