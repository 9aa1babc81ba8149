"""What the nodes of one SGF game say: plays, cube actions and positions set up."""

import re

from barpoint.errors import BarpointError
from barpoint.formats.comments import paragraphs
from barpoint.formats.errors import FormatError, error_at, quoted
from barpoint.formats.sgf.root import PLAYERS
from barpoint.formats.sgf.tree import Node
from barpoint.formats.sgf.writer import LETTERS
from barpoint.formats.transcript import Action, ActionKind, Anchor, GameRecord, Remark, not_a_roll
from barpoint.rules.dice import Dice
from barpoint.rules.position import BAR, Position
from barpoint.text import t

_CUBE_WORDS = {
    "double": ActionKind.DOUBLE,
    "beaver": ActionKind.DOUBLE,
    "take": ActionKind.TAKE,
    "drop": ActionKind.DROP,
}


def read_nodes(game: GameRecord, nodes: list[Node]) -> None:
    """Gives a game its actions and comments."""
    reader = _GameReader(game)
    game.remarks.append(Remark(Anchor.GAME_START, comment=paragraphs(nodes[0].text("GC"), nodes[0].text("C"))))
    for node in nodes:
        try:
            reader.read(node, comment="" if node is nodes[0] else node.text("C"))
        except BarpointError as error:
            raise error_at(node.line, error.message) from None
    reader.flush(None)
    game.remarks.append(Remark(game.closing_anchor, comment=reader.loose_comment))


class _GameReader:
    """Set-up properties come spread over several nodes, so they are gathered until the next move."""

    def __init__(self, game: GameRecord) -> None:
        self.actions, self.remarks = game.actions, game.remarks
        self.turn: int | None = None
        self.set_up: Action | None = None
        self.roll: Action | None = None
        self.is_roll_before_board = False
        self.loose_comment = ""
        """From nodes with no move. It is about the next turn."""

    def read(self, node: Node, comment: str) -> None:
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
            setting.cube_owner, setting.keeps_owner = PLAYERS.get(node.value("CP").lower()), False
        action = None
        if "DI" in node.raw:
            if self.is_roll_before_board:
                self.flush(self.turn)
            action = self.roll = Action(node.line, self.turn, ActionKind.UNRECORDED, _dice(node.value("DI")))
        for name in node.raw.keys() & {"W", "B"}:
            if node.value(name):  # PlayStrategy gives an empty turn to a first player who does not start.
                self.flush(_player(name))
                self.actions.append(action := _move(node.line, _player(name), node.value(name).lower()))
        if action and (comment or self.loose_comment):
            anchor = Anchor.PLAY if any(action.dice) else Anchor.TURN
            self.remarks += [Remark(Anchor.TURN, action, self.loose_comment), Remark(anchor, action, comment)]
        self.loose_comment = "" if action else paragraphs(self.loose_comment, comment)

    def _setting(self, node: Node) -> Action:
        self.set_up = self.set_up or Action(node.line, None, ActionKind.SET_UP, keeps_owner=True)
        return self.set_up

    def flush(self, next_player: int | None) -> None:
        roll, set_up = self.roll, self.set_up
        turn = self.turn if next_player is None else next_player
        is_play = self.is_roll_before_board and roll and (roll.player != turn or self._is_finished())
        if is_play and roll and set_up and set_up.position:
            # Dice, a new board, and then the other player: this is how an illegal play is recorded.
            roll.kind, roll.position = (
                ActionKind.BOARD_AFTER,
                set_up.position.turned() if roll.player else set_up.position,
            )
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
    return Action(line, player, ActionKind.PLAY, _dice(text[:2]), hops)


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
