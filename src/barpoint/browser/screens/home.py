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
        self.spawn(self._update())

    def view(self) -> Home:
        return Home(home(self._latest, self.shell.preferences))

    async def _update(self) -> None:
        # In Chromium, a request that wakes the old worker in the middle of the handover stalls it.
        await self.shell.sounds.settled.wait()
        if not self.shell.dialog:
            updates.take_if_waiting()
