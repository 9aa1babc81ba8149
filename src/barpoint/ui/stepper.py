"""The buttons that step through a match."""

from barpoint.msg import Msg
from barpoint.rules.state import State
from barpoint.text import joined, t
from barpoint.ui.icons import tool
from barpoint.ui.markup import Markup, h


class Step(Msg):
    by: int


class StepGame(Msg):
    """Back to the start of this game or the one before, or on to the next game or the very end."""

    by: int


def stepper(at: int, count: int) -> Markup:
    return h(
        "div.row.stepper",
        tool("first", t("Previous game"), StepGame(-1), disabled=at == 0, aria_keyshortcuts="PageUp"),
        step_buttons(at, count),
        tool("last", t("Next game"), StepGame(1), disabled=at == count - 1, aria_keyshortcuts="PageDown"),
    )


def step_buttons(at: int, count: int) -> tuple[Markup, Markup]:
    return (
        tool("back", t("Previous move"), Step(-1), disabled=at == 0, aria_keyshortcuts="ArrowLeft"),
        tool("next", t("Next move"), Step(1), disabled=at == count - 1, aria_keyshortcuts="ArrowRight"),
    )


def game_label(state: State, last: State) -> str:
    """Empty where there is just one game."""
    which = t("Game {number} of {games}", number=state.game + 1, games=last.game + 1)
    return joined(" · ", which, state.crawford and t("Crawford")) if last.game else ""
