"""What commands print: JSON for programs, and text that is safe for any terminal."""

import codecs
import io
import json
import sys
import unicodedata
from typing import TextIO

from barpoint.formats.errors import printable

_HANDLER = "barpoint-nearest"
_NEAREST = dict(zip("−–—‘’“”·×▁▂▃▄▅▆▇█", "---''\"\"|x_.,-=+*#", strict=True)) | {"…": "...", "±": "+-"}


def print_json(value: object) -> None:
    """Print one line at once, so that a program at the other end of a pipe can ask and wait."""
    print(json.dumps(value), flush=True)


def print_error(message: object) -> None:
    print(f"barpoint: {printable(message)}", file=sys.stderr)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{('es' if noun.endswith('ch') else 's') * (number != 1)}"


def show_progress(text: str) -> None:
    """In place of the last, where standard error is a terminal. Empty text clears it."""
    if sys.stderr.isatty():
        print(f"\r{text:50}\r", end="", file=sys.stderr, flush=True)


def forgive_encoding(*streams: TextIO) -> None:
    """What a stream cannot hold is written as the nearest thing that it can. A minus sign must never become "?"."""
    codecs.register_error(_HANDLER, _nearest)
    for stream in streams:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=_HANDLER)


def _nearest(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    letter = error.object[error.start]
    plain = unicodedata.normalize("NFKD", letter).encode("ascii", "ignore").decode()
    return _NEAREST.get(letter) or plain or "?", error.start + 1
