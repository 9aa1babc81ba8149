"""The computer's turn. One tab plays it, and any tab or device would play it the same way."""

import asyncio
import random
from collections.abc import Awaitable, Callable

from barpoint.engine.engine import Engine
from barpoint.engine.opponent import choose
from barpoint.jobs.locks import Locks
from barpoint.rules.events import Event, Play
from barpoint.session.session import ComputerActs, Session, session_for, update, with_stored
from barpoint.session.starting import level_named
from barpoint.storage.store import Store

_DELAY_SECONDS = 0.45


async def computer_choice(engine: Engine, session: Session) -> Event | None:
    """A level's errors follow from the match so far. The engine is given the state alone, and never the dice seed."""
    record = session.record
    noise = random.Random(f"{record.created} {record.log}")
    return await choose(engine, session.state, level_named(record.level), noise, not session.resignation_was_refused)


async def play_computer(
    session: Session,
    engine: Engine,
    store: Store,
    locks: Locks,
    settled: Callable[[], Awaitable[None]],
    pace: float,
    is_shown: bool,
) -> Session:
    """The session once the computer's next action is stored, by this tab or another.

    It acts when the board has `settled`. A tab that `is_shown` does not wait for one that may be asleep.
    """

    async def stored_elsewhere() -> Session | None:
        latest = await store.latest(session.record)
        return None if latest.lineage == session.record.lineage else session_for(latest, session)

    async def act() -> Session:
        if done := await stored_elsewhere():
            return done
        choice = await computer_choice(engine, session)
        await settled()
        if not isinstance(choice, Play):  # A play's animation begins with a look at the dice.
            await asyncio.sleep(_DELAY_SECONDS * pace)
        if done := await stored_elsewhere():
            return done
        acted = update(session, ComputerActs(choice))
        return acted if acted.record is session.record else with_stored(acted, store.keep(acted.record))

    return await locks.run(f"computer-{session.record.id}", act, steal=is_shown)
