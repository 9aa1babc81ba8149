"""A screen while it is open: its present model, and the effects that it is waiting for."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Iterable
from typing import Any, NamedTuple, Protocol

from barpoint.errors import BarpointError
from barpoint.msg import Msg
from barpoint.runtime.screen import Effect, Next, Shared, Start
from barpoint.runtime.services import Services
from barpoint.ui.views import View


class Host(Services, Protocol):
    @property
    def shared(self) -> Shared: ...

    def explained(self, error: Exception) -> BarpointError: ...


class _Prepared(NamedTuple):
    before: object
    given: tuple[Msg, Shared]
    after: Next[Any, Any]
    view: View


class RunningScreen:
    def __init__(self, host: Host, start: Start) -> None:
        self._host, self.screen, self._first_effects = host, start.screen, start.effects
        self.model, self.messages = start.model, start.screen.messages
        self._handled = frozenset(self.messages.values())
        self._inbox: deque[Msg] = deque()
        self._is_updating = self._is_closed = False
        self._tasks: set[asyncio.Task[None]] = set()
        self._named: dict[str, asyncio.Task[None]] = {}
        self._drawn: tuple[object, Shared, View] | None = None
        self._prepared: _Prepared | None = None
        self.prepared_view: View | None = None
        """What the last input led to, if that was worked out ahead. What its effects reported is not in it."""

    def begin(self) -> None:
        self._process(self._first_effects)

    def handles(self, kind: type[Msg]) -> bool:
        return kind in self._handled

    def send(self, message: Msg) -> None:
        """Messages are taken in order, each after the effects of the last have been started."""
        if not self._is_updating:
            self.prepared_view = None
        if not self._is_closed:
            self._inbox.append(message)
            self._process()

    def prepare(self, message: Msg) -> View | None:
        """Work out what a message would lead to, while the finger that may send it is still down. Nothing happens."""
        shared = self._host.shared
        try:
            after = self.screen.update(self.model, message, shared)
            self._prepared = _Prepared(self.model, (message, shared), after, self.screen.view(after[0], shared))
        except Exception:  # It is reported if the message is sent.
            return None
        return self._prepared.view

    def view(self) -> View:
        shared = self._host.shared
        if not (self._drawn and self._drawn[0] is self.model and self._drawn[1] == shared):
            self._drawn = self.model, shared, self.screen.view(self.model, shared)
        return self._drawn[2]

    def close(self) -> None:
        self._is_closed = True
        self._inbox.clear()
        for task in self._tasks:
            task.cancel()

    def _process(self, effects: Iterable[Effect[Any]] = ()) -> None:
        if self._is_updating:
            return
        self._is_updating = True
        try:
            for effect in effects:
                self._start(effect)
            while self._inbox:
                try:
                    self.model, effects = self._update(self._inbox.popleft(), self._host.shared)
                except Exception as error:  # The model is frozen, so a failed update leaves it as it was.
                    self._host.warn(error)
                else:
                    for effect in effects:
                        self._start(effect)
        finally:
            self._is_updating = False

    def _update(self, message: Msg, shared: Shared) -> Next[Any, Any]:
        prepared, self._prepared = self._prepared, None
        if prepared and prepared.before is self.model and prepared.given == (message, shared):
            self.prepared_view = prepared.view
            return prepared.after
        return self.screen.update(self.model, message, shared)

    def _start(self, effect: Effect[Any]) -> None:
        if earlier := self._named.pop(effect.name, None):
            earlier.cancel()
        try:
            outcome = effect.work(self._host)
        except Exception as error:
            self._fail(effect, error)
            return
        if isinstance(outcome, Msg):
            self.send(outcome)
        elif outcome is not None:
            task = self._host.spawn(self._await(effect, outcome))
            if effect.name:
                self._named[effect.name] = task
            if not effect.outlives_screen:
                self._tasks.add(task)
                task.add_done_callback(self._tasks.discard)
                if self._is_closed:
                    task.cancel()
            if asyncio.iscoroutine(outcome):  # If it is cancelled before it starts, nothing else closes it.
                task.add_done_callback(lambda _: outcome.close())

    async def _await(self, effect: Effect[Any], outcome: AsyncIterator[Msg] | Awaitable[Msg | None]) -> None:
        try:
            if isinstance(outcome, AsyncIterator):
                async for message in outcome:
                    self._deliver(message)
            elif (answer := await outcome) is not None:
                self._deliver(answer)
        except Exception as error:
            self._fail(effect, error)
            self._host.render()

    def _deliver(self, message: Msg) -> None:
        self.send(message)
        self._host.render()

    def _fail(self, effect: Effect[Any], error: Exception) -> None:
        if effect.failed and not self._is_closed:
            self.send(effect.failed(self._host.explained(error)))
        else:
            self._host.warn(error)
