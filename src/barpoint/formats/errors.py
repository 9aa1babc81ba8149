"""Ways for text to be unreadable."""

from barpoint.errors import BarpointError, Remedy
from barpoint.text import t


class FormatError(BarpointError):
    """Text or bytes that do not hold what they should."""


class WholeMatchError(FormatError):
    """A fault that spoils the whole match, where any other would cost only the game that it is in."""


class TooLargeError(WholeMatchError):
    """Input past its stated size limit."""


class NewerVersionError(FormatError):
    """Something written by a later version of Barpoint."""

    remedy = Remedy.UPDATE


class CutOffError(FormatError):
    """A link that has lost its end."""


class AlteredError(FormatError):
    """A link whose checksum does not fit."""


def at_line(line: int, cause: str) -> str:
    return t("Line {line}: {text}", line=str(line), text=cause)


def error_at(line: int, cause: str) -> FormatError:
    return FormatError(at_line(line, cause))


def printable(text: object) -> str:
    """One line, with spaces for control characters. The joiners stay, because emoji and some scripts need them."""
    return "".join(char if char.isprintable() or char in "\u200c\u200d" else " " for char in str(text))


def quoted(text: str, limit: int = 40) -> str:
    """A user's text made fit for a one-line message."""
    return f"“{printable(text[:limit])}{'…' if len(text) > limit else ''}”"
