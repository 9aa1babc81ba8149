"""What the game screen's own controls send, and what its effects report."""

from typing import TYPE_CHECKING

from barpoint.components.game import model as game
from barpoint.errors import BarpointError
from barpoint.msg import Msg
from barpoint.runtime.screen import StoreChanged
from barpoint.session.session import Choice, Session
from barpoint.storage.match_record import MatchRecord
from barpoint.ui.markup import Markup

if TYPE_CHECKING:
    from barpoint.screens.play.game.clock import GameClock
    from barpoint.screens.play.game.hint import Hint
    from barpoint.screens.play.game.tutor import Objection


class Retry(Msg): ...


class OpenMenu(Msg): ...


class TakeBack(Msg): ...


class Rematch(Msg):
    level: str = ""
    """The next opponent's, if it is another."""


class EnterFace(Msg):
    """Of a real die. 0 starts the roll over."""

    face: int


class CorrectRoll(Msg): ...


class SetPaused(Msg):
    is_paused: bool


class AskForHint(Msg): ...


class ShowHintedPlay(Msg):
    index: int


class MakeHintedPlay(Msg): ...


class ShowFigures(Msg):
    are_shown: bool


class CloseHint(Msg): ...


class ThinkAgain(Msg): ...


class SeeWhy(Msg): ...


class GoOn(Msg): ...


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


Command = Retry | OpenMenu | TakeBack | Rematch | EnterFace | CorrectRoll | SetPaused
HintMessage = AskForHint | HintFound | ShowHintedPlay | MakeHintedPlay | ShowFigures | CloseHint
TutorMessage = TutorAnswered | ThinkAgain | SeeWhy | GoOn
Report = Stored | StoreChanged | ComputerActed | ComputerFailed | Reviewed | ClockChanged
Message = game.Message | game.Decision | Command | HintMessage | TutorMessage | Report
