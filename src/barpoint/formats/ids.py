"""Either kind of position ID, told apart by its shape."""

import re

from barpoint.formats.errors import FormatError, TooLargeError, quoted
from barpoint.formats.gnubg_id import parse_gnubg_id
from barpoint.formats.xgid import parse_xgid
from barpoint.rules.state import State

MAX_ID_CHARS = 500


def parse_id(text: str) -> State:
    """The state in an XGID or a GNUbg ID. Raises a BarpointError that names what is wrong with it."""
    if len(text) > MAX_ID_CHARS:
        raise TooLargeError(f"That is too long for a position ID, which has at most {MAX_ID_CHARS} characters.")
    text = text.strip().strip("\ufeff\"'").strip()
    labelled = re.search(r"(?i)(gnubg|position|match)\s*id", text)
    if not labelled and (text.lower().startswith("xgid") or text.count(":") > 1 or "-" in text):
        return parse_xgid(text)
    if labelled or re.search(r"(^|[:\s])[A-Za-z0-9+/]{14}($|[:\s])", text):
        return parse_gnubg_id(text)
    raise FormatError(f"{quoted(text)} is neither an XGID nor a GNUbg ID.")
