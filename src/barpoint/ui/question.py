"""A board that puts one question: a play to make, or a cube action."""

from dataclasses import replace

from barpoint.rules.state import State
from barpoint.session.pending_play import PendingPlay
from barpoint.text import joined, sentences, t
from barpoint.ui.actions import Roll
from barpoint.ui.dock import action, turn_buttons
from barpoint.ui.markup import Markup, button, join
from barpoint.ui.scene import Scene, scene_of
from barpoint.ui.speech import RULES_NAMES, dice_text


def question_scene(state: State, bottom: int, play: PendingPlay | None = None) -> Scene:
    """Numbered for the player who must decide, who after a double is not the one on turn."""
    return replace(scene_of(state, bottom, play), near_on_turn=state.actor == bottom)


def answer_buttons(state: State, play: PendingPlay | None) -> Markup:
    """Always in the same spots, whichever answer is right."""
    if play or state.offers:
        return turn_buttons(state, play)
    return join(action("double"), button(t("No double"), Roll(), kind="spot-roll", aria_keyshortcuts="r"))


def task(state: State) -> str:
    if state.dice:
        return t("Find the best play for {dice}", dice=dice_text(state.dice))
    return t("Take or pass?") if state.offers else t("Double or not?")


def stakes(state: State) -> str:
    """The rules, score and cube, which the right answer depends on, for the player who must decide."""
    settings, me, cube = state.settings, state.actor, state.cube
    if (length := settings.length) == 1:
        return t("A single game: only winning counts.")
    if length:
        needs = t("Match to {length}: you are {yours}-away, your opponent {theirs}-away.")
        played = needs.fill(length=length, yours=length - state.scores[me], theirs=length - state.scores[1 - me])
    else:
        played = t("Money play, with the Jacoby rule.") if settings.jacoby else t("Money play.")
    if not settings.has_cube:
        owned = t("No cube.")
    elif state.crawford:
        owned = t("It is the Crawford game.")
    elif cube.owner is None:
        owned = t("Centred cube.") if cube.value == 1 else t("Centred cube, at {cube}.")
    else:
        owned = t("You own the cube, at {cube}.") if cube.owner == me else t("Your opponent owns the cube, at {cube}.")
    return joined(" · ", RULES_NAMES.get(settings.rules), sentences(played, owned.fill(cube=str(cube.value))))
