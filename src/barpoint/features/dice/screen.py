"""The page for checking a match's dice."""

from barpoint.browser.screen import Screen
from barpoint.features.dice.view import dice_page
from barpoint.text import t
from barpoint.ui.seating import seating_of
from barpoint.ui.views import Page


class DiceScreen(Screen):
    _page: Page

    async def open(self, argument: str) -> None:
        saved = await self.shell.store.find(argument)
        body = dice_page(saved, seating_of(saved, self.shell.preferences))
        self._page = Page(t("The dice"), body, back=f"play={saved.id}")

    def view(self) -> Page:
        return self._page
