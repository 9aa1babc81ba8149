"""What sort of thing a file or a pasted text is. A format that Barpoint does not read is refused by its name."""

import re

from barpoint.formats.errors import FormatError
from barpoint.formats.ids.find import MAX_PASTE_CHARS, find_id
from barpoint.text import t

BACKUP_FORMAT = "barpoint-backup"
DOCUMENT = t("This is a document, not plain text. Export the match as .mat, .txt or .sgf instead.")

_OGXM = t("This is an OGXM file from HedgeHog or GammonView. Export the match there as .mat instead.")
_BGAMMON = t("This is a bgammon.org replay (.match), which Barpoint does not read. Bring the match as .mat or .sgf.")
_BGBLITZ = t("This is a BGBlitz file. Open it in BGBlitz, and export the match as .mat.")
_BY_START = {
    r"PK\x03\x04": t("This is a zip archive. Unpack it, and open the match files inside."),
    r"\x1f\x8b|Rar!\x1a|7z\xbc\xaf": t("This is a gzip, RAR or 7z archive. Unpack it first."),
    r"%PDF-|\{\\rtf|\xd0\xcf\x11\xe0": DOCUMENT,
    r'\{"format":"BGF"': _BGBLITZ,
    r'OGXM|\s*+\{.*"(?:ogxm\w*|player_white)"': _OGXM,
    r"\s*+(?:bgammon-replay \d|i (?:\d{9,} )?\S+ \S+(?: \d+){6})": _BGAMMON,
}
_BY_EXTENSION = {".ogxm": _OGXM, ".match": _BGAMMON, ".bgf": _BGBLITZ}
_EXTENSIONS = (".mat", ".txt", ".gam", ".sgf", ".xg", ".xgp", ".zip", *_BY_EXTENSION)
_JUNK = ("__macosx", "thumbs.db", "desktop.ini")
_START_CHARS = 4000

_SGF = r'gm\["?6"?\]'
_GAME = r"^[>\s]{0,40}+game[ \t#]{0,9}+\d{1,9}[ \t\r:]{0,99}+$"
_SIGNS_OF_A_MATCH = rf"(?im){_SGF}|{_GAME}|\d\)\s{{1,99}}[1-6]{{2}}:|point match"
# A game's heading, its names and score, and then its first row or its set-up position.
_WHOLE_GAME = rf"(?im){_SGF}|{_GAME}[>\s]*+.{{1,300}}: *\d+\s[^:]{{1,300}}: *\d+[>\s]++(?:1\)|; *set pos|wins|losses)"
_FULL_ROW = r"\d\)\s++[1-6]{2}:.{0,60}\s[1-6]{2}:"
_MOST_ROWS_IN_A_POST = 8


def holds_a_match(text: str) -> bool:
    """A match may hold IDs, and a post about a position may name its game and list plays, so a whole game decides."""
    start = text[:MAX_PASTE_CHARS]
    if re.search(_WHOLE_GAME, start) or len(re.findall(_FULL_ROW, start)) > _MOST_ROWS_IN_A_POST:
        return True
    return bool(advice_by_content(start) or (re.search(_SIGNS_OF_A_MATCH, start) and not holds_an_id(start)))


def holds_an_id(text: str) -> bool:
    """Sound or not."""
    try:
        return find_id(text[:MAX_PASTE_CHARS]) is not None
    except FormatError:
        return True


def is_backup(content: bytes) -> bool:
    start = content[:200]
    return start.removeprefix(b"\xef\xbb\xbf").lstrip().startswith(b"{") and BACKUP_FORMAT.encode() in start


def advice_by_content(content: bytes | str) -> str:
    """For a format that Barpoint does not read: its name, and what to bring instead. Otherwise nothing."""
    start = content[:_START_CHARS] if isinstance(content, str) else content[:_START_CHARS].decode("latin-1")
    return next((advice for pattern, advice in _BY_START.items() if re.match(pattern, start, re.DOTALL)), "")


def advice_by_extension(name: str) -> str:
    return _BY_EXTENSION.get(name[name.rfind(".") :].lower(), "")


def has_match_extension(name: str) -> bool:
    """Any other file that is no match is passed over without complaint."""
    return name.lower().endswith(_EXTENSIONS)


def is_junk(path: str) -> bool:
    """What operating systems leave in folders, and anything hidden."""
    return any(part in _JUNK or (part.startswith(".") and part.strip(".")) for part in path.lower().split("/"))
