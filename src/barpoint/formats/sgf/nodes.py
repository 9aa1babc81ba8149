"""What the nodes of one SGF game say: plays, cube actions and positions set up."""

import re

from barpoint.errors import BarpointError
from barpoint.formats.errors import FormatError, quoted
from barpoint.formats.sgf.tree import Node
from barpoint.formats.sgf.writer import LETTERS
from barpoint.formats.stages import Stages
from barpoint.formats.transcript import Action, Verb, fault, not_a_roll
from barpoint.rules.dice import Dice
from barpoint.rules.position import BAR, Position
from barpoint.text import t

PLAYERS = {"w": 0, "b": 1}
_CUBE_WORDS = {"double": Verb.DOUBLE, "beaver": Verb.DOUBLE, "take": Verb.TAKE, "drop": Verb.DROP}


def actions_in(nodes: list[Node]) -> Stages[list[Action]]:
    reader = _GameReader()
    for node in nodes:
        try:
            reader.read(node)
        except BarpointError as error:
            raise fault(node.line, error.message) from None
        yield 0.0
    reader.flush(None)
    return reader.actions


class _GameReader:
    """Set-up properties come spread over several nodes, so they are gathered until the next move."""

    def __init__(self) -> None:
        self.actions: list[Action] = []
        self.turn: int | None = None
        self.set_up: Action | None = None
        self.roll: Action | None = None
        self.is_roll_before_board = False

    def read(self, node: Node) -> None:
        if "PL" in node.raw:
            self.turn = _player(node.value("PL"))
        if node.raw.keys() & {"AE", "AW", "AB"}:
            if self.is_roll_before_board:
                self.flush(None)
            self._setting(node).position = _board(node)
            self.is_roll_before_board = self.roll is not None
        if "CV" in node.raw:
            if not re.fullmatch("[0-9]{1,10}", node.value("CV")):
                raise _bad_value("CV", node.value("CV"))
            self._setting(node).cube_value = int(node.value("CV"))
        if "CP" in node.raw and len(node.value("CP")) == 1:  # At more length, CP is a copyright notice.
            setting = self._setting(node)
            setting.cube_value = setting.cube_value or 1
            setting.cube_owner = PLAYERS.get(node.value("CP").lower())
        if "DI" in node.raw:
            if self.is_roll_before_board:
                self.flush(self.turn)
            self.roll = Action(node.line, self.turn, Verb.HIDDEN, _dice(node.value("DI")))
        for name in node.raw.keys() & {"W", "B"}:
            self.flush(_player(name))
            self.actions.append(_move(node.line, _player(name), node.value(name).lower()))

    def _setting(self, node: Node) -> Action:
        self.set_up = self.set_up or Action(node.line, None, Verb.SET_UP)
        return self.set_up

    def flush(self, next_player: int | None) -> None:
        roll, set_up = self.roll, self.set_up
        turn = self.turn if next_player is None else next_player
        is_play = self.is_roll_before_board and roll and (roll.player != turn or self._is_finished())
        if is_play and roll and set_up and set_up.position:
            # Dice, a new board, and then the other player: this is how an illegal play is recorded.
            roll.verb, roll.position = Verb.REACH, set_up.position.turned() if roll.player else set_up.position
            self.actions.append(roll)
        else:
            if set_up:
                set_up.player = turn
                self.actions.append(set_up)
            if roll and next_player is None:
                self.actions.append(roll)
        self.roll, self.set_up, self.is_roll_before_board = None, None, False

    def _is_finished(self) -> bool:
        return bool(self.set_up and self.set_up.position and self.set_up.position.is_finished)


def _player(letter: str) -> int:
    if letter.lower() not in PLAYERS:
        raise _bad_value("PL", letter)
    return PLAYERS[letter.lower()]


def _dice(text: str) -> Dice:
    if not re.fullmatch("[1-6]{2}", text):
        raise not_a_roll(quoted(text))
    return int(text[0]), int(text[1])


def _move(line: int, player: int, text: str) -> Action:
    if text in _CUBE_WORDS:
        return Action(line, player, _CUBE_WORDS[text])
    if not re.fullmatch("[1-6]{2}(?:[a-y][a-z]){0,8}", text):
        raise FormatError(t("{text} is not a play or a cube action.", text=quoted(text)))
    points = [LETTERS[player].index(letter) for letter in text[2:]]
    hops = " ".join(f"{source}/{target}" for source, target in zip(points[::2], points[1::2], strict=True))
    return Action(line, player, Verb.PLAY, _dice(text[:2]), hops)


def _board(node: Node) -> Position:
    if node.value("AE").lower() != "a:y":
        raise FormatError(t("a position is set up without clearing the board first, as AE[a:y] does."))
    sides = [[0] * (BAR + 1), [0] * (BAR + 1)]
    for player, name in enumerate(("AW", "AB")):
        for letter in filter(None, (value.strip().lower() for value in node.values(name))):
            if len(letter) != 1 or letter not in LETTERS[player]:
                raise _bad_value(name, letter)
            sides[player][LETTERS[player].index(letter)] += 1
    return Position.checked(*sides)


def _bad_value(name: str, value: str) -> FormatError:
    return FormatError(t("{text} is not a value that {name} can have.", text=quoted(value), name=name))
