"""An invitation's terms in words. Nothing that it sets is left out."""

from barpoint.friend.terms import CubeMode, Terms
from barpoint.rules.state import Phase, State
from barpoint.session.pending_play import pending_play_for
from barpoint.text import joined, sentences, t
from barpoint.ui.clock_face import clock_name
from barpoint.ui.geometry import WIDE
from barpoint.ui.marks import picture
from barpoint.ui.markup import Markup, h
from barpoint.ui.scene import scene_of
from barpoint.ui.seating import Seating
from barpoint.ui.speech import dice_text
from barpoint.ui.strips import crawford_word

CUBE_NAMES = {CubeMode.NONE: t("No cube"), CubeMode.QUICK: t("Quick"), CubeMode.STRICT: t("Strict")}
_CUBES = {CubeMode.NONE: t("No cube"), CubeMode.QUICK: t("Quick cube"), CubeMode.STRICT: t("Strict cube")}
_QUICK = t("On trust: a cheat could peek at their roll before doubling.")
_STRICT = {
    True: t("Nobody can peek. When you could double, your dice wait until your friend’s page is open."),
    False: t("Nobody can peek, but a turn on which you could double takes two more links."),
}


def terms_name(terms: Terms) -> str:
    if terms.length == 1:
        return t("Single game")
    length = t("Match to {length}", length=terms.length) if terms.length else t("Money game")
    return joined(" · ", length, _CUBES[terms.cube])


def cube_note(cube: CubeMode, is_live: bool) -> str:
    if cube is CubeMode.NONE:
        return t("Neither of you can choose or foresee the dice.")
    return _QUICK if cube is CubeMode.QUICK else _STRICT[is_live]


def terms_list(terms: Terms, seating: Seating, is_live: bool) -> Markup:
    clock = terms.bank > 0 and sentences(
        clock_name(terms.delay, terms.bank), t("Each page keeps its own player’s time, so it rests on trust.")
    )
    cube = terms.length != 1 and terms.cube is not CubeMode.NONE and cube_note(terms.cube, is_live)
    start = start_facts(terms.opening().state, seating) if terms.start else ()
    return h(
        "ul.terms",
        h("li", h("b", terms_name(terms)), cube and (" ", h("small", cube))),
        (h("li", fact) for fact in (*start, clock) if fact),
    )


def start_facts(state: State, seating: Seating) -> tuple[str | bool, ...]:
    me, cube, settings = seating.bottom, state.cube, state.settings
    score = t(
        "The score starts at {mine} for you and {theirs} for {name}.",
        mine=str(state.scores[me]),
        theirs=str(state.scores[1 - me]),
        name=seating.names[1 - me],
    )
    held = t("Cube on {cube}, held by you."), t("Cube on {cube}, held by {name}.")
    value = str(cube.value)
    return (
        sentences(t("It starts from the position shown."), _first_action(state, seating)),
        (settings.length > 1 or any(state.scores)) and joined(" ", score, crawford_word(state)),
        cube.owner is not None and seating.about(cube.owner, *held, cube=value),
        cube.owner is None and cube.value > 1 and t("Cube on {cube}, in the middle.", cube=value),
        settings.jacoby and t("Jacoby rule"),
        1 < settings.cube_limit < 1024 and t("The cube stops at {cube}.", cube=str(settings.cube_limit)),
    )


def board_picture(state: State, bottom: int) -> Markup:
    return picture(WIDE, scene_of(state, bottom, pending_play_for(state)), t("Board"))


def _first_action(state: State, seating: Seating) -> str:
    if state.phase is Phase.DOUBLED:
        doubled = t("You doubled to {cube}."), t("{name} doubled to {cube}.")
        return seating.about(1 - state.actor, *doubled, cube=str(2 * state.cube.value))
    if state.dice:
        return seating.about(state.turn, t("Play {dice}."), t("{name} to play {dice}."), dice=dice_text(state.dice))
    return seating.about(state.turn, t("Your roll."), t("{name} to roll.")) if state.phase is Phase.ROLL else ""
