"""What the game screen's own controls send."""

from barpoint.msg import Msg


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


Command = Retry | OpenMenu | TakeBack | Rematch | EnterFace | CorrectRoll | SetPaused
HintButton = AskForHint | ShowHintedPlay | MakeHintedPlay | ShowFigures | CloseHint
TutorButton = ThinkAgain | SeeWhy | GoOn
