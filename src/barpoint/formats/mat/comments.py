"""Comments in match text. The format has none, so Barpoint puts its own lines in the header.

    ; Game 1, row 2, right play: Why not make the point?
    ; Game 1, end: A pity.

Among the rows, other programs would take them for moves. Each line of a comment has the label, and `;+` goes on with
a long line. A `turn` is the decision before the roll, or a cube action.
"""

import re
from collections import defaultdict
from collections.abc import Iterator

from barpoint.formats.mat.columns import ROW_NUMBER
from barpoint.formats.passages import Line
from barpoint.formats.transcript import Anchor, GameRecord, Remark

START, END = "start", "end"

_SIDES = ("left", "right")
_LINE = re.compile(
    rf"\s*+;(?: ?game (\d{{1,6}}), ({START}|{END}|row \d{{1,6}}, (?:left|right) (?:turn|play)): ?|\+)(.*)",
    re.IGNORECASE,
)
_PIECE = re.compile(r".{1,900}(?<! )(?= |$)|.{1,900}")  # GNU Backgammon reads lines of up to 4,096 bytes.


def turn_label(row: int, player: int, is_play: bool) -> str:
    return f"row {row}, {_SIDES[player]} {'play' if is_play else 'turn'}"


def comment_lines(game: int, label: str, comment: str) -> Iterator[str]:
    for line in comment.split("\n") if comment else ():
        first, *rest = _PIECE.findall(line) or [""]
        yield f"; Game {game}, {label}: {first}".rstrip()
        yield from (f";+{piece}" for piece in rest)


class HeaderComments:
    def __init__(self) -> None:
        self._by_game = defaultdict[int, dict[str, list[str]]](dict)
        self._pieces: list[str] = []

    def read(self, line: Line) -> bool:
        """Whether the line was one of these."""
        found = _LINE.match(line.text)
        if found and found[1]:
            self._pieces = self._by_game[int(found[1])].setdefault(found[2].lower(), [])
            self._pieces.append("\n")
        self._pieces += [found[3]] if found else []
        return found is not None

    def attach(self, number: int, game: GameRecord, rows: list[Line]) -> None:
        """To the game of this number, once it has its actions."""
        if comments := self._by_game.get(number):
            row_on = {row.number: int(found[1]) for row in rows if (found := ROW_NUMBER.match(row.text))}
            anchors: dict[str, Remark] = {START: Remark(Anchor.GAME_START), END: Remark(game.closing_anchor)}
            for action in game.actions:
                for anchor in (Anchor.TURN, Anchor.PLAY):
                    label = turn_label(row_on.get(action.line, 0), action.player or 0, anchor is Anchor.PLAY)
                    anchors[label] = Remark(anchor, action)
            for label, pieces in comments.items():
                game.remarks.append(anchors.get(label, Remark(Anchor.GAME_END))._replace(comment="".join(pieces)))
