"""Everything that can happen in a match. Players are 0 and 1."""

from dataclasses import dataclass

from barpoint.rules.dice import Dice
from barpoint.rules.plays import Steps
from barpoint.rules.position import Position


@dataclass(frozen=True)
class Signal:
    """The base of whatever has no fields. A dataclass for each would slow the page's start."""


@dataclass(frozen=True, slots=True)
class Roll:
    """A throw of the dice. The first of a game also says who starts; under tavla and portes it is their fresh roll."""

    player: int
    dice: Dice


@dataclass(frozen=True, slots=True)
class Play:
    """The whole play of the roll; no steps where no checker can move."""

    steps: Steps = ()


class Skip(Signal):
    """A turn given up without a roll, against a closed board."""


class Double(Signal):
    """An offer to play on for twice the cube's value."""


class Take(Signal):
    """A double or beaver accepted."""


class Drop(Signal):
    """A double or beaver passed, which loses the game."""


class Beaver(Signal):
    """A double accepted and redoubled at once, keeping the cube. In answer to a beaver it is a raccoon."""


@dataclass(frozen=True, slots=True)
class Resign:
    """An offer to lose a single game (level 1), a gammon (2) or a backgammon (3)."""

    player: int
    level: int


class Accept(Signal):
    """A resignation accepted."""


class Refuse(Signal):
    """A resignation refused; the game goes on from where it was."""


class NextGame(Signal):
    """The checkers set up again after a game has ended."""


@dataclass(frozen=True, slots=True)
class SetScore:
    """The score at which a game opens, where it does not follow from the games before."""

    scores: tuple[int, int]
    crawford: bool = False


@dataclass(frozen=True, slots=True)
class SetUp:
    """A position put on the board, seen by `player`, who is to roll."""

    position: Position
    player: int
    cube_value: int = 1
    cube_owner: int | None = None


@dataclass(frozen=True, slots=True)
class IllegalPlay:
    """An illegal play that stood in a recorded match: the position that it left, seen by the mover."""

    position: Position


@dataclass(frozen=True, slots=True)
class Award:
    """A result as a record states it. It ends the game, or replaces the result of one that has ended."""

    winner: int
    points: int


class Abandon(Signal):
    """A recorded game that breaks off with no result, with more games after it."""


Event = (
    (Roll | Play | Skip)
    | (Double | Take | Drop | Beaver)
    | (Resign | Accept | Refuse)
    | (NextGame | SetScore | SetUp | IllegalPlay | Award | Abandon)
)
