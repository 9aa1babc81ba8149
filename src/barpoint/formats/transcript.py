"""A match as a file states it, before the rules have checked it. Each reader makes one of these."""

import unicodedata
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import NamedTuple

from barpoint.formats.codepages import Assumption
from barpoint.formats.errors import FormatError, TooLargeError, WholeMatchError, error_at
from barpoint.formats.fields import clean_name
from barpoint.formats.limits import MAX_ACTIONS
from barpoint.rules.dice import Dice
from barpoint.rules.position import Position
from barpoint.rules.rule_sets import Rules
from barpoint.text import t

PRODUCER = "Barpoint"

_UNNAMED = ("Player 1", "Player 2")
_OTHER_SIDE = {0: 1, 1: 0, None: None}
_LONGEST_REPEAT = 4
"""How many of a game's last actions a file may give a second time."""


class ActionKind(Enum):
    PLAY = auto()
    """A roll, and its play in `text`; with no text, the file is silent about it."""
    NO_PLAY = auto()
    """A roll that the file says could not be played."""
    UNRECORDED = auto()
    """A roll whose play was never made, or is not known."""
    BOARD_AFTER = auto()
    """A roll, and the `position` that its play left, seen by the mover. `text` may give the steps too."""
    DOUBLE = auto()
    TAKE = auto()
    DROP = auto()
    SET_UP = auto()
    """A `position` seen by player 0, a cube, or both. `player` is on roll, unless the next action says otherwise."""


@dataclass(slots=True)
class Action:
    line: int
    """0 in a file that has no lines."""
    player: int | None
    """None where the file does not say, so that the order of turns must."""
    kind: ActionKind
    dice: Dice = (0, 0)
    text: str = ""
    position: Position | None = None
    cube_value: int | None = None
    cube_owner: int | None = None
    keeps_owner: bool = False
    """For a set-up that gives the cube's value alone. One with no `cube_value` keeps the value."""
    event_index: int | None = None
    """Of its roll or cube action, once the rules have put that in the log."""

    def repeats(self, other: "Action") -> bool:
        is_same = replace(other, line=self.line, event_index=self.event_index) == self
        return is_same and self.player is not None and self.kind is not ActionKind.SET_UP

    def repeats_end_of(self, actions: list["Action"]) -> bool:
        return any(map(self.repeats, actions[-_LONGEST_REPEAT:]))


class Anchor(Enum):
    """What a remark is about."""

    GAME_START = auto()
    TURN = auto()
    """An action's cube decision."""
    PLAY = auto()
    GAME_END = auto()
    NEXT_DECISION = auto()
    """In a game that breaks off."""


class Remark(NamedTuple):
    """A comment, or eXtreme Gammon's analysis as `annotations` stores it."""

    anchor: Anchor
    action: Action | None = None
    comment: str = ""
    analysis: str = ""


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
    remarks: list[Remark] = field(default_factory=list)
    error: FormatError | None = None
    """The first fault in its text. Its score and outcome may still be sound."""
    event_indexes: range = range(0)
    """Of its events, once the rules have put them in the log."""

    def fail(self, error: FormatError) -> None:
        if isinstance(error, WholeMatchError):
            raise error
        self.error = self.error or error

    @property
    def closing_anchor(self) -> Anchor:
        return Anchor.GAME_END if self.outcome else Anchor.NEXT_DECISION

    def seat_players(self, players: tuple[str, str], names: tuple[str, str]) -> None:
        """Swap the sides of a later game if its `names` are the match's `players` the other way round."""
        if all(map(is_same_name, players, names)):
            return
        if all(map(is_same_name, players, names[::-1])):
            return self._swap_sides()
        cause = t("this game is between {first} and {second}, but the match is between {left} and {right}.")
        self.fail(error_at(self.line, cause.fill(first=names[0], second=names[1], left=players[0], right=players[1])))
        self.scores = self.outcome = None

    def _swap_sides(self) -> None:
        if self.scores:
            self.scores = self.scores[::-1]
        if self.outcome:
            self.outcome.winner = _OTHER_SIDE[self.outcome.winner]
        for action in self.actions:
            action.player, action.cube_owner = _OTHER_SIDE[action.player], _OTHER_SIDE[action.cube_owner]
            if action.kind is ActionKind.SET_UP and action.position:
                action.position = action.position.turned()


@dataclass(slots=True)
class Transcript:
    length: int = 0
    players: tuple[str, str] = ("", "")
    crawford: bool = True
    jacoby: bool | None = None
    beavers: bool = False
    cube_limit: int = 1024
    rules: Rules = Rules.STANDARD
    details: dict[str, str] = field(default_factory=dict)
    games: list[GameRecord] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    assumption: Assumption | None = None
    keeps_dice_order: bool = False
    """Barpoint's own files give the dice as they fell. Other programs differ, so there the higher is put first."""
    size: int = 0

    def add(self, game: GameRecord) -> None:
        for action in () if self.keeps_dice_order else game.actions:
            action.dice = max(action.dice), min(action.dice)
        self.games.append(game)
        self.size += len(game.actions) + 1
        if self.size > MAX_ACTIONS:
            raise TooLargeError(t("This match is longer than the limit of {limit} turns.", limit=MAX_ACTIONS))


def written_names(players: tuple[str, str]) -> tuple[str, str]:
    """Fit for a file, where a player must have a name. Accents are composed, since macOS keeps them apart."""
    left, right = (clean_name(unicodedata.normalize("NFC", name)) for name in players)
    return left or _UNNAMED[0], right or _UNNAMED[1]


def is_same_name(first: str, second: str) -> bool:
    """Spaces do not count, since a wrapped line may add or lose one."""
    one, other = (unicodedata.normalize("NFC", name.casefold()).replace(" ", "") for name in (first, second))
    return one == other
