"""`#progress`: what the player's matches and reviews add up to."""

from barpoint.features.leaks.following import CareerScreen
from barpoint.features.leaks.model import Query, leaks_of
from barpoint.features.progress.view import progress_page
from barpoint.text import t
from barpoint.ui.markup import h
from barpoint.ui.views import Page


class ProgressScreen(CareerScreen):
    """`#progress=review` also starts Review all."""

    async def open(self, argument: str) -> None:
        await super().open(argument)
        if argument == "review":
            self.shell.set_address("progress")
            self.do_review_all("")

    async def add_up(self) -> None:
        career, preferences = self.career, self.shell.preferences
        leaks = await leaks_of(await self.shell.store.library(), career, Query())
        self._body = progress_page(career, leaks, preferences.screen_names)

    def view(self) -> Page:
        return Page(t("Progress"), h("div.review", self.prompts(), self._body))
