"""`#progress`: what the player's matches and reviews add up to."""

from barpoint.app.results import results_by_level, unreviewed
from barpoint.app.summary import Summary
from barpoint.browser import coach_shelves, library
from barpoint.browser.screen import Screen
from barpoint.coach.progress import in_order
from barpoint.view.progress_page import progress_page
from barpoint.view.stage import Page

_SUMMARIES_AT_A_TIME = 200


class ProgressScreen(Screen):
    async def open(self, argument: str) -> None:
        await self.shell.store.flush()
        reports, summaries = await coach_shelves.all_reports(), await _all_summaries()
        self._body = progress_page(
            in_order(reports), results_by_level(summaries, reports), unreviewed(summaries, reports)
        )

    def view(self) -> Page:
        return Page("Progress", self._body)


async def _all_summaries() -> list[Summary]:
    summaries, following = await library.page(size=_SUMMARIES_AT_A_TIME)
    while following:
        more, following = await library.page(following, _SUMMARIES_AT_A_TIME)
        summaries += more
    return summaries
