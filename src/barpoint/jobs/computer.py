"""The computer's turn. One tab plays it, and any tab or device would play it the same way."""

import asyncio
import random
from collections.abc import Awaitable, Callable

from barpoint.engine.engine import Engine
from barpoint.engine.opponent import choose
from barpoint.jobs.locks import Locks
from barpoint.rules.events import Play
from barpoint.session.session import Session, after_choice, session_for, with_stored
from barpoint.session.starting import level_named
from barpoint.storage.store import Store

_DELAY_SECONDS = 0.45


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
    record = session.record

    async def stored_elsewhere() -> Session | None:
        latest = await store.latest(record)
        return None if latest.lineage == record.lineage else session_for(latest, session)

    async def act() -> Session:
        if done := await stored_elsewhere():
            return done
        # A level's errors follow from the match so far. The engine is given the state alone, and never the dice seed.
        noise = random.Random(f"{record.created} {record.log}")
        level, may_resign = level_named(record.level), not session.resignation_was_refused
        choice = await choose(engine, session.state, level, noise, may_resign)
        await settled()
        if not isinstance(choice, Play):  # A play's animation begins with a look at the dice.
            await asyncio.sleep(_DELAY_SECONDS * pace)
        if done := await stored_elsewhere():
            return done
        acted = after_choice(session, choice)
        return acted if acted.record is record else with_stored(acted, store.keep(acted.record))

    return await locks.run(f"computer-{record.id}", act, steal=is_shown)
