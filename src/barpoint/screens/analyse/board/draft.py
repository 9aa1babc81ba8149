"""A state that is being edited. It is always fit to draw, but may be impossible for a while."""

from dataclasses import replace

from barpoint.errors import BarpointError
from barpoint.rules import events
from barpoint.rules.match import Match
from barpoint.rules.position import CHECKERS, OFF
from barpoint.rules.rule_sets import rules_named
from barpoint.rules.state import USUAL_CUBE_LIMIT, Cube, Phase, Settings, State
from barpoint.text import t


def why_impossible(draft: State, names: tuple[str, str]) -> str:
    """Empty if a game can reach it."""
    cube, length = draft.cube, draft.settings.length
    for player in (1, 0):
        if draft.seen_by(player).mover[OFF] == CHECKERS:
            return t("{name} has no checkers on the board, so the game would be over.", name=names[player])
    if draft.position.is_closed_out and draft.position.turned().is_closed_out:
        return t("Both sides are on the bar against closed boards, so neither could ever move.")
    if cube.value == 1 and cube.owner is not None:
        return t("Nobody owns a cube that has not been turned.")
    if cube.value > 1 and cube.owner is None and length:
        return t("In a match, a cube that has been turned belongs to one of the players.")
    if draft.crawford and cube.value > 1:
        return t("The cube cannot have been turned in the Crawford game.")
    if draft.crawford and draft.scores[0] == draft.scores[1] == length - 1:
        return t("The Crawford game is past by the time both players need one point.")
    try:
        start = Match.new(draft.settings, [events.SetScore(draft.scores, draft.crawford)])
        start = start.after(events.SetUp(draft.position, draft.turn, cube.value, cube.owner))
    except BarpointError as error:
        return error.message
    return (draft.offers == 1 and start.state.why_no_double()) or ""


def changed(draft: State, name: str, value: str) -> State:
    """With one field of the form set. Fields that depend on it follow, where there is only one way to."""
    draft = _with_field(draft, name, value)
    return replace(draft, phase=Phase.DOUBLED if draft.offers else Phase.PLAY if draft.dice else Phase.ROLL)


def _with_field(draft: State, name: str, value: str) -> State:
    settings, cube, is_on = draft.settings, draft.cube, bool(value)
    match name:
        case "turn":
            return replace(draft, turn=int(value), position=draft.seen_by(int(value)))
        case "dice" | "first_die" | "second_die" if value == "0":
            return replace(draft, dice=None)
        case "dice" | "first_die" | "second_die":
            first, second = (int(value[0]), int(value[-1])) if name == "dice" or not draft.dice else draft.dice
            dice = int(value) if name == "first_die" else first, int(value) if name == "second_die" else second
            return replace(draft, dice=dice, offers=0)
        case "cube_value":
            owner = None if value == "1" else draft.turn if cube.owner is None else cube.owner
            return replace(draft, cube=Cube(int(value), owner))
        case "cube_owner":
            return replace(draft, cube=Cube(max(cube.value, 2), int(value)) if value else Cube())
        case "offered":
            return replace(draft, offers=int(is_on), dice=None)
        case "length":
            settings = replace(settings, length=int(value), jacoby=False, beavers=False)
            scores = draft.scores if settings.length else (0, 0)
            return replace(draft, settings=settings, scores=scores, crawford=False, offers=0)
        case "rules":
            rules = rules_named(value)
            position = rules.start if draft.position == settings.rules.start else draft.position
            draft = replace(draft, position=position, settings=replace(settings, rules=rules))
            return _with_field(draft, "has_cube", "on" * rules.usually_has_cube)
        case "has_cube" if is_on:
            return replace(draft, settings=replace(settings, cube_limit=max(settings.cube_limit, USUAL_CUBE_LIMIT)))
        case "has_cube":
            settings = Settings.of(settings.rules, settings.length, cube=False)
            return replace(draft, settings=settings, cube=Cube(), offers=0, crawford=False)
        case "far_score" | "near_score":
            scores = (int(value), draft.scores[1]) if name == "far_score" else (draft.scores[0], int(value))
            return replace(draft, scores=scores, crawford=draft.crawford and settings.length - 1 in scores)
        case "crawford":
            return replace(draft, crawford=is_on)
        case "jacoby":
            return replace(draft, settings=replace(settings, jacoby=is_on))
        case "beavers":
            return replace(draft, settings=replace(settings, beavers=is_on), offers=min(draft.offers, 1))
    return draft
