"""Reading time against file size, for real matches and for the worst shapes of input.

.venv/bin/python -m tools.bench.match_files
"""

import time
from collections.abc import Callable
from contextlib import suppress

from barpoint.formats import FormatError, make_mat, make_sgf, read_match
from barpoint.formats.decoding import MAX_FILE_BYTES
from barpoint.rules import Match, NextGame, Settings
from tests.rules.helpers import random_match

SMALL, FACTOR = 200_000, 10
HEAD = "0 point match\nGame 1\nAnn : 0          Bo : 0\n"
ROOT = "(;FF[4]GM[6]"
GAME = random_match(1, Settings(0), money_games=1)


def session(write: Callable[[Match], str]) -> Callable[[int], str]:
    def make(size: int) -> str:
        games = size // len(write(GAME))
        return write(GAME.after(*(NextGame(), *GAME.events) * games))

    return make


def repeated(start: str, piece: str, end: str = "") -> Callable[[int], str]:
    return lambda size: start + piece * (size // len(piece)) + end


SHAPES = {
    "a money session, .mat": session(make_mat),
    "a money session, .sgf": session(make_sgf),
    "blank lines": repeated(HEAD, " \r"),
    "one line of spaces": repeated(HEAD + "1)", " ", "x"),
    "wide empty rows": repeated(HEAD, "1)" + " " * 1900 + "?\n"),
    "tabs and brackets": repeated(HEAD, "x" + "\t (1;" * 380 + "\n"),
    "header tags": repeated("", '; [a "' + '" ' * 900 + "\n"),
    "empty games": repeated(HEAD, "Game 1\nAnn : 0  Bo : 0\n"),
    "an unclosed value": repeated(ROOT + "C[", "\\]"),
    "many values": repeated(ROOT + "MI", "[a]", ")"),
    "many variations": repeated(ROOT, "(;C[])", ")"),
    "brackets and spaces": repeated("x", "( ;"),
}


def seconds(text: str) -> float:
    data, start = text.encode(), time.process_time()
    with suppress(FormatError):
        read_match(data)
    return time.process_time() - start


def main() -> None:
    print(f"Input: processor time for {SMALL * FACTOR / 1e6:g} MB, and its ratio to that for a tenth of the size")
    for name, make in SHAPES.items():
        small, large = seconds(make(SMALL)), seconds(make(SMALL * FACTOR))
        print(f"{name}: {large:.3f} s, ratio {large / small:.1f}")
    print(f"Refusing {MAX_FILE_BYTES + 1:,} bytes: {seconds(' ' * (MAX_FILE_BYTES + 1)) * 1000:.2f} ms")
    print(f"Refusing a million nested brackets: {seconds(ROOT + '(' * 10**6) * 1000:.0f} ms")


if __name__ == "__main__":
    main()
