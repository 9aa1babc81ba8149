"""Every match on this device."""

import asyncio
from typing import TYPE_CHECKING

from barpoint.app.summary import Summary
from barpoint.browser import library
from barpoint.browser.backups import catch_up
from barpoint.browser.dialogs.library import MatchDialog
from barpoint.browser.screen import Screen
from barpoint.errors import BarpointError
from barpoint.view.library import library_tools, listing
from barpoint.view.seating import seating_for
from barpoint.view.stage import Page

if TYPE_CHECKING:
    from barpoint.browser.shell import Shell

_SEARCH_FROM = 6
_TYPING_PAUSE_SECONDS = 0.15


class LibraryScreen(Screen):
    def __init__(self, shell: "Shell") -> None:
        super().__init__(shell)
        self._summaries: list[Summary] = []
        self._following: library.Place | None = None
        self._query = self._typed = ""
        self._can_search = False
        self._loading: asyncio.Task[None] | None = None

    async def open(self, argument: str) -> None:
        await catch_up(self.shell)
        await self._load("", library.PAGE_SIZE)

    def view(self) -> Page:
        preferences = self.shell.preferences
        rows = [(each, seating_for(each.players, each.me, preferences).names) for each in self._summaries]
        body = listing(rows, self._following is not None, self._query, self._can_search)
        return Page("Library", body, library_tools())

    def wake(self) -> None:
        self._reload(max(len(self._summaries), library.PAGE_SIZE), pause=0)

    def change_query(self, _: str, query: str) -> None:
        self._typed = query.strip()
        self._reload(library.PAGE_SIZE, _TYPING_PAUSE_SECONDS)

    def _reload(self, size: int, pause: float) -> None:
        async def after_pause() -> None:
            await asyncio.sleep(pause)
            await self._load(self._typed, size)

        if self._loading:
            self._loading.cancel()
        self._loading = self.spawn(after_pause())

    async def do_more(self, _: str) -> None:
        query, place = self._query, self._following
        more = await (library.search(query, place) if query else library.page(place))
        if place and (query, place) == (self._query, self._following):
            self._summaries, self._following = self._summaries + more.summaries, more.following
            self.shell.say(f"Showing {len(self._summaries)} matches.")

    async def do_choose(self, match_id: str) -> None:
        try:
            self.shell.show_dialog(MatchDialog(self.shell, await self.shell.store.find(match_id)))
        except BarpointError:
            self.wake()  # It is gone, or has just been set aside.
            raise

    async def _load(self, query: str, size: int) -> None:
        self._summaries, self._following = await (
            library.search(query, size=size) if query else library.page(size=size)
        )
        self._query = query
        self._can_search = self._can_search or len(self._summaries) >= _SEARCH_FROM
