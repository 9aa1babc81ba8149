"""The buttons that act on a game. Each has a spot and a key of its own, so a habit cannot give a game away."""

from functools import cache

from barpoint.rules.state import Phase, State
from barpoint.session.pending_play import PendingPlay
from barpoint.text import t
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
_PRIMARY = ("roll", "done")


@cache
def action(name: str, enabled: bool = True) -> Markup:
    """Calls the screen's `do_<name>`. A key works exactly when its button is there and enabled."""
    kind = f"spot-{name}{' primary' * (name in _PRIMARY)}"
    return button(LABELS[name], name, kind=kind, disabled=not enabled, aria_keyshortcuts=KEYS[name])


def hand_buttons(hand: PendingPlay) -> Markup:
    return join(action("undo", bool(hand.turn.steps)), action("done", hand.turn.is_complete))


def turn_buttons(state: State, hand: PendingPlay | None) -> Markup:
    """What the player who must act can press now."""
    if hand:
        return hand_buttons(hand)
    if state.resignation or state.phase is Phase.OVER:
        return join()
    if state.phase is Phase.DOUBLED:
        return join(action("take"), action("pass"), state.can_beaver and state.offers == 1 and action("beaver"))
    return join(state.can_double and action("double"), action("done" if state.position.is_closed_out else "roll"))
