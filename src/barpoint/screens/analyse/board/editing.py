"""What the editor's fields, taps, drags and typed moves do to a position.

A draft is a state that is being edited. It is always fit to draw, but may be impossible for a while.
"""

from dataclasses import dataclass, replace

from barpoint.errors import BarpointError
from barpoint.formats.notation import parse_hops
from barpoint.rules import events
from barpoint.rules.errors import ImpossiblePositionError
from barpoint.rules.match import Match
from barpoint.rules.position import BAR, CHECKERS, OFF, Position, across
from barpoint.rules.rule_sets import rules_named
from barpoint.rules.state import USUAL_CUBE_LIMIT, Cube, Phase, Settings, State
from barpoint.session.pending_play import Drag, Move, Tap, Type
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


@dataclass(frozen=True, slots=True)
class EditMode:
    position: Position
    """Its mover is the player in whose numbering the board is shown."""
    tap_adds: str = "mover"
    """Or "opponent", or nothing where a tap removes a checker."""

    def after(self, move: Move) -> "EditMode":
        position = self.position
        match move:
            case Tap(point) if self.tap_adds == "mover":
                position = _added(position, point)
            case Tap(point) if self.tap_adds:
                position = _added(position.turned(), for_other(point)).turned()
            case Tap(point):
                position = _dragged(position, point, OFF)
            case Drag(source, target):
                position = _dragged(position, source, target)
            case Type(text):
                for source, target in parse_hops(text)[0]:
                    position = _dragged(position, source, target)
        return replace(self, position=position)

    def targets(self, source: int) -> dict[int, bool]:
        if not self.position.mover[source]:
            return {}
        others = {point: _opponents(self.position, point) for point in range(1, BAR) if point != source}
        return {point: count == 1 for point, count in others.items() if count < 2} | {OFF: False}


def for_other(point: int) -> int:
    """The other player's number for a point. The bar and the tray are the same for both."""
    return point if point in (OFF, BAR) else across(point)


def _opponents(position: Position, point: int) -> int:
    return position.opponent[across(point)] if OFF < point < BAR else 0


def _added(position: Position, point: int) -> Position:
    """One more of the mover's checkers on a point, or one fewer of the opponent's if they stand there."""
    if point == OFF:
        raise ImpossiblePositionError(t("Checkers that are not on the board count as borne off."))
    if _opponents(position, point):
        return _dragged(position, point, OFF)
    if not position.mover[OFF]:
        raise ImpossiblePositionError(t("All 15 are on the board. Drag one here, or remove one first."))
    return _dragged(position, OFF, point)


def _dragged(position: Position, source: int, target: int) -> Position:
    """Whichever checker stands at `source`; on the bar or in the tray, the mover's first. A blot is hit, as in play."""
    if not position.mover[source]:
        if not position.opponent[for_other(source)]:
            raise ImpossiblePositionError(t("There is no checker there."))
        return _dragged(position.turned(), for_other(source), for_other(target)).turned()
    own, other = list(position.mover), list(position.opponent)
    own[source] -= 1
    own[target] += 1
    if _opponents(position, target) > 1:
        raise ImpossiblePositionError(t("Both sides cannot stand on one point."))
    if _opponents(position, target):
        other[across(target)], other[BAR] = 0, other[BAR] + 1
    return Position(tuple(own), tuple(other))
