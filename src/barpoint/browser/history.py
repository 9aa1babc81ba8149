"""The address and the browser's history, so that Back closes a dialog or returns to where the player came from.

A dialog gets a second entry for its screen. Closing the dialog leaves that entry in place, because going back by script
takes time and would undo a navigation made meanwhile. The next dialog or screen takes it over, or Back steps past it.
"""

import asyncio
import json
import time
from collections import deque
from enum import Enum, auto
from typing import NamedTuple

from pyscript import window

# Safari refuses more than 100 changes of address in 30 seconds.
_MOST_CHANGES, _PERIOD_SECONDS = 60, 30.0


class _Entry(NamedTuple):
    depth: int = 0
    """How many of our screens lie behind it."""
    came_from: str = ""
    is_second: bool = False


class Travel(Enum):
    ELSEWHERE = auto()
    OUT_OF_A_DIALOG = auto()
    NOWHERE = auto()


class PageHistory:
    def __init__(self) -> None:
        self.is_fresh_arrival = not window.history.state
        self._entry, self.route = _present() or _Entry(), _route()
        self._left_at: dict[int, str] = {}
        """By depth, the last address of a screen whose second entry was taken over, and whose first is out of date."""
        self._changes: deque[float] = deque(maxlen=_MOST_CHANGES)
        self._put_off: asyncio.TimerHandle | None = None

    @property
    def depth(self) -> int:
        return self._entry.depth

    @property
    def came_from(self) -> str | None:
        """The route of the screen before this one, if that was ours."""
        return self._entry.came_from if self.depth else None

    def push(self, route: str) -> None:
        takes_over = self._entry.is_second
        self._left_at = {depth: left for depth, left in self._left_at.items() if depth < self.depth}
        if takes_over:
            self._left_at[self.depth] = self.route
        self._entry, self.route = _Entry(self.depth + 1, self.route), route
        self._write(push=not takes_over)

    def replace(self, route: str) -> None:
        """Change what a reload opens."""
        self.route = route
        if len(self._changes) < _MOST_CHANGES or time.monotonic() - self._changes[0] > _PERIOD_SECONDS:
            self._write()
        elif self._put_off is None:
            self._put_off = asyncio.get_event_loop().call_later(1, self._write)

    def note_dialog(self) -> None:
        if not self._entry.is_second:
            self._entry = self._entry._replace(is_second=True)
            self._write(push=True)

    def back(self) -> None:
        window.history.go(-1 - self._entry.is_second)

    def travelled(self, has_dialog: bool) -> Travel:
        """Take in that the player has pressed Back or Forward, or changed the address."""
        left, arrived = self._entry, _present()
        self._entry = arrived or _Entry(left.depth + 1, self.route)
        if arrived is None or arrived.depth != left.depth or arrived.is_second == left.is_second:
            self.replace(self._left_at.pop(arrived.depth, _route()) if arrived else _route())
            return Travel.ELSEWHERE
        self._write()  # The screen may have changed its address since this entry was written.
        if left.is_second and not has_dialog:
            window.history.back()
        return Travel.OUT_OF_A_DIALOG if left.is_second else Travel.NOWHERE

    def _write(self, push: bool = False) -> None:
        if self._put_off:
            self._put_off.cancel()
        self._put_off = None
        self._changes.append(time.monotonic())
        address = f"#{self.route}" if self.route else window.location.pathname + window.location.search
        change = window.history.pushState if push else window.history.replaceState
        change(json.dumps(self._entry), "", address)


def _route() -> str:
    return str(window.location.hash).removeprefix("#")


def _present() -> _Entry | None:
    """None for an entry that is new, or that an earlier release wrote."""
    state = window.history.state
    return _Entry(*json.loads(state)) if isinstance(state, str) and state.startswith("[") else None
