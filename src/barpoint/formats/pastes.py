"""What sort of thing a pasted text is."""

import re

from barpoint.formats.errors import FormatError
from barpoint.formats.ids.find import MAX_PASTE_CHARS, find_id
from barpoint.formats.other_formats import is_other_format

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
    return is_other_format(start) or (re.search(_SIGNS_OF_A_MATCH, start) is not None and not holds_an_id(start))


def holds_an_id(text: str) -> bool:
    """Sound or not."""
    try:
        return find_id(text[:MAX_PASTE_CHARS]) is not None
    except FormatError:
        return True
