"""A board that puts one question: a play to make, or a cube action."""

from dataclasses import replace

from barpoint.rules.state import State
from barpoint.session.pending_play import PendingPlay
from barpoint.text import sentences, t
from barpoint.ui.dock import action, turn_buttons
from barpoint.ui.markup import Markup, button, join
from barpoint.ui.scene import Scene, scene_of
from barpoint.ui.speech import dice_text


def question_scene(state: State, bottom: int, hand: PendingPlay | None = None) -> Scene:
    """Numbered for the player who must decide, who after a double is not the one on turn."""
    return replace(scene_of(state, bottom, hand), near_on_turn=state.actor == bottom)


def answer_buttons(state: State, hand: PendingPlay | None) -> Markup:
    """Always in the same spots, whichever answer is right."""
    if hand or state.offers:
        return turn_buttons(state, hand)
    return join(action("double"), button(t("No double"), "roll", kind="spot-roll", aria_keyshortcuts="r"))


def task(state: State) -> str:
    if state.dice:
        return t("Find the best play for {dice}", dice=dice_text(state.dice))
    return t("Take or pass?") if state.offers else t("Double or not?")


def stakes(state: State) -> str:
    """The score and cube, which the right answer depends on, for the player who must decide."""
    length, me, cube = state.settings.length, state.actor, state.cube
    if length == 1:
        return t("A single game: only winning counts.")
    if length:
        needs = t("Match to {length}: you need {yours}, and your opponent {theirs}.")
        played = needs.fill(length=length, yours=length - state.scores[me], theirs=length - state.scores[1 - me])
    else:
        played = t("Money play, with the Jacoby rule.") if state.settings.jacoby else t("Money play.")
    if state.crawford:
        return sentences(played, t("It is the Crawford game."))
    holders = {
        None: t("Cube on {cube}, in the middle."),
        me: t("Cube on {cube}, held by you."),
        1 - me: t("Cube on {cube}, held by your opponent."),
    }
    return sentences(played, holders[cube.owner].fill(cube=str(cube.value)))
