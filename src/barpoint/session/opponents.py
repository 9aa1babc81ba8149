"""The part of a session that varies: who plays the other side, and where a confirmed action is made final."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from barpoint.rules.events import Event, Play
from barpoint.session.automatic import Automatic
from barpoint.session.table import ComputerActs, Intent, Table, table_for, update
from barpoint.storage.match_record import MatchRecord
from barpoint.storage.preferences import Preferences
from barpoint.storage.store import Store

_COMPUTER_PAUSE_MS = 450


class Opponent:
    """Someone at this screen. Other opponents build on it."""

    def __init__(self, store: Store) -> None:
        self.store = store

    def confirm(self, table: Table, intent: Intent) -> Table | Awaitable[Table]:
        """The table after an action that may enter the log, once that is stored."""
        after = update(table, intent)
        return after if after.saved is table.saved else self.keep(after)

    def keep(self, table: Table) -> Table:
        return _seated(table, self.store.keep(table.saved))

    def keep_steps(self, table: Table) -> Table:
        if table.saved.is_untouched:
            return self.keep(table)
        self.store.active.put_steps(table.saved)
        return table

    async def latest(self, table: Table) -> Table:
        """The table as the store now has it."""
        return _seated(table, await self.store.latest(table.saved))

    def reply(self, table: Table, preferences: Preferences) -> Awaitable[Automatic] | None:
        """The opponent's next action, where it is this device that works it out."""
        return None


class Computer(Opponent):
    def __init__(self, store: Store, choose: Callable[[Table], Awaitable[Event | None]]) -> None:
        super().__init__(store)
        self._choose = choose

    def reply(self, table: Table, preferences: Preferences) -> Awaitable[Automatic] | None:
        return self._reply(table, preferences) if table.computer_acts else None

    async def _reply(self, table: Table, preferences: Preferences) -> Automatic:
        choice = await self._choose(table)
        # A play needs no pause here: its frames begin with a look at the dice.
        return Automatic(ComputerActs(choice), 0 if isinstance(choice, Play) else _COMPUTER_PAUSE_MS * preferences.pace)


def _seated(table: Table, stored: MatchRecord) -> Table:
    if stored is table.saved:
        return table
    if stored.log == table.saved.log:
        return replace(
            table, saved=stored if stored.steps == table.saved.steps else replace(stored, steps=table.saved.steps)
        )
    return table_for(stored, table)
