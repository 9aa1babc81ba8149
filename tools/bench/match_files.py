"""Time and memory in reading, against size, for real matches and for the worst shapes of input.

.venv/bin/python -m tools.bench.match_files [WORD ...]

Words choose the shapes whose names hold them.
"""

import gc
import io
import sys
import time
import tracemalloc
import zipfile
from collections import deque
from collections.abc import Callable

from barpoint.formats import make_mat, make_sgf
from barpoint.formats.limits import MAX_FILE_BYTES
from barpoint.formats.match_file import read_all
from barpoint.formats.results import Found
from barpoint.rules import Match, NextGame, Settings
from tests.files import xg_writer
from tests.rules.helpers import random_match

FACTOR = 10
HEAD = "0 point match\nGame 1\nAnn : 0          Bo : 0\n"
GAME_HEAD = "Game 1\nAnn : 0          Bo : 0\n"
SGF = "(;FF[4]GM[6]"
GAME = random_match(1, Settings(0), money_games=1)

Maker = Callable[[int], bytes]


def session(write: Callable[[Match], str | bytes]) -> Maker:
    def make(games: int) -> bytes:
        data = write(GAME.after(*(NextGame(), *GAME.events) * (games - 1)))
        return data.encode() if isinstance(data, str) else data

    return make


def repeated(start: str, piece: str, end: str = "", encoding: str = "utf-8") -> Maker:
    return lambda size: (start + piece * ((size - 100) // len(piece.encode(encoding))) + end).encode(encoding)


def zipped(content: str) -> Maker:
    def make(files: int) -> bytes:
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
            for number in range(files):
                archive.writestr(f"2024/match {number}.mat", content)
        return buffer.getvalue()

    return make


# Each with its larger size: games, files or bytes.
SHAPES: dict[str, tuple[Maker, int]] = {
    "400 games, .mat": (session(make_mat), 400),
    "400 games, .sgf": (session(make_sgf), 400),
    "400 games, .xg": (session(xg_writer.xg_file), 400),
    "500 matches in a zip": (zipped(make_mat(GAME)), 500),
    "10,000 empty files in a zip": (zipped(""), 10_000),
    "20 MB of one-letter lines": (repeated("", "a\n"), MAX_FILE_BYTES),
    "20 MB of one-letter lines in a game": (repeated(HEAD, "a\n"), MAX_FILE_BYTES),
    "20 MB of Windows-1251": (repeated("", "Иван Петров\r\n", encoding="cp1251"), MAX_FILE_BYTES),
    "20 MB of quoted UTF-16": (repeated("", "> [a]\n", encoding="utf-16-le"), MAX_FILE_BYTES),
    "20 MB of blank lines": (repeated(HEAD, " \r"), MAX_FILE_BYTES),
    "20 MB of spaces on one line": (repeated(HEAD + "1)", " ", "x"), MAX_FILE_BYTES),
    "20 MB of an unclosed value": (repeated(SGF + "C[", "\\]"), MAX_FILE_BYTES),
    "2 MB of one-letter lines in many games": (repeated(HEAD, "a\n" * 5000 + GAME_HEAD), 2_000_000),
    "2 MB of wide empty rows": (repeated(HEAD, "1)" + " " * 1900 + "?\n"), 2_000_000),
    "2 MB of tabs and brackets": (repeated(HEAD, "x" + "\t (1;" * 380 + "\n"), 2_000_000),
    "2 MB of header tags": (repeated("1 point match\n", '; [a "' + '" ' * 900 + "\n"), 2_000_000),
    "2 MB of empty games": (repeated(HEAD, GAME_HEAD), 2_000_000),
    "2 MB of many values": (repeated(SGF, "MI" + "[a]" * 60_000, ")"), 2_000_000),
    "2 MB of variations": (repeated(SGF, "(;C[])", ")"), 2_000_000),
    "2 MB of brackets and spaces": (repeated("x", "( ;"), 2_000_000),
}


def timed(data: bytes) -> tuple[float, str]:
    """Processor time, and the first result."""
    gc.collect()
    start, results = time.process_time(), read_all("", data)
    first = next(results)
    deque(results, maxlen=0)
    return time.process_time() - start, "read" if isinstance(first, Found) else str(first.error)[:50]


def peak_megabytes(data: bytes) -> float:
    tracemalloc.start()
    for _ in read_all("", data):
        pass
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def main() -> None:
    names = [name for name in SHAPES if not sys.argv[1:] or any(word in name for word in sys.argv[1:])]
    print("Each figure is followed by its ratio to that for a tenth of the input.")
    for name in names:
        make, size = SHAPES[name]
        small, large = make(size // FACTOR), make(size)
        (before, _), (seconds, told) = timed(small), timed(large)
        least, most = peak_megabytes(small), peak_megabytes(large)
        print(
            f"{name}: {seconds:.2f} s ({seconds / before:.1f}), {most:.1f} MB ({most / least:.1f}),",
            told,
            flush=True,
        )
    bomb = xg_writer.archive({"temp.xg": b"x"}, stated_size=2**31)
    for name, data in {"past 20 MB": bytes(MAX_FILE_BYTES + 1), "an .xg that would unpack to 2 GB": bomb}.items():
        print(f"Refusing {name}: {timed(data)[0] * 1000:.2f} ms")


if __name__ == "__main__":
    main()
