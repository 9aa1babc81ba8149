"""The start screen."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from barpoint.browser.bundles import late
from barpoint.browser.screen import Screen
from barpoint.browser.shell import Shell
from barpoint.errors import BarpointError
from barpoint.features.home.view import YOUR_TURN, home
from barpoint.storage.changes import Changes
from barpoint.storage.object_stores import FRIENDS, MATCHES
from barpoint.storage.summary import Summary, summary_of
from barpoint.ui.views import Home

if TYPE_CHECKING:
    from barpoint.storage.library import Library


class HomeScreen(Screen):
    _latest: Summary | None = None
    _waiting: Sequence[tuple[str, str]] = ()

    async def open(self, argument: str) -> None:
        self.shell.set_address("")
        self.spawn(self._settle(self._look_in_journal()))

    def view(self) -> Home:
        return Home(home(self._latest, self.shell.preferences, self._waiting), YOUR_TURN if self._waiting else "")

    def follow(self, changes: Changes) -> None:
        if changes.touch(MATCHES):
            self.spawn(self._ask_library(self._look_in_journal()))
        if changes.touch(FRIENDS):
            self.spawn(self._ask_friends())

    def _look_in_journal(self) -> Summary | None:
        """The journal answers at once. The library may then know of one that was restored, or is further on."""
        journal = self.shell.store.active
        try:
            in_hand = next(filter(None, map(journal.get, journal.unfinished())), None)
        except BarpointError as error:
            self.shell.warn(error)
            in_hand = None
        self._latest = summary_of(in_hand) if in_hand else self._latest
        return self._latest if in_hand else None

    async def _ask_library(self, in_hand: Summary | None) -> None:
        with suppress(BarpointError):
            store = self.shell.store
            if in_hand:
                in_hand = summary_of(await store.find(in_hand.id))
            found = [in_hand, await (await late(_last_running))(await store.library())]
            self._latest = max(
                (each for each in found if each and each.can_go_on), key=lambda each: each.updated, default=None
            )

    async def _ask_friends(self) -> None:
        with suppress(BarpointError):
            has_any = await (await late(_has_running_friend_games))(await self.shell.store.library())
            self._waiting = await (await late(_waiting_games))(self.shell) if has_any else ()

    async def _settle(self, in_hand: Summary | None) -> None:
        await self._ask_library(in_hand)
        self.shell.render()
        await self._ask_friends()
        self.shell.render()
        await self.shell.app.device.take_waiting_update()


def _has_running_friend_games() -> "Callable[[Library], Awaitable[bool]]":
    from barpoint.storage.attachments import fields_of

    async def has_running_friend_games(library: "Library") -> bool:
        return any(fields_of(text).get("finished") is False for _, text in await library.database.scan(FRIENDS))

    return has_running_friend_games


def _waiting_games() -> Callable[[Shell], Awaitable[Sequence[tuple[str, str]]]]:
    from barpoint.features.friend.waiting import waiting_games

    return waiting_games


def _last_running() -> "Callable[[Library], Awaitable[Summary | None]]":
    async def last_running(library: "Library") -> Summary | None:
        running = (each for each in await library.summaries() if each.can_go_on and each.kind != "friend")
        return max(running, key=lambda each: each.updated, default=None)

    return last_running
