"""A board that puts one question: a play to make, or a cube action."""

from dataclasses import replace

from barpoint.rules.state import State
from barpoint.session.pending_play import PendingPlay
from barpoint.text import joined, sentences, t
from barpoint.ui.scene import Scene, scene_of
from barpoint.ui.speech import RULES_NAMES, dice_text


def question_scene(state: State, bottom: int, play: PendingPlay | None = None) -> Scene:
    """Numbered for the player who must decide, who after a double is not the one on turn."""
    return replace(scene_of(state, bottom, play), near_on_turn=state.actor == bottom)


def task(state: State) -> str:
    if state.dice:
        return t("Find the best play for {dice}", dice=dice_text(state.dice))
    return t("Take or pass?") if state.offers else t("Double or not?")


def stakes(state: State, has_strips: bool = False) -> str:
    """The rules, score and cube, which the right answer depends on, for the player who must decide.

    A board with strips shows the score and the cube itself.
    """
    settings, me = state.settings, state.actor
    if (length := settings.length) == 1:
        return t("A single game: only winning counts.")
    if not length:
        played = t("Money play, with the Jacoby rule.") if settings.jacoby else t("Money play.")
    elif has_strips:
        played = t("Match to {length}.", length=length)
    else:
        needs = t("Match to {length}: you are {yours}-away, your opponent {theirs}-away.")
        played = needs.fill(length=length, yours=length - state.scores[me], theirs=length - state.scores[1 - me])
    return joined(" · ", RULES_NAMES.get(settings.rules), sentences(played, _cube(state, has_strips)))


def _cube(state: State, is_shown: bool) -> str:
    cube = state.cube
    if not state.settings.has_cube:
        return t("No cube.")
    if state.crawford:
        return t("It is the Crawford game.")
    if state.offers == 1:
        return t("Your opponent doubles to {cube}.", cube=str(2 * cube.value))
    if is_shown:
        return ""
    if cube.owner is None:
        return t("Centred cube.") if cube.value == 1 else t("Centred cube, at {cube}.", cube=str(cube.value))
    mine, theirs = t("You own the cube, at {cube}."), t("Your opponent owns the cube, at {cube}.")
    return (mine if cube.owner == state.actor else theirs).fill(cube=str(cube.value))
