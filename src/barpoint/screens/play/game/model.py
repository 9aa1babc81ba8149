"""The game screen's model and messages. Hints, the tutor and the clock are downloaded when they are first wanted."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from barpoint.components.game import model as game
from barpoint.components.game.model import Game
from barpoint.errors import BarpointError
from barpoint.msg import Msg
from barpoint.runtime.screen import StoreChanged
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


class Retry(Msg): ...


class Reviewed(Msg):
    performance: Markup


class OpenMenu(Msg): ...


class TakeBack(Msg): ...


class Rematch(Msg): ...


class PlayLevel(Msg):
    """The same match against another level."""

    level: str


class EnterFace(Msg):
    """Of a real die. 0 starts the roll over."""

    face: int


class CorrectRoll(Msg): ...


class SetPaused(Msg):
    is_paused: bool


class ClockChanged(Msg):
    clock: "GameClock"


class AskForHint(Msg): ...


class HintFound(Msg):
    hint: "Hint"


class ShowHintedPlay(Msg):
    index: int


class MakeHintedPlay(Msg): ...


class ShowFigures(Msg):
    are_shown: bool


class CloseHint(Msg): ...


class TutorAnswered(Msg):
    choice: Choice
    objection: "Objection | None"


class ThinkAgain(Msg): ...


class SeeWhy(Msg): ...


class GoOn(Msg): ...


HintMessage = AskForHint | HintFound | ShowHintedPlay | MakeHintedPlay | ShowFigures | CloseHint
TutorMessage = TutorAnswered | ThinkAgain | SeeWhy | GoOn
Report = Stored | StoreChanged | ComputerActed | ComputerFailed | Reviewed | ClockChanged
"""What effects and other tabs tell the screen."""
Command = Retry | OpenMenu | TakeBack | Rematch | PlayLevel | EnterFace | CorrectRoll | SetPaused
Message = game.Message | game.Decision | Command | Report | HintMessage | TutorMessage
