"""A position ID of any kind, found in whatever text came with it."""

import re
from dataclasses import replace
from itertools import product

from barpoint.formats.errors import FormatError, TooLargeError, quoted
from barpoint.formats.ids.gnubg import parse_gnubg_id
from barpoint.formats.ids.ogid import parse_ogid
from barpoint.formats.ids.xgid import BOARD_CHARS, OLD_POSITION_ROUTES, parse_xgid, upgraded_xgid
from barpoint.formats.percent import percent_decode
from barpoint.rules.rule_sets import rules_named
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
# Two lists of checkers and the cube; failing that, whatever follows the label, so that its fault can be named.
_OGID = (
    r"(?:(?i:ogid)[\s*_]{0,9}+[=:][\s*_`\"'“]{0,9}+|(?<![0-9A-Za-z]))"
    r"([0-9a-z]{1,30}+:[0-9a-z]{1,30}+:[WBND?]\d\d?[NOTP](?![0-9A-Za-z])[:0-9A-Za-z]{0,99})"
    r"|(?i:\bogid)\s{0,9}+[=:]\s{0,9}+([:?0-9A-Za-z]{1,150})"
)
_FIBS_BOARD = r"(?i)\bboard:[^:\n]{1,60}:[^:\n]{1,60}(?::-?\d{1,5}){20}"
_FIBS = t("This is a FIBS board line, which Barpoint does not read. Copy the position as an XGID or a GNUbg ID.")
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
    """The state in an XGID, a GNUbg ID or an OGID, whatever text surrounds it. Of several, the first XGID is taken.

    No ID can name a set of rules, so a link adds `&rules=tavla`. Raises a BarpointError that names what is wrong.
    """
    found = find_id(text)
    if found is None:
        raise FormatError(t("{text} is not an XGID, a GNUbg ID or an OGID.", text=quoted(text.strip())))
    state = {"XGID": parse_xgid, "OGID": parse_ogid, "": parse_gnubg_id}[id_prefix(found)](found)
    named = re.search(r"&rules=(\w*)", percent_decode(text))
    return replace(state, settings=replace(state.settings, rules=rules_named(named[1].lower()))) if named else state


def id_prefix(found: str) -> str:
    """For what `find_id` gave. A GNUbg ID has none."""
    return found[:4] if found.startswith(("XGID=", "OGID=")) else ""


def find_id(text: str) -> str | None:
    """What stands where an ID should, sound or not. An XGID or an OGID is given its prefix."""
    if len(text) > MAX_PASTE_CHARS:
        raise TooLargeError(t("That is too long: the limit is {limit} characters.", limit=MAX_PASTE_CHARS))
    text = re.sub(_WRAPPED_BOARD, "", percent_decode(text).translate(_TYPESET).strip())
    ogid, fibs = re.search(_OGID, text), re.search(_FIBS_BOARD, text)
    # Part of either can look like a broken XGID.
    text = re.sub(r"(?i)\bboard:\S++" if fibs else _OGID, " ", text)
    xgid = re.search(_XGIDS[0], text) or re.search(_XGIDS[1], text)
    pair = next(filter(None, (re.search(pattern, text) for pattern in _GNUBG_IDS)), None)
    if xgid:
        board, colon, fields = xgid[2].partition(":")
        boards = {board.replace("–", "-" * en).replace("—", "-" * em) for en, em in product((1, 2), (1, 2, 3))}
        whole = [each for each in boards if len(each) == BOARD_CHARS]
        if len(whole) == 1 or (len(boards) == 1 and not (pair or ogid)):
            found = "XGID=" + (whole or [board])[0] + _trimmed(colon + re.sub("[–—]", "-", fields))
            is_old_link = text[: xgid.start(2)].endswith(tuple(f"#{name}=" for name in OLD_POSITION_ROUTES))
            return upgraded_xgid(found) if is_old_link else found
        if not (pair or ogid):
            raise FormatError(t("Dashes have replaced the hyphens of this XGID. Copy it again as plain text."))
    if ogid:
        return "OGID=" + (ogid[1] or ogid[2]).rstrip(":?")
    if fibs and not pair:
        raise FormatError(_FIBS)
    if pair:
        return ":".join(filter(None, pair.groups()))
    halves = [re.sub(r"[^A-Za-z0-9+/]+$", "", half) for half in re.findall(_GNUBG_LABEL, text)[:2]]
    return ":".join(halves) or None


def _trimmed(fields: str) -> str:
    """Without what follows the last field."""
    ten = re.match(r"(?::-?[0-9A-Za-z]+){9}(?!:?[0-9A-Za-z])", fields)
    return ten[0] if ten else re.sub(r"[^-:0-9A-Za-z][^:]*$", "", fields)
