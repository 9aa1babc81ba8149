"""What the game screen's own controls send."""

from barpoint.msg import Msg
from barpoint.session.session import EnterFace


class Retry(Msg): ...


class OpenMenu(Msg): ...


class TakeBack(Msg): ...


class Rematch(Msg):
    level: str = ""
    """The next opponent's, if it is another."""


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


Command = Retry | OpenMenu | TakeBack | Rematch | EnterFace | CorrectRoll | SetPaused
AdviceButton = AskForHint | ShowHintedPlay | MakeHintedPlay | ShowFigures | CloseHint | ThinkAgain | SeeWhy | GoOn
