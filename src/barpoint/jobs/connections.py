"""The connections of this browser's live games. They outlast a screen, so a turn is still sent and the next heard.

A lock gives each game's connection to one tab. The tab that the player comes to takes them all, since another may be
asleep, but leaves a game that another tab has on screen. A tab that has none opens no socket.
"""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from functools import partial
from typing import Any

from barpoint.friend.game import Game
from barpoint.friend.history import SeatRequest
from barpoint.friend.live.connection import GameConnection
from barpoint.friend.live.network import Network
from barpoint.friend.live.relays import Relays
from barpoint.friend.live.status import ASKS_FOR_SEAT, ConnectionStatus, why_waiting
from barpoint.friend.stored import GameRecord, is_finished
from barpoint.jobs.locks import Locks
from barpoint.storage import friend_games
from barpoint.storage.database import Changes
from barpoint.storage.object_stores import FRIENDS
from barpoint.storage.store import Store

Spawn = Callable[[Coroutine[Any, Any, None]], "asyncio.Task[None]"]


class ConnectionPool:
    def __init__(
        self,
        store: Store,
        locks: Locks,
        load_network: Callable[[], Awaitable[Network]] | None,
        now: Callable[[], int],
        spawn: Spawn,
        call_player: Callable[[Game, str], None],
    ) -> None:
        """A site with no relays has no `load_network`.

        `call_player` is for a game that is not on screen, and has just come to need them.
        """
        self._store, self._locks, self._load_network = store, locks, load_network
        self._now, self._spawn, self._call_player = now, spawn, call_player
        self._relays: Relays | None = None
        self._takes_over_next = True
        self._loading = asyncio.Lock()
        self._jobs: dict[str, asyncio.Task[None]] = {}
        self._owned: dict[str, GameConnection] = {}
        self._announced: set[SeatRequest] = set()
        self._shown: Game | None = None
        self._showing: asyncio.Task[None] | None = None
        self._changed = asyncio.Event()

    async def relays(self) -> Relays:
        """It connects to nothing yet."""
        assert self._load_network
        async with self._loading:
            if self._relays is None:
                relays = Relays(await self._load_network(), self._now)
                await relays.correct_time()
                relays.network.follow_page(self._page_shown, self._release_shown)
                self._relays = relays
        return self._relays

    def status(self, game_id: str) -> ConnectionStatus:
        """Blank while another tab has the connection."""
        return self._owned[game_id].status if game_id in self._owned else ConnectionStatus()

    async def changes(self) -> AsyncIterator[None]:
        """At once, and then whenever a status may have changed."""
        while True:
            changed = self._changed
            yield
            await changed.wait()

    async def connect(self, game: Game, takes_over: bool = False) -> None:
        if self._load_network and game.history.keys and game.id not in self._owned:
            await self.relays()
            steal = self._is_shown(game.id) or (takes_over and not await self._locks.is_held(f"shown:{game.id}"))
            if game.id not in self._owned and (steal or game.id not in self._jobs):
                if game.id in self._jobs:
                    self._jobs[game.id].cancel()
                job = self._locks.run(f"relays:{game.id}", partial(self._own, game.id), steal)
                self._jobs[game.id] = self._spawn(job)

    async def connect_all(self, records: list[GameRecord]) -> None:
        """Those that go on, and those whose friend may yet offer a rematch or dispute the result."""
        takes_over, self._takes_over_next = self._takes_over_next, False
        for game, _, updated in records:
            is_recent = self._now() - updated < friend_games.LISTENED_TO_MS or bool(game.history.former_keys)
            if not is_finished(game) or (is_recent and game.is_seated and not game.history.disputed):
                await self.connect(game, takes_over)

    async def show(self, game: Game) -> AsyncIterator[ConnectionStatus]:
        """The game counts as on screen while this is being read."""
        self._release_shown()
        self._shown, last = game, None
        try:
            await self._connect_shown()
            async for _ in self.changes():
                if last != (last := self.status(game.id)):
                    yield last
        finally:
            if self._shown is game:
                self._release_shown()
                self._shown = None

    def say(self, game_id: str, phrase: str) -> None:
        if game_id in self._owned:
            self._owned[game_id].say(phrase)

    def follow(self, changes: Changes) -> None:
        for game_id, connection in self._owned.items():
            if changes.touch(FRIENDS, game_id):
                connection.refresh(friend_games.just_written(changes, game_id))

    async def _own(self, game_id: str) -> None:
        """It runs whenever the game's lock comes to this tab."""
        relays = await self.relays()
        while game := await friend_games.find(await self._store.library(), game_id):
            connection = self._owned[game_id] = GameConnection(relays, game, partial(self._change, game), self._notify)
            if self._is_shown(game_id):
                connection.show()
            try:
                await connection.run()
            except _ReplacedError:
                continue
            finally:
                if self._owned.get(game_id) is connection:
                    del self._owned[game_id]
                self._notify()
        self._jobs.pop(game_id, None)

    async def _change(self, first: Game, work: Callable[[Game], Game]) -> Game:
        needed: list[str] = []

        def changed(stored: Game | None) -> Game:
            if stored is None or stored.secret != first.secret:
                raise _ReplacedError
            needed.append(why_waiting(stored))
            return work(stored)

        game = await friend_games.change(await self._store.library(), first.id, self._now(), changed)
        if (why := why_waiting(game)) and why != needed[-1] and not self._is_shown(game.id):
            self._call_player(game, why)
        return game

    def _notify(self) -> None:
        for game_id, connection in self._owned.items():
            if new := set(connection.status.requests) - self._announced:
                self._announced |= new
                if not self._is_shown(game_id):
                    self._call_player(connection.game, ASKS_FOR_SEAT)
        self._changed.set()
        self._changed = asyncio.Event()

    def _is_shown(self, game_id: str) -> bool:
        return self._showing is not None and self._shown is not None and self._shown.id == game_id

    async def _connect_shown(self) -> None:
        if game := self._shown:
            self._showing = self._showing or self._spawn(self._hold(f"shown:{game.id}"))
            if game.id in self._owned:
                self._owned[game.id].show()
            await self.connect(game)

    async def _hold(self, name: str) -> None:
        await self._locks.run(name, asyncio.Event().wait)

    def _page_shown(self, has_slept: bool) -> None:
        async def take_over(relays: Relays) -> None:
            await self._connect_shown()
            if self._jobs:
                await self.connect_all((await friend_games.current(await self._store.library()))[0])
            if has_slept:
                await relays.correct_time()

        assert self._relays
        self._takes_over_next = True
        if has_slept or any(status.is_down for status in self._relays.status.values()):
            self._relays.resubscribe()
        if has_slept:
            self._relays.network.disconnect()
        self._spawn(take_over(self._relays))

    def _release_shown(self) -> None:
        if self._shown and self._shown.id in self._owned:
            self._owned[self._shown.id].hide()
        if self._showing:
            self._showing.cancel()
        self._showing = None


class _ReplacedError(Exception):
    """The stored game is gone, or is another seat's or request's."""
