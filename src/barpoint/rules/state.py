"""One moment of a match: checkers, dice, cube and score."""

from dataclasses import dataclass
from enum import Enum

from barpoint.rules.dice import Dice
from barpoint.rules.errors import ImpossiblePositionError
from barpoint.rules.events import Resign
from barpoint.rules.position import START, Position
from barpoint.rules.rule_sets import Rules, rules_named
from barpoint.text import t

LONGEST_MATCH = 2**15 - 1  # What a GNUbg ID can hold.
HIGHEST_CUBE = 2**30
USUAL_CUBE_LIMIT = 1024
LEVEL_NAMES = {1: "single game", 2: "gammon", 3: "backgammon"}


def is_cube_value(value: int) -> bool:
    return 1 <= value <= HIGHEST_CUBE and value & (value - 1) == 0


@dataclass(frozen=True, slots=True)
class Settings:
    """What the players agreed. Length 0 is a money session; the default is one game, where the cube is dead.

    The Crawford rule applies only to matches, Jacoby and beavers only to money. A cube limit of 1 means no cube.
    """

    length: int = 1
    crawford: bool = True
    jacoby: bool = False
    beavers: bool = False
    cube_limit: int = USUAL_CUBE_LIMIT
    rules: Rules = Rules.STANDARD

    @classmethod
    def of(cls, rules: Rules, length: int, cube: bool | None = None) -> "Settings":
        """With or without a cube, by default as is usual under these rules."""
        has_cube = rules.usually_has_cube if cube is None else cube
        return cls(length, cube_limit=USUAL_CUBE_LIMIT if has_cube else 1, rules=rules)

    @property
    def has_cube(self) -> bool:
        return self.cube_limit > 1 and self.length != 1

    def __post_init__(self) -> None:
        if not 0 <= self.length <= LONGEST_MATCH:
            raise ImpossiblePositionError(
                t("A match is 1 to {longest} points long, or 0 for money.", longest=str(LONGEST_MATCH))
            )
        if not is_cube_value(self.cube_limit):
            raise ImpossiblePositionError(t("The cube limit must be a power of two."))
        object.__setattr__(self, "rules", rules_named(self.rules))
        if self.length and (self.jacoby or self.beavers):
            raise ImpossiblePositionError(t("The Jacoby rule and beavers belong to money play, not to a match."))


@dataclass(frozen=True, slots=True)
class Cube:
    value: int = 1
    owner: int | None = None


class Phase(Enum):
    OPENING = "opening"
    """Nobody has rolled yet."""
    ROLL = "roll"
    PLAY = "play"
    DOUBLED = "doubled"
    OVER = "over"


class Ending(Enum):
    BORNE_OFF = "borne off"
    DROPPED = "dropped"
    RESIGNED = "resigned"
    AWARDED = "awarded"


@dataclass(frozen=True, slots=True)
class Result:
    """How a game ended. `level` is 1, 2 or 3 for a single game, gammon or backgammon, as it was paid."""

    winner: int
    points: int
    level: int
    ending: Ending


@dataclass(frozen=True, slots=True)
class State:
    """Derived from a match's events. `position` is seen by `turn`, who stays on turn while a double is pending."""

    settings: Settings
    position: Position = START
    turn: int = 1
    phase: Phase = Phase.OPENING
    dice: Dice | None = None
    cube: Cube = Cube()
    offers: int = 0
    """While DOUBLED: 1 for a double, 2 for a beaver, 3 for a raccoon. Passing costs `cube.value`."""
    scores: tuple[int, int] = (0, 0)
    """The score before this game; see `totals`."""
    crawford: bool = False
    """Whether this is the Crawford game."""
    game: int = 0
    resignation: Resign | None = None
    result: Result | None = None
    starter: int | None = None
    """Before a game's first roll, who must make it. None where the opening throw decides."""

    def __post_init__(self) -> None:
        if self.phase is Phase.OPENING and self.position is START:
            object.__setattr__(self, "position", self.settings.rules.start)

    @property
    def actor(self) -> int:
        """The player who must act now."""
        if self.resignation:
            return 1 - self.resignation.player
        return 1 - self.turn if self.offers % 2 else self.turn

    @property
    def totals(self) -> tuple[int, int]:
        """The score, with this game counted if it has ended."""
        first, second = self.scores
        if self.result is None:
            return self.scores
        return (first, second + self.result.points) if self.result.winner else (first + self.result.points, second)

    @property
    def match_winner(self) -> int | None:
        length = self.settings.length
        return next((player for player in (0, 1) if length and self.totals[player] >= length), None)

    @property
    def can_double(self) -> bool:
        """Whether the player on roll may double and the cube is not dead for them."""
        length = self.settings.length
        is_dead = length > 0 and self.scores[self.turn] + self.cube.value >= length
        return not is_dead and self.why_no_double() is None

    @property
    def can_beaver(self) -> bool:
        within_limit = self.cube.value * 4 <= self.settings.cube_limit
        return self.phase is Phase.DOUBLED and self.settings.beavers and within_limit and not self.resignation

    @property
    def gammons_count(self) -> bool:
        return not (self.settings.jacoby and self.cube.owner is None)

    def levels_that_count(self, winner: int) -> tuple[int, ...]:
        """Of a single game, gammon and backgammon (1 to 3), those that would give `winner` more than the one below."""
        length, highest = self.settings.length, self.settings.rules.highest_level if self.gammons_count else 1
        needed = length - self.scores[winner]
        return tuple(level for level in range(1, highest + 1) if not length or (level - 1) * self.cube.value < needed)

    @property
    def level_won(self) -> int:
        """The result's level as it is announced: a gammon that counts for nothing is a plain win."""
        assert self.result is not None
        return min(self.result.level, self.levels_that_count(self.result.winner)[-1])

    def why_no_double(self) -> str | None:
        """What forbids a double now. A dead cube does not: recorded matches turn it."""
        if self.phase is not Phase.ROLL or self.resignation:
            return t("A player can double only on their turn, before rolling.")
        if self.crawford:
            return t("Nobody can double in the Crawford game.")
        if self.cube.owner not in (None, self.turn):
            return t("Only the player who owns the cube can redouble.")
        if self.settings.cube_limit == 1:
            return t("This match is played without a cube.")
        if self.cube.value >= self.settings.cube_limit:
            return t("The cube is at its limit.")
        return None

    def seen_by(self, player: int) -> Position:
        """The checkers with `player` as the mover."""
        return self.position if player == self.turn else self.position.turned()
