"""What every screen and dialog is."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any

from barpoint.browser.shell import Shell
from barpoint.browser.showing import Showing
from barpoint.ui.views import Page


class Screen(Showing):
    """State, a `view` of it, and handlers that the page's markup names.

    `data-do="x"` on a button calls `do_x(argument)`, `data-submit="x"` on a form calls `submit_x(fields)`, and
    `data-change="x"` on a field or a form calls `change_x(name, value)`. A handler may be async. The screen is drawn
    again after each, and a BarpointError from one is shown to the player.
    """

    def __init__(self, shell: Shell) -> None:
        self.shell = shell
        self._tasks: set[asyncio.Task[None]] = set()

    def close(self) -> None:
        for task in self._tasks:
            task.cancel()

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """Run something in the background until it ends or the screen closes."""
        task = self.shell.spawn(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task


class PlainDialog(Screen):
    """It has no state of its own, and its buttons are answered by the screen beneath."""

    def __init__(self, shell: Shell, draw: Callable[[], Page]) -> None:
        super().__init__(shell)
        self._draw = draw

    def view(self) -> Page:
        return self._draw()
