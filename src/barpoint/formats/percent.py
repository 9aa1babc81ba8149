"""Percent-encoding, as mail and chat apps apply it to links and IDs."""

import re


def percent_decode(text: str) -> str:
    """Undo percent-encoding of ASCII, which mail filters may have applied more than once."""
    return re.sub("%(?:25)*([0-9A-Fa-f]{2})", lambda found: chr(int(found[1], 16)), text)
