"""The leaks page, one row's positions, and a round of drills from them. Each takes a `Query` as its argument."""

from contextlib import suppress
from dataclasses import replace

from barpoint.browser.browsing import GalleryScreen
from barpoint.browser.screen import Screen
from barpoint.coach.drills import Card
from barpoint.coach.leaks.digest import Mistake
from barpoint.errors import BarpointError
from barpoint.features.drills.rounds import RoundScreen
from barpoint.features.leaks import view as leaking
from barpoint.features.leaks.following import CareerScreen
from barpoint.features.leaks.model import Query, leaks_of, slips_of
from barpoint.formats.ids.xgid import parse_xgid
from barpoint.storage.stats import MatchStats, read_stats
from barpoint.ui.markup import h
from barpoint.ui.views import Page

_MOST_DRILLED = 300


class LeaksScreen(CareerScreen):
    """`#leaks`."""

    async def open(self, argument: str) -> None:
        self._query = replace(Query.of(argument), row="")
        await super().open(argument)

    async def add_up(self) -> None:
        self._leaks = await leaks_of(await self.shell.store.library(), self.career, self._query)

    def view(self) -> Page:
        body = h("div.review", self.prompts(), leaking.leaks_page(self._leaks, self.career, self._query))
        return Page(leaking.LEAKS, body, back="progress")

    def change_query(self, name: str, value: str) -> None:
        self._query = self._query.changed(name, value)
        self.shell.set_address(self._query.route("leaks"))
        if name != "by":
            self.read_again()


class LeakScreen(GalleryScreen):
    """`#leak=<query>`."""

    async def open(self, argument: str) -> None:
        self._query = Query.of(argument)
        self._slips = await _slips(self, self._query)

    def view(self) -> Page:
        query = self._query
        body = leaking.leak_page(self._slips, query, self.layout, self.shown)
        return Page(
            query.grouping.label_of(query.row) or leaking.LEAKS, body, back=replace(query, row="").route("leaks")
        )


class LeakDrillScreen(RoundScreen):
    """`#leakdrill=<query>`: the worst that are new or due."""

    async def open(self, argument: str) -> None:
        query, cards = Query.of(argument), []
        for _, slip in (await _slips(self, query))[:_MOST_DRILLED]:
            with suppress(BarpointError):
                cards.append(Card.of(parse_xgid(slip.xgid), loss=slip.loss))
        self.back = query.route("leak")
        await self.begin_with(cards)


async def _slips(screen: Screen, query: Query) -> list[tuple[MatchStats, Mistake]]:
    library = await screen.shell.store.library()
    return await slips_of(library, await read_stats(library, screen.shell.preferences.screen_names), query)
