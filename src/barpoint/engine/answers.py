"""What the engine says. Equities are cubeful, and scaled so that a single win at the present cube is 1."""

from dataclasses import dataclass

from barpoint.errors import BarpointError
from barpoint.rules import Position, Step

# Where waiting is worth the same, as in a sure win, the double is right: it ends the game or costs nothing.
_ROUNDING = 1e-5


class EngineError(BarpointError):
    """The engine could not start, or could not answer."""


@dataclass(frozen=True, slots=True)
class Chances:
    """Cubeless chances from 0 to 1. Wins include gammons, and gammons include backgammons."""

    win: float
    win_gammon: float
    win_backgammon: float
    lose_gammon: float
    lose_backgammon: float

    @property
    def lose(self) -> float:
        return 1 - self.win

    def turned(self) -> "Chances":
        """The other player's chances."""
        return Chances(self.lose, self.lose_gammon, self.lose_backgammon, self.win_gammon, self.win_backgammon)


@dataclass(frozen=True, slots=True)
class RankedPlay:
    """A play, and how the mover stands after it. `position` is not turned round."""

    steps: tuple[Step, ...]
    position: Position
    equity: float
    chances: Chances
    depth: int
    """How deeply this play was searched: plays far behind the best get less."""


@dataclass(frozen=True, slots=True)
class CubeVerdict:
    """The three equities of a cube decision, for the player on roll."""

    no_double: float
    double_take: float
    double_pass: float
    chances: Chances
    available: bool = True
    """False where the player cannot double, or the cube is dead. Only `no_double` then bears on the game."""
    beavers: bool = False
    """Whether a double may be beavered, which makes it worth twice `double_take`."""

    @property
    def doubled(self) -> float:
        """The equity after a double and the best answer to it."""
        return 2 * self.double_take if self.should_beaver else min(self.double_take, self.double_pass)

    @property
    def equity(self) -> float:
        """The equity when both sides choose rightly."""
        return self.doubled if self.should_double else self.no_double

    @property
    def should_double(self) -> bool:
        return self.available and self.doubled > self.no_double - _ROUNDING

    @property
    def should_take(self) -> bool:
        return self.double_take < self.double_pass

    @property
    def should_beaver(self) -> bool:
        return self.beavers and self.double_take < 0

    @property
    def too_good(self) -> bool:
        """Whether playing on for a gammon is worth more than the point that a pass would give."""
        return self.available and self.no_double > self.double_pass + _ROUNDING
