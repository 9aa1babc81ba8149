"""eXtreme Gammon's comments, which it keeps as rich text (RTF), one to a line."""

import re

from striprtf.striprtf import rtf_to_text

from barpoint.formats.comments import clean_comment
from barpoint.formats.limits import check_unpacked
from barpoint.formats.xg.archive import Member

MAX_COMMENTS_BYTES = 10_000_000

_MOST_COMMENTS = 100_000


class CommentFile:
    def __init__(self, member: Member | None) -> None:
        check_unpacked(member.size if member else 0, MAX_COMMENTS_BYTES)
        self._lines = dict(enumerate(member.content().split(b"\r\n", _MOST_COMMENTS) if member else ()))

    def take(self, number: int) -> str:
        """Each comment is given once, so that a damaged file cannot multiply a long one."""
        return comment_text(self._lines.pop(number, b"").replace(b"\1\2", b"\r\n"))


def comment_text(rtf: bytes) -> str:
    text = rtf.decode("cp1252", "replace")
    if text.lstrip().startswith("{"):
        # The library would cut in two a Japanese character whose second byte is written as a letter.
        text = re.sub(r"(\\'[89a-f][0-9a-f])([@-Z^-z])", lambda found: rf"{found[1]}\'{ord(found[2]):02x}", text)
        try:
            text = rtf_to_text(text, errors="replace")  # type: ignore[no-untyped-call]
        except (ValueError, LookupError, TypeError):  # The library trusts the numbers in its input.
            return ""
    return clean_comment(text.replace("\xa0", " "))
