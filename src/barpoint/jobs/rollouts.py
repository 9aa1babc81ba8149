"""Rollouts under way. Each runs in one tab, whatever its screen, and is stored as it goes. Other tabs follow."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from contextlib import suppress
from typing import NamedTuple

from barpoint.engine.plans import MOST_TRIALS
from barpoint.engine.rollout import RolledCube, RolledPlay, Rollout
from barpoint.errors import BarpointError
from barpoint.jobs.host import Host
from barpoint.rules.position import Position
from barpoint.rules.state import State
from barpoint.storage.rollouts import position_key, rollout_key, rollouts_of, save_rollout
from barpoint.text import t

_SAVE_SECONDS = 3
_REDRAW_SECONDS = 0.3
_BREAK_SECONDS = 0.001


class RolloutStatus(NamedTuple):
    """A rollout as it stood at one moment."""

    key: str
    position: Position
    is_full: bool
    played: int
    trials: int
    plays: tuple[RolledPlay, ...]
    cube: RolledCube | None
    certainty: float
    runs_here: bool
    runs_elsewhere: bool


class Rollouts:
    """Get it with `services.job(Rollouts)`."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._known: dict[str, Rollout] = {}
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._changed = asyncio.Event()

    async def watch(self, state: State) -> AsyncIterator[tuple[RolloutStatus, ...]]:
        """A position's rollouts, now and whenever they change."""
        while True:
            changed = self._changed
            statuses = tuple([await self._status(key) for key in await self._load(state)])
            yield statuses
            waits = [_REDRAW_SECONDS for each in statuses if each.runs_here]
            waits += [_SAVE_SECONDS for each in statuses if each.runs_elsewhere]
            with suppress(TimeoutError):
                await asyncio.wait_for(changed.wait(), min(waits, default=None))

    async def begin(self, state: State, plays: Iterable[Position], is_full: bool) -> str:
        """Returns its key. One with the same choices goes on from where it stopped."""
        fresh = await Rollout.begin(await self._host.device.engine(), state, plays, full=is_full)
        await self._load(state)
        self._known.setdefault(key := rollout_key(fresh), fresh)
        await self._start(key)
        return key

    async def toggle(self, state: State, key: str) -> None:
        """Stop, continue or, once it is finished, play as many trials again."""
        if key in self._tasks:
            self._tasks[key].cancel()
            return
        await self._load(state)
        if (rollout := self._known[key]).is_finished:
            rollout.extend(min(2 * rollout.played, MOST_TRIALS))
        await self._start(key)

    async def _load(self, state: State) -> list[str]:
        """The keys of a position's rollouts, once what other tabs have stored is taken in."""
        keys = [key for key in self._known if key.startswith(position_key(state))]
        if not any(key in self._tasks for key in keys):
            with suppress(BarpointError):  # With storage blocked, a rollout can still be made and read.
                for stored in await rollouts_of(await self._host.store.library(), state):
                    if (key := rollout_key(stored)) not in self._known or stored.played > self._known[key].played:
                        self._known[key] = stored
                        keys += [key] * (key not in keys)
        return keys

    async def _status(self, key: str) -> RolloutStatus:
        is_elsewhere = key not in self._tasks and await self._host.device.locks.is_held(f"rollout-{key}")
        rollout = self._known[key]
        progress = rollout.is_full, rollout.played, rollout.trials, rollout.plays, rollout.cube, rollout.certainty
        return RolloutStatus(key, rollout.state.position, *progress, key in self._tasks, is_elsewhere)

    async def _start(self, key: str) -> None:
        rollout, lock = self._known[key], f"rollout-{key}"
        if not (rollout.is_finished or await self._host.device.locks.is_held(lock) or key in self._tasks):
            self._tasks[key] = self._host.spawn(self._host.device.locks.run(lock, lambda: self._play(rollout)))
            self._tasks[key].add_done_callback(lambda _: self._ended(key))
        self._announce()

    async def _play(self, rollout: Rollout) -> None:
        engine, clock = await self._host.device.engine(True), asyncio.get_running_loop().time
        save_at = clock()
        while not rollout.is_finished:
            await rollout.advance(engine)
            if clock() >= save_at:
                save_at = clock() + _SAVE_SECONDS
                self._host.spawn(self._save(rollout))
            await asyncio.sleep(_BREAK_SECONDS)
        await self._save(rollout)
        self._host.toast(t("The rollout is finished."))

    def _ended(self, key: str) -> None:
        del self._tasks[key]
        if not self._known[key].is_finished:
            self._host.spawn(self._save(self._known[key]))
        self._announce()

    async def _save(self, rollout: Rollout) -> None:
        if rollout.played:
            await save_rollout(await self._host.store.library(), rollout)

    def _announce(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()
