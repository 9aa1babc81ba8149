"""What the shell asks of every screen and dialog. `Screen` is the class to build on."""

import asyncio
from collections.abc import Coroutine
from typing import Any

from barpoint.rules.match import Match
from barpoint.session.pending_play import Move
from barpoint.storage.changes import Changes
from barpoint.ui.views import BoardView, Home, Page


class Showing:
    """By itself, it is what the shell holds between one screen and the next."""

    takes_moves = False
    """Whether the arrow keys, Enter and typed moves go to the board."""
    allows_help = True
    """Whether the menu may lead from this position to the editor, with its hints."""
    successor: "Showing | None" = None
    """An opened screen to show instead, where only `open` can tell which one an address needs."""

    async def open(self, argument: str) -> None:
        """Load what the route names. A BarpointError from here is shown in place of the screen."""

    def view(self) -> BoardView | Page | Home | None:
        return None

    def close(self) -> None:
        """It will not be shown again."""

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        raise NotImplementedError

    def follow(self, changes: Changes) -> None:
        """This tab or another has stored something. Settings count."""

    def shared_match(self) -> Match | None:
        """The match that Share offers a link to."""
        return None

    def key(self, key: str, is_on_a_control: bool) -> bool:
        """Returns whether the screen has taken a key, which then is no shortcut. Letters come in lower case."""
        return False

    def move(self, move: Move) -> None:
        """Input on the board, in the numbering of the side on turn."""

    def reach(self, source: int) -> dict[int, bool]:
        """Where a dragged checker may land, and whether it hits there."""
        return {}

    def swipe(self, forward: bool) -> bool:
        """Returns whether the screen has a use for swipes."""
        return False
