"""What sort of thing a pasted text is."""

import re

from barpoint.formats.errors import FormatError
from barpoint.formats.ids.find import MAX_PASTE_CHARS, find_id

_MOVES = r"(?i)gm\[6\]|\d\)\s{1,99}[1-6]{2}:|^[>\s]{0,9}game \d{1,9}\s{0,99}?$"


def holds_a_match(text: str) -> bool:
    """A match may hold IDs, and a copied position may speak of its match, so the moves decide."""
    start = text[:MAX_PASTE_CHARS]
    has_moves = re.search(_MOVES, start, re.MULTILINE) is not None
    return has_moves or ("point match" in start.lower() and not holds_an_id(start))


def holds_an_id(text: str) -> bool:
    """Sound or not."""
    try:
        return find_id(text[:MAX_PASTE_CHARS]) is not None
    except FormatError:
        return True
