"""Formats that Barpoint does not read. Each is refused by its name, with what to bring in its place."""

import re

from barpoint.formats.errors import FormatError
from barpoint.text import t

DOCUMENT = t("This is a document, not plain text. Export the match as .mat, .txt or .sgf instead.")
FIBS_BOARD = re.compile(r"\bboard:[^:\n]{1,60}:[^:\n]{1,60}(?::-?\d{1,5}){20}", re.IGNORECASE)
FIBS = t("This is a FIBS board line, which Barpoint does not read. Copy the position as an XGID or a GNUbg ID instead.")
EXTENSIONS = (".ogxm", ".match", ".bgf")

_OGXM = t("This is an OGXM file from HedgeHog or GammonView. Export the match there as .mat instead.")
_BGAMMON = t("This is a bgammon.org replay (.match), which Barpoint does not read. Bring the match as .mat or .sgf.")
_BY_START = {
    r"PK\x03\x04": t("This is a zip archive. Unpack it, and open the match files inside."),
    r"\x1f\x8b|Rar!\x1a|7z\xbc\xaf": t("This is a gzip, RAR or 7z archive. Unpack it first."),
    r"%PDF-|\{\\rtf|\xd0\xcf\x11\xe0": DOCUMENT,
    r'\{"format":"BGF"': t("This is a BGBlitz file. Open it in BGBlitz, and export the match as .mat."),
    r'OGXM|\s*+\{.*"(?:ogxm\w*|player_white)"': _OGXM,
    r"\s*+(?:bgammon-replay \d|i (?:\d{9,} )?\S+ \S+(?: \d+){6})": _BGAMMON,
}
_BY_EXTENSION = {".ogxm": _OGXM, ".match": _BGAMMON}


def is_other_format(start: str) -> bool:
    return any(re.match(pattern, start, re.DOTALL) for pattern in _BY_START)


def refuse_other_formats(start: str) -> None:
    """Takes the beginning of a file: its text, or its bytes as Latin-1."""
    for pattern, advice in _BY_START.items():
        if re.match(pattern, start, re.DOTALL):
            raise FormatError(advice)


def named_by_extension(name: str, error: FormatError) -> FormatError:
    """A better refusal for a file whose content says nothing about what it is."""
    advice = _BY_EXTENSION.get(name[name.rfind(".") :].lower())
    return FormatError(advice) if advice else error
