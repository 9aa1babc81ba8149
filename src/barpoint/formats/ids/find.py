"""A position ID of either kind, found in whatever text came with it."""

import re
from itertools import product

from barpoint.formats.errors import FormatError, TooLargeError, quoted
from barpoint.formats.ids.gnubg import parse_gnubg_id
from barpoint.formats.ids.xgid import BOARD_CHARS, parse_xgid
from barpoint.formats.links.base62 import percent_decode
from barpoint.rules.state import State
from barpoint.text import t

MAX_ID_CHARS = 500
"""For an ID alone, as in a link."""
MAX_PASTE_CHARS = 100_000

_TYPESET = str.maketrans("‐‑‒−－：", "-----:", "\xad\u200b\u200e\u200f\u2060\u2066\u2067\u2068\u2069\ufeff")
_WRAPPED_BOARD = r"(?<=[-A-Za-z]) ?\r?\n[> ]*+(?=[-A-Za-z]{0,25}:\d+:-?\d:)"
_LABEL = r"(?<!#)xgid[\s*_\]]{0,9}+[=:]?[\s*_`\"'“]{0,9}+"
# A board with fields after it; failing that, whatever follows the label, so that its fault can be named.
_XGIDS = (
    rf"(?i)({_LABEL}|(?<![-–—a-z]))([-–—a-z]{{9,40}}+:\d{{1,2}}:[-–—]?\d:\S{{0,99}})",
    r"(?i)(xgid\s{0,9}+[=:]\s{0,9}+|^(?=[-a-z]{5,40}:\d|-[-a-z]{9}))([!-~–—]{1,99})",
)
_TOKEN = "[A-Za-z0-9+/]"
# A Position ID ends in unused bits, as does a Match ID, which tells them from words of the same length.
_GNUBG_IDS = (
    rf"(?<![A-Za-z0-9+])({_TOKEN}{{14}}):({_TOKEN}{{12}})(?!{_TOKEN})",
    rf"(?<!{_TOKEN})({_TOKEN}{{12}}):({_TOKEN}{{14}})(?!{_TOKEN})",
    rf"(?s)(?<!{_TOKEN})({_TOKEN}{{13}}[AQgw])(?!{_TOKEN}).{{1,99}}?(?<!{_TOKEN})({_TOKEN}{{11}}[A-H])(?!{_TOKEN})",
    rf"^\W{{0,9}}?(?![A-Z]?[a-z]{{11}})({_TOKEN}{{14}}|{_TOKEN}{{12}}(?=\s+{_TOKEN}{{14}}))(?:[\s:]++({_TOKEN}*))?\W{{0,9}}$",
)
_GNUBG_LABEL = (
    rf"(?i)\b(?:gnubg|gnu backgammon|position|match)[ _-]?id\b\s{{0,9}}+(?:[:=] *+|(?={_TOKEN}{{9}}))(\S{{1,99}})"
)


def parse_id(text: str) -> State:
    """The state in an XGID or a GNUbg ID, whatever text surrounds it. Of several, the first XGID is taken.

    Raises a BarpointError that names what is wrong with it.
    """
    found = find_id(text)
    if found is None:
        raise FormatError(t("{text} is neither an XGID nor a GNUbg ID.", text=quoted(text.strip())))
    if is_xgid(found):
        return parse_xgid(found, is_from_link=not found.startswith("XGID="))
    return parse_gnubg_id(found)


def is_xgid(found: str) -> bool:
    """For what `find_id` gave."""
    return found.startswith("XGID=") or "-" in found or found.count(":") > 1


def find_id(text: str) -> str | None:
    """What stands where an ID should, sound or not. An XGID keeps its prefix, unless it had none or was in a link."""
    if len(text) > MAX_PASTE_CHARS:
        raise TooLargeError(t("That is too long: the limit is {limit} characters.", limit=MAX_PASTE_CHARS))
    text = re.sub(_WRAPPED_BOARD, "", percent_decode(text).translate(_TYPESET).strip())
    xgid = re.search(_XGIDS[0], text) or re.search(_XGIDS[1], text)
    pair = next(filter(None, (re.search(pattern, text) for pattern in _GNUBG_IDS)), None)
    if xgid:
        board, colon, fields = xgid[2].partition(":")
        boards = {board.replace("–", "-" * en).replace("—", "-" * em) for en, em in product((1, 2), (1, 2, 3))}
        whole = [each for each in boards if len(each) == BOARD_CHARS]
        if len(whole) == 1 or (len(boards) == 1 and not pair):
            return "XGID=" * bool(xgid[1]) + (whole or [board])[0] + _trimmed(colon + re.sub("[–—]", "-", fields))
        if not pair:
            raise FormatError(t("Dashes have replaced the hyphens of this XGID. Copy it again as plain text."))
    if pair:
        return ":".join(filter(None, pair.groups()))
    halves = [re.sub(r"[^A-Za-z0-9+/]+$", "", half) for half in re.findall(_GNUBG_LABEL, text)[:2]]
    return ":".join(halves) or None


def _trimmed(fields: str) -> str:
    """Without what follows the last field."""
    ten = re.match(r"(?::-?[0-9A-Za-z]+){9}(?!:?[0-9A-Za-z])", fields)
    return ten[0] if ten else re.sub(r"[^-:0-9A-Za-z][^:]*$", "", fields)
