"""Match files on disk."""

import os
import sys
import tempfile
from pathlib import Path

from barpoint.formats.decoding import MAX_FILE_BYTES
from barpoint.formats.errors import FormatError
from barpoint.formats.match_file import read_match
from barpoint.rules.match import Match

FILE_HELP = "a .mat, .txt or .sgf match, or - for standard input"


def read_match_file(name: str) -> Match:
    """Reads one byte past the size limit at most, so that an endless source is refused too."""
    if name == "-" and sys.stdin is not None:
        data = sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
    else:
        with open(name, "rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    try:
        return read_match(data)
    except FormatError as error:
        raise type(error)(f"{name}: {error}") from None


def write_whole(path: Path, text: str) -> None:
    """Write beside the file and then swap, so that a failure leaves whatever was there."""
    target = Path(os.path.realpath(path))
    try:
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".barpoint-") as folder:
            draft = Path(folder, "draft")
            draft.write_bytes(text.encode("utf-8"))
            if target.is_file():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
