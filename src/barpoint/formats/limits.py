"""How much a file may hold. docs/files.md lists these for players."""

from barpoint.formats.errors import TooLargeError, at_line
from barpoint.text import t

MAX_FILE_BYTES = 20_000_000
MAX_ZIP_BYTES = 200_000_000
MAX_BACKUP_BYTES = 2_000_000_000
MAX_MATCHES = 10_000
MAX_ACTIONS = 500_000
MAX_GAME_LINES = 10_000
MAX_LINE_CHARS = 2000
MAX_COMMENT_CHARS = 20_000

ZIP_SIGNATURES = (b"PK\x03\x04", b"PK\x05\x06")


def size_limit(start: bytes) -> int:
    """The most bytes that a file may have which begins with these, of which the first four decide."""
    return MAX_ZIP_BYTES if start.startswith(ZIP_SIGNATURES) else MAX_FILE_BYTES


def check_size(size: int, limit: int = MAX_FILE_BYTES) -> None:
    if size > limit:
        raise TooLargeError(t("The file is larger than {limit} MB, the limit for its kind.", limit=limit // 10**6))


def check_unpacked(size: int, limit: int) -> None:
    if size > limit:
        raise TooLargeError(t("This archive unpacks to more than the limit of {limit} MB.", limit=limit // 10**6))


def check_matches(count: int) -> None:
    if count > MAX_MATCHES:
        raise TooLargeError(t("This holds more than the limit of {limit} matches or files.", limit=MAX_MATCHES))


def check_game(line: int, size: int) -> None:
    if size > MAX_GAME_LINES:
        cause = t("a game, with its remarks, is longer than the limit of {limit} lines.", limit=MAX_GAME_LINES)
        raise TooLargeError(at_line(line, cause) if line else cause)
