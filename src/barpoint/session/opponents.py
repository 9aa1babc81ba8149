"""The part of a session that varies: who plays the other side, and where a confirmed action is made final."""

from collections.abc import Awaitable, Callable

from barpoint.rules.events import Event, Play
from barpoint.session.automatic import Automatic
from barpoint.session.session import ComputerActs, Intent, Session, update, with_stored
from barpoint.storage.preferences import Preferences
from barpoint.storage.store import Store

_COMPUTER_PAUSE_MS = 450


class Opponent:
    """Someone at this screen. Other opponents build on it."""

    def __init__(self, store: Store) -> None:
        self.store = store

    def confirm(self, table: Session, intent: Intent) -> Session | Awaitable[Session]:
        """The table after an action that may enter the log, once that is stored."""
        after = update(table, intent)
        return after if after.record is table.record else self.keep(after)

    def keep(self, table: Session) -> Session:
        return with_stored(table, self.store.keep(table.record))

    def keep_steps(self, table: Session) -> Session:
        if table.record.is_untouched:
            return self.keep(table)
        self.store.active.put_steps(table.record)
        return table

    async def latest(self, table: Session) -> Session:
        """The table as the store now has it."""
        return with_stored(table, await self.store.latest(table.record))

    def reply(self, table: Session, preferences: Preferences) -> Awaitable[Automatic] | None:
        """The opponent's next action, where it is this device that works it out."""
        return None


class Computer(Opponent):
    def __init__(self, store: Store, choose: Callable[[Session], Awaitable[Event | None]]) -> None:
        super().__init__(store)
        self._choose = choose

    def reply(self, table: Session, preferences: Preferences) -> Awaitable[Automatic] | None:
        return self._reply(table, preferences) if table.computer_acts else None

    async def _reply(self, table: Session, preferences: Preferences) -> Automatic:
        choice = await self._choose(table)
        # A play needs no pause here: its frames begin with a look at the dice.
        delay = 0 if isinstance(choice, Play) else _COMPUTER_PAUSE_MS * preferences.pace
        return Automatic(ComputerActs(choice), delay)  # type: ignore[arg-type]
