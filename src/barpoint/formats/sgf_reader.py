"""GNU Backgammon's SGF. White is player 0."""

import re

from barpoint.errors import BarpointError
from barpoint.formats.errors import FormatError, quoted
from barpoint.formats.fields import clean_name
from barpoint.formats.sgf_tree import Node, main_lines
from barpoint.formats.sgf_writer import DETAILS, LETTERS
from barpoint.formats.stages import Stages
from barpoint.formats.transcript import (
    Action,
    GameRecord,
    Outcome,
    Transcript,
    Verb,
    fault,
    is_swapped,
    swap_sides,
    variant_start,
)
from barpoint.rules.dice import Dice
from barpoint.rules.position import BAR, Position
from barpoint.rules.state import is_cube_value

_PLAYERS = {"w": 0, "b": 1}
_CUBE_WORDS = {"double": Verb.DOUBLE, "beaver": Verb.DOUBLE, "take": Verb.TAKE, "drop": Verb.DROP}


def read_sgf(text: str) -> Stages[Transcript]:
    transcript, lines = Transcript(), text.count("\n") + 1
    for nodes in main_lines(text):
        root = nodes[0]
        if root.value("GM") != "6":
            raise fault(root.line, "this SGF game is not backgammon, which has GM[6].")
        info = _match_info(root)
        names = (clean_name(root.value("PW")), clean_name(root.value("PB")))
        rules = [rule.strip() for rule in root.value("RU").lower().split(":")]
        if not transcript.games:
            transcript = _from_root(root, info.get("length", 0), names, rules)
        elif info.get("length", transcript.length) != transcript.length:
            raise fault(root.line, "a match of another length begins here. Save each match as a file of its own.")
        scores = (info.get("ws", 0), info.get("bs", 0)) if info.keys() & {"ws", "bs"} else None
        game = GameRecord(root.line, scores, actions=_actions(nodes), outcome=_outcome(root, nodes[-1].line))
        # Not every producer marks the Crawford game, so its absence counts only where the scores cannot tell.
        if "crawfordgame" in rules or not transcript.games:
            game.crawford = "crawfordgame" in rules
        if any(names) and is_swapped(transcript.players, names, root.line):
            swap_sides(game)
        transcript.games.append(game)
        yield nodes[-1].line / lines
    if not transcript.games:
        raise FormatError("This SGF file holds no game.")
    return transcript


def _match_info(root: Node) -> dict[str, int]:
    info = {}
    for value in root.values("MI"):
        key, _, number = "".join(value.lower().split()).partition(":")
        if key in ("length", "ws", "bs"):
            if not re.fullmatch("[0-9]{1,12}", number):
                raise fault(root.line, f"{quoted(value)} should end in a number.")
            info[key] = int(number)
    return info


def _from_root(root: Node, length: int, names: tuple[str, str], rules: list[str]) -> Transcript:
    crawford = not length or "crawford" in rules or "crawfordgame" in rules
    transcript = Transcript(length, names, crawford, "jacoby" in rules, "beavers" in rules)
    limit = root.value("CL")
    if re.fullmatch("[0-9]{1,10}", limit) and is_cube_value(int(limit)):
        transcript.cube_limit = int(limit)
    if "nocube" in rules:
        transcript.cube_limit = 1
    transcript.start = next(filter(None, map(variant_start, rules)), None)
    details = {key: clean_name(root.value(name)) for key, name in DETAILS.items()}
    if not re.fullmatch(r"\d{4}-\d\d-\d\d", details["date"], re.ASCII):
        del details["date"]
    transcript.details = {key: value for key, value in details.items() if value}
    return transcript


def _outcome(root: Node, line: int) -> Outcome | None:
    result = "".join(root.value("RE").lower().split())
    if result in ("", "?", "void", "0"):
        return None
    found = re.fullmatch(r"([wb])\+([0-9]{1,12})(?:r|resign)?", result)
    if found is None:
        raise fault(root.line, f"the result {quoted(root.value('RE'))} should name a winner and points, like W+2.")
    return Outcome(line, _PLAYERS[found[1]], int(found[2]))


def _actions(nodes: list[Node]) -> list[Action]:
    reader = _GameReader()
    for node in nodes:
        try:
            reader.read(node)
        except BarpointError as error:
            raise fault(node.line, str(error)) from None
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
                raise FormatError(f"{quoted(node.value('CV'))} is not a value of the cube.")
            self._setting(node).cube_value = int(node.value("CV"))
        if "CP" in node.raw and len(node.value("CP")) == 1:  # At more length, CP is a copyright notice.
            setting = self._setting(node)
            setting.cube_value = setting.cube_value or 1
            setting.cube_owner = _PLAYERS.get(node.value("CP").lower())
        if "DI" in node.raw:
            if self.is_roll_before_board:
                self.flush(self.turn)
            self.roll = Action(node.line, self.turn, Verb.HIDDEN, _dice(node.value("DI")))
        for name in node.raw.keys() & {"W", "B"}:
            self.flush(_player(name))
            self.actions.append(_move(node.line, _player(name), "".join(node.value(name).lower().split())))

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
    if letter.lower() not in _PLAYERS:
        raise FormatError(f"{quoted(letter)} is not a player, who is W or B.")
    return _PLAYERS[letter.lower()]


def _dice(text: str) -> Dice:
    if not re.fullmatch("[1-6]{2}", text):
        raise FormatError(f"{quoted(text)} is not a roll of two dice.")
    return int(text[0]), int(text[1])


def _move(line: int, player: int, text: str) -> Action:
    if text in _CUBE_WORDS:
        return Action(line, player, _CUBE_WORDS[text])
    if not re.fullmatch("[1-6]{2}(?:[a-y][a-z]){0,8}", text):
        raise FormatError(f"{quoted(text)} is not a play or a cube action.")
    points = [LETTERS[player].index(letter) for letter in text[2:]]
    hops = " ".join(f"{source}/{target}" for source, target in zip(points[::2], points[1::2], strict=True))
    return Action(line, player, Verb.PLAY, _dice(text[:2]), hops)


def _board(node: Node) -> Position:
    if node.value("AE").lower() != "a:y":
        raise FormatError("a position is set up without clearing the board first, as AE[a:y] does.")
    sides = [[0] * (BAR + 1), [0] * (BAR + 1)]
    for player, name in enumerate(("AW", "AB")):
        for letter in filter(None, (value.strip().lower() for value in node.values(name))):
            if len(letter) != 1 or letter not in LETTERS[player]:
                raise FormatError(f"{quoted(letter)} is not a point of the board.")
            sides[player][LETTERS[player].index(letter)] += 1
    return Position.checked(*sides)
