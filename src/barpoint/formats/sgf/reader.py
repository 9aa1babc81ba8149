"""One match in GNU Backgammon's SGF. White is player 0."""

import re

from barpoint.errors import BarpointError
from barpoint.formats.comments import paragraphs
from barpoint.formats.errors import FormatError, WholeMatchError, at_line, error_at, quoted
from barpoint.formats.fields import clean_name
from barpoint.formats.passages import Passage
from barpoint.formats.sgf.matches import PLAYERS, match_info, names_of, outcome_of
from barpoint.formats.sgf.tree import Node, main_lines
from barpoint.formats.sgf.writer import DETAILS, LETTERS
from barpoint.formats.transcript import PRODUCER, Action, ActionKind, Anchor, GameRecord, Remark, Transcript
from barpoint.formats.values import is_variant, parse_cube_limit, parse_date, parse_dice, parse_variant
from barpoint.rules.position import BAR, Position
from barpoint.text import t

_CUBE_WORDS = {
    "double": ActionKind.DOUBLE,
    "beaver": ActionKind.DOUBLE,
    "take": ActionKind.TAKE,
    "drop": ActionKind.DROP,
}


def read_sgf(games: list[Passage]) -> Transcript:
    """Takes one of the matches that `split_sgf` gives."""
    transcript = Transcript()
    for passage in games:
        for nodes, error in main_lines(passage):
            if nodes and nodes[0].value("GM") != "6":
                cause = t("this SGF game is not backgammon, which has GM[6].")
                raise error or WholeMatchError(at_line(nodes[0].line, cause))
            if not transcript.games:
                if not nodes:
                    raise error or _no_game(passage)
                transcript = _from_root(nodes[0])
            game = GameRecord(nodes[0].line if nodes else passage.line, None, error=error)
            try:
                _read_game(game, nodes or [Node(game.line, {})], transcript)
            except FormatError as raised:
                game.fail(raised)
            if nodes and any(names := names_of(nodes[0])):
                game.seat_players(transcript.players, names)
            transcript.add(game)
    if not transcript.games:
        raise _no_game(games[0])
    return transcript


def _no_game(passage: Passage) -> FormatError:
    return error_at(passage.line, t("the file ends before its first game."))


def _rules(root: Node) -> list[str]:
    return root.value("RU").lower().split(":")


def _read_game(game: GameRecord, nodes: list[Node], transcript: Transcript) -> None:
    root, info = nodes[0], match_info(nodes[0])
    game.scores = (info.get("ws", 0), info.get("bs", 0)) if info.keys() & {"ws", "bs"} else None
    # Not every producer marks the Crawford game, so its absence counts only where the scores cannot tell.
    if "crawfordgame" in _rules(root) or not transcript.games:
        game.crawford = "crawfordgame" in _rules(root)
    game.outcome = outcome_of(root, nodes[-1].line)
    game.remarks.append(Remark(Anchor.GAME_START, comment=paragraphs(root.text("GC"), root.text("C"))))
    reader = _GameReader(game)
    for node in nodes:
        try:
            reader.read(node, comment="" if node is root else node.text("C"))
        except BarpointError as error:
            raise error_at(node.line, error.message) from None
    reader.flush(None)
    game.remarks.append(Remark(game.closing_anchor, comment=reader.loose_comment))


def _from_root(root: Node) -> Transcript:
    length, rules = match_info(root).get("length", 0), _rules(root)
    crawford = not length or "crawford" in rules or "crawfordgame" in rules
    transcript = Transcript(length, names_of(root), crawford, "jacoby" in rules, "beavers" in rules)
    transcript.keeps_dice_order = root.value("AP").lower().startswith(PRODUCER.lower())
    transcript.cube_limit = 1 if "nocube" in rules else parse_cube_limit(root.value("CL"))
    for name in filter(is_variant, root.value("RU").split(":")):
        transcript.rules = parse_variant(name)
    details = {key: clean_name(root.words(name)) for key, name in DETAILS.items()}
    details["date"] = parse_date(root.value("DT"))
    details["time"] = root.value("TI") if re.fullmatch("[0-9]{2}:[0-9]{2}", root.value("TI")) else ""
    transcript.details = {key: text for key, text in details.items() if text}
    return transcript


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
            action = self.roll = Action(node.line, self.turn, ActionKind.UNRECORDED, parse_dice(node.value("DI")))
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
            roll.kind = ActionKind.BOARD_AFTER
            roll.position = set_up.position.turned() if roll.player else set_up.position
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


def _move(line: int, player: int, text: str) -> Action:
    if text in _CUBE_WORDS:
        return Action(line, player, _CUBE_WORDS[text])
    if not re.fullmatch("[1-6]{2}(?:[a-y][a-z]){0,8}", text):
        raise FormatError(t("{text} is not a play or a cube action.", text=quoted(text)))
    points = [LETTERS[player].index(letter) for letter in text[2:]]
    hops = " ".join(f"{source}/{target}" for source, target in zip(points[::2], points[1::2], strict=True))
    return Action(line, player, ActionKind.PLAY, parse_dice(text[:2]), hops)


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
