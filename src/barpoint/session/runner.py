"""A match under way at this device, whoever the opponent is."""

import asyncio
from collections.abc import Awaitable, Coroutine
from dataclasses import replace
from typing import Any, Protocol

from barpoint.errors import BarpointError
from barpoint.session.automatic import Automatic, next_automatic
from barpoint.session.opponents import Opponent
from barpoint.session.pending_play import Move
from barpoint.session.session import Done, Intent, Session, SetSteps, session_for, update
from barpoint.storage.database import StorageError
from barpoint.storage.match_record import MatchRecord
from barpoint.storage.preferences import Preferences


class Audience(Protocol):
    """What a session needs of its screen."""

    @property
    def preferences(self) -> Preferences: ...

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]: ...

    async def settled(self) -> None:
        """Wait until what has happened has been shown."""

    def witness(self, before: Session, by_hand: bool) -> None:
        """The table has changed. A play made `by_hand` is on the board already."""


class SessionRunner:
    def __init__(self, table: Session, opponent: Opponent, audience: Audience) -> None:
        self.table, self.opponent, self._audience = table, opponent, audience
        self.problem: BarpointError | None = None
        """Why the opponent could not act. `go_on` tries again."""
        self._next: asyncio.Task[None] | None = None
        self._is_confirming = False

    def send(self, intent: Intent) -> None:
        """Every input, the computer's too, goes through here."""
        if self._is_confirming:
            return
        if isinstance(intent, Move | SetSteps):
            after = update(self.table, intent)
            self._take(after if after.record is self.table.record else self.opponent.keep_steps(after))
        elif isinstance(confirmed := self.opponent.confirm(self.table, intent), Session):
            self._take(confirmed, isinstance(intent, Done))
        else:
            self._is_confirming = True
            self._audience.spawn(self._take_when_stored(confirmed, isinstance(intent, Done)))

    def amend(self, saved: MatchRecord) -> None:
        """Store a change that is no move, such as the mark that a hint leaves, or a move taken back."""
        table = replace(self.table, record=saved) if saved.log == self.table.record.log else session_for(saved)
        self._take(self.opponent.keep(table))

    async def catch_up(self) -> None:
        """Take in what another tab, a restore or a friend has stored."""
        table = self.table
        latest = await self.opponent.latest(table)
        if self.table is not table:
            await self.catch_up()
        elif latest is not table and not self._is_confirming:
            self._take(latest)

    def go_on(self) -> None:
        """Start whatever should happen next without the player."""
        if self._next and self._next is not asyncio.current_task():
            self._next.cancel()
        self._next = self.problem = None
        if self.table.computer_acts or self._automatic():
            self._next = self._audience.spawn(self._act())

    def _automatic(self) -> Automatic | None:
        return next_automatic(self.table, self._audience.preferences)

    async def _act(self) -> None:
        reply = self.opponent.reply(self.table, self._audience.preferences)
        try:
            action = await reply if reply else self._automatic()
        except BarpointError as error:
            self.problem = error
            return
        if action and action.choice:
            await self._audience.settled()
            await asyncio.sleep(action.delay_ms / 1000)
            self.send(action.choice)

    async def _take_when_stored(self, confirming: Awaitable[Session], by_hand: bool) -> None:
        try:
            table = await confirming
        except StorageError:
            raise
        except BarpointError as error:
            table, by_hand = replace(await self.opponent.latest(self.table), refusal=error.message), False
        finally:
            self._is_confirming = False
        self._take(table, by_hand)
        await self.catch_up()

    def _take(self, table: Session, by_hand: bool = False) -> None:
        before, self.table = self.table, table
        self._audience.witness(before, by_hand)
        if not table.refusal or table.record.log != before.record.log:
            self.go_on()
