"""The start screen."""

from barpoint.app.saved import Saved
from barpoint.browser import updates
from barpoint.browser.screen import Screen
from barpoint.errors import BarpointError
from barpoint.view.home import home
from barpoint.view.stage import Home


class HomeScreen(Screen):
    _latest: Saved | None = None

    async def open(self, argument: str) -> None:
        self.shell.set_address("")
        journal = self.shell.journal
        try:
            self._latest = next(filter(None, map(journal.peek, journal.unfinished())), None)
        except BarpointError as error:
            self.shell.toast(str(error))
        updates.take_if_waiting()

    def view(self) -> Home:
        return Home(home(self._latest, self.shell.preferences))
