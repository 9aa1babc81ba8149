"""The engine as an opponent."""

import random

from barpoint.browser.engine_worker import worker_engine
from barpoint.engine.opponent import choose
from barpoint.rules.events import Event
from barpoint.rules.state import State
from barpoint.session.session import Session
from barpoint.session.starting import level_named


class ComputerPlayer:
    async def warm_up(self, state: State) -> None:
        """The engine starts while the player thinks."""
        await worker_engine().chances(state)

    async def choice(self, table: Session) -> Event | None:
        """It is given the state alone: never the saved match, which holds the dice seed."""
        level, may_resign = level_named(table.record.level), not table.resignation_was_refused
        return await choose(worker_engine(), table.state, level, random.SystemRandom(), may_resign)
