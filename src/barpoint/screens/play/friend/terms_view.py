"""An invitation's terms in words. Nothing that it sets is left out."""

from barpoint.components.match_form import DIFFERENCES
from barpoint.friend.terms import MAX_NAME_CHARS, CubeMode, Terms
from barpoint.rules.state import Phase, State
from barpoint.session.pending_play import pending_play_for
from barpoint.text import joined, sentences, t
from barpoint.ui.clock_face import clock_name
from barpoint.ui.forms import field
from barpoint.ui.geometry import WIDE
from barpoint.ui.marks import picture
from barpoint.ui.markup import Markup, h
from barpoint.ui.scene import scene_of
from barpoint.ui.speech import RULES_NAMES, dice_text
from barpoint.ui.strips import crawford_word

CLOCK_RUNS_ON = t("Once you have seen your turn, your time runs on even if you leave the page.")
QUICK_CUBE = t("A cheat could peek at their roll before doubling.")
_CUBES = {CubeMode.NONE: t("No cube"), CubeMode.QUICK: t("Quick cube"), CubeMode.STRICT: t("Doubling cube")}
_STRICT_CUBE = {
    True: t("When you could double, your dice wait until your friend’s page is open, so nobody can peek."),
    False: t("So that nobody can peek, a turn on which you could double takes two more links."),
}


def terms_name(terms: Terms) -> str:
    length = t("Match to {length}", length=terms.length) if terms.length else t("Money game")
    parts = (t("Single game"),) if terms.length == 1 else (length, _CUBES[terms.cube])
    return joined(" · ", RULES_NAMES.get(terms.rules), *parts)


def terms_list(terms: Terms, me: int, friend: str, is_live: bool) -> Markup:
    """`friend` is empty until they have given a name."""
    cube = {CubeMode.QUICK: QUICK_CUBE, CubeMode.STRICT: _STRICT_CUBE[is_live]}.get(terms.cube)
    clock = (clock_name(terms.delay, terms.bank), " ", h("small", CLOCK_RUNS_ON))
    return h(
        "ul.terms",
        h("li", h("b", terms_name(terms)), terms.length != 1 and cube and (" ", h("small", cube))),
        terms.rules in DIFFERENCES and h("li", h("small", DIFFERENCES[terms.rules])),
        bool(terms.start) and start_facts(terms.opening().state, me, friend),
        h("li", clock if terms.bank else t("No clock: take as long as you like.")),
    )


def start_facts(state: State, me: int, friend: str) -> list[Markup]:
    cube, settings = state.cube, state.settings
    scores = {"mine": str(state.scores[me]), "theirs": str(state.scores[1 - me])}
    score = (
        t("The score starts at {mine} for you and {theirs} for {name}.").fill(name=friend, **scores)
        if friend
        else t("The score starts at {mine} for you and {theirs} for your friend.").fill(**scores)
    )
    holders = {None: t("The cube is centred, on {cube}."), me: t("You own the cube, on {cube}.")}
    holder = holders.get(cube.owner, t("Your friend owns the cube, on {cube}."))
    facts = (
        sentences(t("It starts from the position shown."), _first_action(state, state.actor == me)),
        (settings.length > 1 or any(state.scores)) and joined(" ", score, crawford_word(state)),
        (cube.owner is not None or cube.value > 1) and holder.fill(cube=str(cube.value)),
        settings.jacoby and t("Jacoby rule"),
        1 < settings.cube_limit < 1024 and t("The cube stops at {cube}.", cube=str(settings.cube_limit)),
    )
    return [h("li", fact) for fact in facts if fact]


def board_picture(state: State, bottom: int, is_position: bool) -> Markup:
    """A phone has room for it only if it is a position to play on from."""
    return h(
        "div" if is_position else "div.wide-only",
        picture(WIDE, scene_of(state, bottom, pending_play_for(state)), t("Board")),
    )


def name_field(name: str) -> Markup:
    hint = t("As your friend knows you")
    return field(
        t("Your name"), "name", name, required=True, pattern=r".*\S.*", maxlength=MAX_NAME_CHARS, placeholder=hint
    )


def relay_note() -> Markup:
    words = t("Moves travel encrypted through public relays, which see your IP address but no name or move.")
    return h("p.muted.relay-note", words, " ", h("a", t("Check the connection"), href="#relays"))


def _first_action(state: State, is_mine: bool) -> str:
    if state.phase is Phase.DOUBLED:
        doubled = t("Your friend has doubled to {cube}.") if is_mine else t("You doubled to {cube}.")
        return doubled.fill(cube=str(2 * state.cube.value))
    if state.dice:
        return (t("Play {dice}.") if is_mine else t("Your friend is to play {dice}.")).fill(dice=dice_text(state.dice))
    if state.phase is Phase.ROLL:
        return t("Your roll.") if is_mine else t("Your friend is to roll.")
    return ""
