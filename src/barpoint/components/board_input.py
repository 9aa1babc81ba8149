"""Taps, drags and typed moves on the board. Its mode says what they do: play a roll, move freely or edit."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Generic, Never, Protocol, Self, TypeVar

from barpoint.errors import BarpointError
from barpoint.runtime.effects import say
from barpoint.runtime.screen import Next
from barpoint.session.pending_play import Move, PendingPlay
from barpoint.ui.speech import describe_move


class InputMode(Protocol):
    def after(self, move: Move) -> Self:
        """Raises a BarpointError that tells the player why a move is refused."""

    def targets(self, source: int) -> Mapping[int, bool]:
        """Where the checker on a point may land, and whether it hits there."""


Mode = TypeVar("Mode", bound=InputMode)


@dataclass(frozen=True, slots=True)
class BoardInput(Generic[Mode]):
    mode: Mode | None = None
    """None while there is nothing to move."""
    refusal: str = ""
    """Why the last move was refused, for the status line."""

    def reach(self, source: int) -> Mapping[int, bool]:
        """For `BoardView.reach`."""
        return self.mode.targets(source) if self.mode else {}


def update(model: BoardInput[Mode], move: Move) -> Next[BoardInput[Mode], Never]:
    if (before := model.mode) is None:
        return model, []
    try:
        after = before.after(move)
    except BarpointError as error:
        return replace(model, refusal=error.message), [say(error.message)]
    if isinstance(before, PendingPlay) and isinstance(after, PendingPlay):
        return BoardInput(after), [say(describe_move(before, after))]
    return BoardInput(after), []
