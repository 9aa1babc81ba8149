"""Where each match begins in match text."""

import re

from barpoint.formats.errors import FormatError
from barpoint.formats.limits import check_matches
from barpoint.formats.passages import Passage, passages
from barpoint.text import t

# A score line may begin like any of these, but ends with a score.
LENGTH = r"(\d{1,9})[ \t]*+-?(?:points?|pts?)[ \t]++match\b(?![^:\n]*+:[ \t]*+\d++[ \t].*:[ \t]*+\d++[ \t]*+$).*"
MONEY = r"(?:money|unlimited)[ \t]++(?:game|session|match)"
GAME = r"game[ \t]*+#?\d{1,9}[ \t]*+:?"
ROW = r"\d{1,6}[ \t]*+\)[ \t]*+[1-6]{2}:"
TAG_START = r"[;#]?[ \t]*+\[[ \t]*+([a-z][a-z0-9 \t]{0,40}?)[ \t]*+[\"“]"

_LANDMARK = re.compile(
    rf"^[ \t]*+(?:(?P<game>{GAME}[ \t]*+$)|(?P<row>{ROW})|(?P<length>{LENGTH}|{MONEY}[ \t]*+$)|(?P<tag>{TAG_START}))",
    re.IGNORECASE | re.ASCII | re.MULTILINE,
)
_ROOM_FOR_NAMES = 500


def split_mat(text: str) -> list[Passage]:
    """Each match, from its header's first tag, or else from the line that gives its length."""
    starts: list[int] = []
    header: int | None = None
    has_games = False
    for found in _LANDMARK.finditer(text):
        begin = found.start() if header is None else header
        if found["tag"]:
            header = begin
            continue
        if not starts and found["row"] and not found["row"].startswith("1)"):
            continue  # A play that is quoted in a letter.
        if not starts and found["row"] and header is None:
            begin = text.rfind("\n", 0, max(begin - _ROOM_FOR_NAMES, 0)) + 1
        if not starts or (found["length"] and has_games):
            starts.append(begin)
            check_matches(len(starts))
        header, has_games = None, not found["length"]
    if not starts:
        raise FormatError(t("This is not a match: it is not SGF, and has no line such as “7 point match”."))
    return list(passages(text, starts))
