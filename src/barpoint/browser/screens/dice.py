"""The page for checking a match's dice."""

from barpoint.browser.screen import Screen
from barpoint.view.dice_page import dice_page
from barpoint.view.seating import seating_for
from barpoint.view.stage import Page


class DiceScreen(Screen):
    _page: Page

    async def open(self, argument: str) -> None:
        saved = await self.shell.store.find(argument)
        body = dice_page(saved, seating_for(saved.match.players, saved.me, self.shell.preferences))
        self._page = Page("The dice", body, back=f"play={saved.id}")

    def view(self) -> Page:
        return self._page
