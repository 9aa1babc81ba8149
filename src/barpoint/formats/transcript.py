"""A match as a file states it, before the rules have checked it. Each reader makes one of these."""

from dataclasses import dataclass, field
from enum import Enum, auto

from barpoint.formats.errors import FormatError
from barpoint.rules.dice import Dice
from barpoint.rules.position import Position

NACKGAMMON = {24: 2, 23: 2, 13: 4, 8: 3, 6: 4}
HYPERGAMMON = (24, 23, 22)


class Verb(Enum):
    PLAY = auto()
    """A roll, and its play in `text`; with no text, the file is silent about it."""
    NO_PLAY = auto()
    """A roll that the file says could not be played."""
    HIDDEN = auto()
    """A roll whose play was never made, or is not known."""
    REACH = auto()
    """A roll, and the `position` that its play left, seen by the mover."""
    DOUBLE = auto()
    TAKE = auto()
    DROP = auto()
    SET_UP = auto()
    """A `position` seen by player 0, a cube, or both. `player` is on roll, unless the next action says otherwise."""


@dataclass(slots=True)
class Action:
    line: int
    player: int | None
    """None where the file does not say, so that the order of turns must."""
    verb: Verb
    dice: Dice = (0, 0)
    text: str = ""
    position: Position | None = None
    cube_value: int | None = None
    cube_owner: int | None = None


@dataclass(slots=True)
class Outcome:
    """What a file says about the end of a game."""

    line: int
    winner: int | None
    points: int = 0
    level: int = 0
    """In place of `points`, where the file names a single game, gammon or backgammon."""
    ends_match: bool = False


@dataclass(slots=True)
class GameRecord:
    line: int
    scores: tuple[int, int] | None
    crawford: bool | None = None
    """Whether this is the Crawford game, if the file says."""
    actions: list[Action] = field(default_factory=list)
    outcome: Outcome | None = None


@dataclass(slots=True)
class Transcript:
    length: int = 0
    players: tuple[str, str] = ("", "")
    crawford: bool = True
    jacoby: bool | None = None
    beavers: bool = False
    cube_limit: int = 1024
    start: Position | None = None
    """The opening position of a variant."""
    details: dict[str, str] = field(default_factory=dict)
    games: list[GameRecord] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def fault(line: int, cause: str) -> FormatError:
    return FormatError(f"Line {line}: {cause}")


def variant_start(name: str) -> Position | None:
    """The opening position of Nackgammon or Hypergammon; None for any other name."""
    name = name.lower()
    if name.startswith("nack"):
        return Position.of(NACKGAMMON, NACKGAMMON)
    if name.startswith("hyper"):
        side = dict.fromkeys(HYPERGAMMON[: 1 if "1" in name else 2 if "2" in name else 3], 1)
        return Position.of(side, side)
    return None


def is_same_name(first: str, second: str) -> bool:
    return first.casefold() == second.casefold()


def is_swapped(players: tuple[str, str], names: tuple[str, str], line: int) -> bool:
    """Whether a later game seats the same two players the other way round."""
    if all(map(is_same_name, players, names)):
        return False
    if all(map(is_same_name, players, names[::-1])):
        return True
    now, before = (" and ".join(pair) for pair in (names, players))
    raise fault(line, f"this game is between {now}, but the match is between {before}.")


def swap_sides(game: GameRecord) -> None:
    def other(player: int | None) -> int | None:
        return None if player is None else 1 - player

    if game.scores:
        game.scores = game.scores[::-1]
    if game.outcome:
        game.outcome.winner = other(game.outcome.winner)
    for action in game.actions:
        action.player, action.cube_owner = other(action.player), other(action.cube_owner)
        if action.verb is Verb.SET_UP and action.position:
            action.position = action.position.turned()
