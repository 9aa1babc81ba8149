"""The game screen's model, and what its effects report. Hints, the tutor and the clock are downloaded late."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from barpoint.components.game import model as game
from barpoint.components.game.model import Game
from barpoint.errors import BarpointError
from barpoint.msg import Msg
from barpoint.runtime.screen import StoreChanged
from barpoint.screens.play.game.messages import Command, HintButton, TutorButton
from barpoint.session.session import Choice, Session
from barpoint.storage.match_record import MatchRecord
from barpoint.ui.markup import NOTHING, Markup

if TYPE_CHECKING:
    from barpoint.screens.play.game.clock import GameClock
    from barpoint.screens.play.game.hint import Hint
    from barpoint.screens.play.game.tutor import Objection


@dataclass(frozen=True, slots=True)
class Model:
    game: Game
    clock: "GameClock | None" = None
    hint: "Hint | None" = None
    objection: "Objection | None" = None
    """The tutor's, to a choice that has not been made final."""
    problem: BarpointError | None = None
    """Why the computer could not act."""
    performance: Markup = NOTHING
    """How well the player has played, once a game against the computer is over and reviewed."""

    @property
    def session(self) -> Session:
        return self.game.session

    @property
    def is_paused(self) -> bool:
        return self.clock is not None and self.clock.is_paused


class Stored(Msg):
    """The match as the store has it, since it was asked about the match as it `was`."""

    was: MatchRecord
    record: MatchRecord


class ComputerActed(Msg):
    session: Session


class ComputerFailed(Msg):
    error: BarpointError


class Reviewed(Msg):
    performance: Markup


class ClockChanged(Msg):
    clock: "GameClock"


class HintFound(Msg):
    hint: "Hint"


class TutorAnswered(Msg):
    choice: Choice
    objection: "Objection | None"


Report = Stored | StoreChanged | ComputerActed | ComputerFailed | Reviewed | ClockChanged
HintMessage = HintButton | HintFound
TutorMessage = TutorButton | TutorAnswered
Message = game.Message | game.Decision | Command | Report | HintMessage | TutorMessage
