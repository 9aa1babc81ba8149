"""What the game screen's effects report, and all the messages that it handles."""

from typing import TYPE_CHECKING

from barpoint.components.game import model as game
from barpoint.errors import BarpointError
from barpoint.msg import Msg
from barpoint.runtime.screen import StoreChanged
from barpoint.screens.play.game.messages import Command, HintButton, TutorButton
from barpoint.session.session import Choice, Session
from barpoint.storage.match_record import MatchRecord
from barpoint.ui.markup import Markup

if TYPE_CHECKING:
    from barpoint.screens.play.game.clock import GameClock
    from barpoint.screens.play.game.hint import Hint
    from barpoint.screens.play.game.tutor import Objection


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
