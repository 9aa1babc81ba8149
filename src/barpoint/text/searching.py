"""Finding words whatever their case, their accents, or the keyboard that typed them."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache

# Letters that Unicode does not take apart, and those that Arabic and Persian keyboards type differently.
_LETTERS = str.maketrans(
    {"æ": "ae", "œ": "oe", "þ": "th", "\u200c": None, "\u2068": None, "\u2069": None}
    | dict(zip("øłđðıħيىك’", "olddihییک'", strict=True))
)


def plain(text: str) -> str:
    return re.sub(r"[^\0-\x7f]", lambda found: _plain_letter(found[0]), text).lower()


@cache
def _plain_letter(letter: str) -> str:
    bare = (char for char in unicodedata.normalize("NFKD", letter.casefold()) if not unicodedata.combining(char))
    return "".join(str(int(char)) if char.isdecimal() else char for char in bare).casefold().translate(_LETTERS)


def finder(query: str) -> Callable[[str], bool]:
    """A test of `plain` text for every word of the query. A short number must stand whole: 7 is not in 2027."""
    patterns = [
        re.compile(rf"(?<![\d.-]){word}(?![\d.-])" if word.isdecimal() and len(word) < 3 else re.escape(word))
        for word in plain(query).split()
    ]
    return lambda text: all(pattern.search(text) for pattern in patterns)
