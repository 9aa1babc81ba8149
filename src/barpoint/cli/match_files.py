"""Match files on disk."""

import errno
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
    if name == "-":
        if sys.stdin is None:
            raise FormatError("Standard input is closed, so there is no match to read.")
        data = sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
    elif not name:
        raise FormatError("The name of the match file is empty.")
    else:
        with open(name, "rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    try:
        return read_match(data)
    except FormatError as error:
        raise type(error)(f"{name}: {error}") from None


def is_same_file(name: str, path: Path) -> bool:
    """Whether a match is being read from this path, by any of its names or through standard input."""
    try:
        return os.path.samestat(os.fstat(sys.stdin.fileno()) if name == "-" else os.stat(name), path.stat())
    except OSError:
        return False


def write_whole(path: Path, text: str) -> None:
    """Write beside the file and then swap, so that a failure leaves whatever was there."""
    target = Path(os.path.realpath(path))
    try:
        if target.exists() and not target.is_file():
            target.write_bytes(text.encode("utf-8"))  # A swap would destroy a pipe or a device.
            return
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".barpoint-") as folder:
            draft = Path(folder, "draft")
            draft.write_bytes(text.encode("utf-8"))
            if target.is_file():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
