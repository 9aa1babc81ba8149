"""What every screen and dialog is."""

import asyncio
from collections.abc import Coroutine
from typing import TYPE_CHECKING, Any

from barpoint.app.hand import Move
from barpoint.rules.match import Match
from barpoint.view.stage import Home, Page, Stage

if TYPE_CHECKING:
    from barpoint.browser.shell import Shell


class Screen:
    """State, a `view` of it, and handlers that the page's markup names.

    `data-do="x"` on a button calls `do_x(argument)`, `data-submit="x"` on a form calls `submit_x(fields)`, and
    `data-change="x"` on a field or a form calls `change_x(name, value)`. A handler may be async. The screen is drawn
    again after each, and a BarpointError from one is shown to the player.
    """

    takes_moves = False
    """Whether the arrow keys, Enter and typed moves go to the board."""
    allows_help = True
    """Whether the menu may lead from this position to the editor, with its hints."""

    def __init__(self, shell: "Shell") -> None:
        self.shell = shell
        self._tasks: set[asyncio.Task[None]] = set()

    async def open(self, argument: str) -> None:
        """Load what the route names. A BarpointError from here is shown in place of the screen."""

    def view(self) -> Stage | Page | Home:
        raise NotImplementedError

    def close(self) -> None:
        for task in self._tasks:
            task.cancel()

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """Run something in the background until it ends or the screen closes."""
        task = self.shell.spawn(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    def wake(self) -> None:
        """The tab has come back to the front, so another may have changed what is stored."""

    def shared_match(self) -> Match | None:
        """The match that Share offers a link to."""
        return None

    def move(self, move: Move) -> None:
        """Input on the board, in the numbering of the side on turn."""

    def reach(self, source: int) -> dict[int, bool]:
        """Where a dragged checker may land, and whether it hits there."""
        return {}

    def swipe(self, forward: bool) -> bool:
        """Returns whether the screen has a use for swipes."""
        return False
