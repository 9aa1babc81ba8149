"""Messages that shared controls send."""

from barpoint.msg import Msg


class Roll(Msg):
    """In a question about the cube, this is the answer "no double"."""


class Done(Msg): ...


class Double(Msg): ...


class AskToDouble(Msg):
    """The cube was tapped, perhaps by accident."""


class Take(Msg): ...


class Pass(Msg): ...


class Beaver(Msg): ...


class Swipe(Msg):
    """Across the board."""

    forward: bool


TurnButton = Roll | Done | Double | AskToDouble | Take | Pass | Beaver


class CloseDialog(Msg): ...


class UseRemedy(Msg):
    name: str


class DismissToast(Msg): ...


class ToastAction(Msg): ...


class ReadPosition(Msg): ...


AppMessage = CloseDialog | UseRemedy | DismissToast | ToastAction | ReadPosition
"""The app answers these on any screen."""
