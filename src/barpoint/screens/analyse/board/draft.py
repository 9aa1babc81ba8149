"""A position being edited. Unlike a State, it may be impossible for a while. Player 1 is the near player."""

from dataclasses import dataclass, replace

from barpoint.errors import BarpointError
from barpoint.rules import events
from barpoint.rules.dice import Dice
from barpoint.rules.match import Match
from barpoint.rules.position import CHECKERS, OFF, START, Position
from barpoint.rules.rule_sets import rules_named
from barpoint.rules.state import USUAL_CUBE_LIMIT, Cube, Phase, Settings, State
from barpoint.text import t

EMPTY = Position.of({}, {})
_CENTRED, _MONEY = Cube(), Settings(0)


@dataclass(frozen=True, slots=True)
class Draft:
    position: Position = START
    """Seen by player 1."""
    turn: int = 1
    dice: Dice | None = None
    cube: Cube = _CENTRED
    offers: int = 0
    scores: tuple[int, int] = (0, 0)
    crawford: bool = False
    settings: Settings = _MONEY

    @classmethod
    def of(cls, state: State) -> "Draft":
        return cls(
            *(state.seen_by(1), state.turn, state.dice, state.cube),
            *(state.offers, state.scores, state.crawford, state.settings),
        )

    @property
    def state(self) -> State:
        """Fit to draw; fit to play or analyse only when there is no `problem`."""
        phase = Phase.DOUBLED if self.offers else Phase.PLAY if self.dice else Phase.ROLL
        position = self.position if self.turn else self.position.turned()
        return State(
            self.settings, position, self.turn, phase, self.dice, self.cube, self.offers, self.scores, self.crawford
        )

    def count(self, player: int, point: int) -> int:
        """A player's checkers on a point of their own numbering."""
        return (self.position.mover if player else self.position.opponent)[point]

    def problem(self, names: tuple[str, str]) -> str:
        """Why no game can reach this, or nothing."""
        for player in (1, 0):
            if self.count(player, OFF) == CHECKERS:
                return t("{name} has no checkers on the board, so the game would be over.", name=names[player])
        if self.position.is_closed_out and self.position.turned().is_closed_out:
            return t("Both sides are on the bar against closed boards, so neither could ever move.")
        if self.cube.value == 1 and self.cube.owner is not None:
            return t("Nobody owns a cube that has not been turned.")
        if self.cube.value > 1 and self.cube.owner is None and self.settings.length:
            return t("In a match, a cube that has been turned belongs to one of the players.")
        if self.crawford and self.cube.value > 1:
            return t("The cube cannot have been turned in the Crawford game.")
        if self.crawford and self.scores[0] == self.scores[1] == self.settings.length - 1:
            return t("The Crawford game is past by the time both players need one point.")
        try:
            start = Match.new(self.settings, [events.SetScore(self.scores, self.crawford)])
            start.after(events.SetUp(self.state.position, self.turn, self.cube.value, self.cube.owner))
        except BarpointError as error:
            return error.message
        return (self.offers == 1 and replace(self, offers=0).state.why_no_double()) or ""

    def changed(self, name: str, value: str) -> "Draft":
        """With one field of the form set. Fields that depend on it follow, where there is only one way to."""
        settings, is_on = self.settings, bool(value)
        match name:
            case "turn":
                return replace(self, turn=int(value))
            case "first_die" | "second_die":
                return self._with_die(name == "second_die", int(value))
            case "cube_value":
                owner = None if value == "1" else self.turn if self.cube.owner is None else self.cube.owner
                return replace(self, cube=Cube(int(value), owner))
            case "cube_owner":
                owner = int(value) if value else None
                return replace(self, cube=Cube(1 if owner is None else max(self.cube.value, 2), owner))
            case "offered":
                return replace(self, offers=int(is_on), dice=None)
            case "length":
                length = int(value)
                scores = self.scores if length else (0, 0)
                settings = replace(settings, length=length, jacoby=False, beavers=False)
                return replace(self, settings=settings, scores=scores, crawford=False, offers=0)
            case "rules":
                rules = rules_named(value)
                position = rules.start if self.position == settings.rules.start else self.position
                changed = replace(self, position=position, settings=replace(settings, rules=rules))
                return changed._with_cube(rules.usually_has_cube)
            case "has_cube":
                return self._with_cube(is_on)
            case "far_score" | "near_score":
                scores = (int(value), self.scores[1]) if name == "far_score" else (self.scores[0], int(value))
                return replace(self, scores=scores, crawford=self.crawford and settings.length - 1 in scores)
            case "crawford":
                return replace(self, crawford=is_on)
            case "jacoby":
                return replace(self, settings=replace(settings, jacoby=is_on))
            case "beavers":
                return replace(self, settings=replace(settings, beavers=is_on), offers=min(self.offers, 1))
        return self

    def _with_die(self, is_second: bool, face: int) -> "Draft":
        if not face:
            return replace(self, dice=None)
        first, second = self.dice or (face, face)
        return replace(self, dice=(first, face) if is_second else (face, second), offers=0)

    def _with_cube(self, has_cube: bool) -> "Draft":
        if has_cube:
            limit = max(self.settings.cube_limit, USUAL_CUBE_LIMIT)
            return replace(self, settings=replace(self.settings, cube_limit=limit))
        settings = Settings.of(self.settings.rules, self.settings.length, cube=False)
        return replace(self, settings=settings, cube=_CENTRED, offers=0, crawford=False)
