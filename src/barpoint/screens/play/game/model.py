"""The game screen's model. Hints, the tutor and the clock are downloaded late."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from barpoint.components.game.model import GameBoard
from barpoint.errors import BarpointError
from barpoint.session.session import Session
from barpoint.ui.markup import Markup

if TYPE_CHECKING:
    from barpoint.screens.play.game.clock import GameClock
    from barpoint.screens.play.game.hint import Hint
    from barpoint.screens.play.game.tutor import Objection


@dataclass(frozen=True, slots=True)
class Model:
    board: GameBoard
    clock: "GameClock | None" = None
    hint: "Hint | None" = None
    objection: "Objection | None" = None
    """The tutor's, to a choice that has not been made final."""
    problem: BarpointError | None = None
    """Why the computer could not act."""
    performance: Markup | None = None
    """How well the player has played, once a game against the computer is over and reviewed."""

    @property
    def session(self) -> Session:
        return self.board.session

    @property
    def is_paused(self) -> bool:
        return self.clock is not None and self.clock.is_paused
