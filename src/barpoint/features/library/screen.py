"""Every match on this device."""

import asyncio
import time
from typing import TYPE_CHECKING

from barpoint.browser.bundles import late
from barpoint.browser.dom import focus
from barpoint.browser.screen import Screen
from barpoint.errors import BarpointError
from barpoint.features.library.model import PAGE_SIZE, Listed, Query, all_rows, chosen_rows, latest_rows
from barpoint.features.library.rows import Row
from barpoint.features.library.view import library_page, library_tools
from barpoint.storage.changes import Changes
from barpoint.storage.object_stores import STATS_SOURCES
from barpoint.text import t
from barpoint.ui.views import Page

if TYPE_CHECKING:
    from barpoint.features.library.match_menu import MatchDialog

_SEARCH_FROM = 6
_PAUSE_SECONDS = 0.1
_REST_PER_LOAD = 5
"""While an import or a review keeps changing the library, the list takes only a small share of the time."""


class LibraryScreen(Screen):
    """`#library`, or `#library=search=…&order=…&kind=…&state=…&size=…`."""

    _query: Query
    _listed: Listed
    _all: list[Row] | None = None
    _changes = _loaded_changes = 0
    _can_search = _shows_choices = _is_loading = False
    _rest = _PAUSE_SECONDS

    async def open(self, argument: str) -> None:
        self._query = Query.of(argument)
        self._shows_choices = self._query.is_arranged
        self._is_loading = True
        await self.shell.store.flush()
        await self._catch_up(0)

    def view(self) -> Page:
        body = library_page(self._listed, self._query, self._can_search, self._shows_choices)
        return Page(t("Library"), body, library_tools())

    def follow(self, changes: Changes) -> None:
        if any(map(changes.touch, STATS_SOURCES)):
            self._changes += 1
            self._reload(self._rest)

    def change_query(self, name: str, value: str) -> None:
        self._ask(self._query.changed(name, value), _PAUSE_SECONDS if name == "search" else 0)

    def do_choices(self, _: str) -> None:
        self._shows_choices = not self._shows_choices

    def do_show_all(self, _: str) -> None:
        self._ask(Query())
        focus("#query")

    def do_more(self, _: str) -> None:
        """A long list grows by more at a time."""
        shown = len(self._listed.rows)
        self._ask(self._query._replace(size=shown + min(max(shown // 2, PAGE_SIZE), 5 * PAGE_SIZE)))

    async def do_choose(self, match_id: str) -> None:
        try:
            saved = await self.shell.store.find(match_id)
        except BarpointError:
            self.follow(Changes.anything())  # It is gone, or has just been set aside.
            raise
        self.shell.show_dialog((await late(_match_dialog))(self.shell, saved))

    def _ask(self, query: Query, pause: float = 0) -> None:
        self._query = query
        self.shell.set_address(query.route)
        self._reload(pause)

    def _reload(self, pause: float) -> None:
        if not self._is_loading:
            self._is_loading = True
            self.spawn(self._catch_up(pause))

    async def _catch_up(self, pause: float) -> None:
        """Load until neither the query nor the library has changed meanwhile."""
        try:
            await asyncio.sleep(pause)
            started, query = time.monotonic(), self._query
            await self._load(query)
        finally:
            self._is_loading = False
        self._rest = max(
            _PAUSE_SECONDS, _REST_PER_LOAD * (time.monotonic() - started) * (self._changes != self._loaded_changes)
        )
        if query != self._query or self._changes != self._loaded_changes:
            self._reload(self._rest if query == self._query else 0)

    async def _load(self, query: Query) -> None:
        library, preferences = await self.shell.store.library(), self.shell.preferences
        if self._loaded_changes != self._changes:
            self._all, self._loaded_changes = None, self._changes
        if query.is_plain:
            self._listed = await latest_rows(library, preferences, query.size)
        else:
            self._all = await all_rows(library, preferences) if self._all is None else self._all
            self._listed = await chosen_rows(self._all, query)
        self._can_search = self._can_search or not query.is_plain or len(self._listed.rows) >= _SEARCH_FROM


def _match_dialog() -> "type[MatchDialog]":
    from barpoint.features.library.match_menu import MatchDialog

    return MatchDialog
