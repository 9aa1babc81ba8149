"""The buttons that act on a game. Each has a spot and a key of its own, so a habit cannot give a game away."""

from functools import cache

from barpoint.msg import name_of
from barpoint.rules.state import Phase, State
from barpoint.session.pending_play import PendingPlay, Undo
from barpoint.text import t
from barpoint.ui.actions import Beaver, Done, Double, Pass, Roll, Take
from barpoint.ui.markup import Markup, button, join

KEYS = {"roll": "r", "undo": "u", "done": "d", "double": "x", "take": "t", "pass": "p", "beaver": "v"}
LABELS = {
    "roll": t("Roll", context="button"),
    "undo": t("Undo"),
    "done": t("Done"),
    "double": t("Double", context="button"),
    "take": t("Take", context="button"),
    "pass": t("Pass", context="button"),
    "beaver": t("Beaver", context="button"),
}
_MESSAGES = {name_of(type(each)): each for each in (Roll(), Undo(), Done(), Double(), Take(), Pass(), Beaver())}
_PRIMARY = ("roll", "done")


@cache
def action(name: str, enabled: bool = True) -> Markup:
    """A key works exactly when its button is there and enabled."""
    kind = f"spot-{name}{' primary' * (name in _PRIMARY)}"
    return button(LABELS[name], _MESSAGES[name], kind=kind, disabled=not enabled, aria_keyshortcuts=KEYS[name])


def turn_buttons(state: State, pending: PendingPlay | None) -> Markup:
    """What the player who must act can press now."""
    if pending:
        return join(action("undo", bool(pending.turn.steps)), action("done", pending.turn.is_complete))
    if state.resignation or state.phase is Phase.OVER:
        return join()
    if state.phase is Phase.DOUBLED:
        return join(action("take"), state.can_beaver and state.offers == 1 and action("beaver"), action("pass"))
    return join(state.can_double and action("double"), action("done" if state.position.is_closed_out else "roll"))
