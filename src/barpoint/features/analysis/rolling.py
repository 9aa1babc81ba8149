"""Rollouts under way. They go on in the background whatever the screen, and are stored as they go."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from typing import ClassVar

from barpoint.browser.engine_worker import worker_engine
from barpoint.browser.screen import Screen
from barpoint.engine.plans import MOST_TRIALS
from barpoint.engine.rollout import Rollout
from barpoint.errors import BarpointError
from barpoint.features.analysis.rollout_view import Bench, sureness
from barpoint.rules.position import Position
from barpoint.rules.state import State
from barpoint.storage import rollouts
from barpoint.storage.pacing import Throttle
from barpoint.text import sentences, t


class Rolling:
    """The rollouts of the position that one screen shows."""

    _running: ClassVar[dict[str, tuple[Rollout, asyncio.Task[None]]]] = {}
    _watcher: ClassVar["Rolling | None"] = None

    def __init__(self, screen: Screen, state: State) -> None:
        self._screen, self._shell, self._state = screen, screen.shell, state
        self._known: dict[str, Rollout] = {}
        self._name = ""
        self._beginning: asyncio.Task[None] | None = None
        self.is_loaded = False
        self.chosen: set[Position] | None = None
        """The plays to roll out, once the reader has changed the usual choice."""
        self.is_full = False
        Rolling._watcher = self

    @property
    def bench(self) -> Bench:
        is_beginning = self._beginning is not None and not self._beginning.done()
        return Bench(self._known, self._name, is_beginning or self._name in self._running, self.chosen, self.is_full)

    async def load(self) -> None:
        stored: list[Rollout] = []
        with suppress(BarpointError):  # With storage blocked, a rollout can still be made and read.
            stored = await rollouts.rollouts_of(await self._shell.store.library(), self._state)
        start = rollouts.position_key(self._state)
        running = {name: rollout for name, (rollout, _) in self._running.items() if name.startswith(start)}
        self._known = {rollouts.rollout_key(each): each for each in stored} | self._known | running
        self._name, self.is_loaded = self._name or next(iter(running or self._known), ""), True

    def show(self, name: str) -> None:
        """With no name, the choices for a new one."""
        self._name = name

    def begin(self, plays: Iterable[Position]) -> None:
        if not self.bench.is_running:
            self._beginning = self._shell.spawn(self._begin(list(plays)))

    def toggle(self) -> None:
        """Stop, continue or, once it is finished, play as many trials again."""
        if self._beginning and not self._beginning.done():
            self._beginning.cancel()
        elif self._name in self._running:
            self._running[self._name][1].cancel()
        elif rollout := self._known.get(self._name):
            if rollout.is_finished:
                rollout.extend(min(2 * rollout.played, MOST_TRIALS))
            self._start(self._name, rollout)

    async def _begin(self, plays: list[Position]) -> None:
        fresh = await Rollout.begin(worker_engine(), self._state, plays, full=self.is_full)
        await self.load()
        self._name = name = rollouts.rollout_key(fresh)
        rollout = self._known.setdefault(name, fresh)
        if name not in self._running and not rollout.is_finished:
            self._start(name, rollout)

    def _start(self, name: str, rollout: Rollout) -> None:
        task = self._shell.spawn(self._run(name, rollout), redraw=False)
        self._running[name] = rollout, task
        task.add_done_callback(lambda _: self._ended(name, rollout))

    async def _run(self, name: str, rollout: Rollout) -> None:
        drawing, keeping = Throttle(0.3), Throttle(3)
        while not rollout.is_finished:
            await rollout.advance(worker_engine(background=True))
            drawing.when_due(lambda: self._draw(name))
            keeping.when_due(lambda: self._shell.spawn(self._keep(rollout), redraw=False))
        words = sentences(t("The rollout is finished."), sureness(rollout))
        (self._shell.say if self._is_watched(name) else self._shell.toast)(words)

    def _ended(self, name: str, rollout: Rollout) -> None:
        del self._running[name]
        self._shell.spawn(self._keep(rollout), redraw=False)
        self._draw(name)

    async def _keep(self, rollout: Rollout) -> None:
        if rollout.played:
            await rollouts.save_rollout(await self._shell.store.library(), rollout)

    def _is_watched(self, name: str) -> bool:
        watcher = Rolling._watcher
        return watcher is not None and watcher._screen is self._shell.screen and watcher._name == name

    def _draw(self, name: str) -> None:
        if self._is_watched(name):
            self._shell.render()
