"""The archive inside an eXtreme Gammon file, and its comments. The layout is from the maker's description."""

import re
import struct
import zlib
from collections.abc import Iterator
from typing import NamedTuple

from striprtf.striprtf import rtf_to_text

from barpoint.formats.comments import clean_comment
from barpoint.formats.errors import FormatError
from barpoint.formats.limits import check_unpacked
from barpoint.formats.zips import CUT_OFF, DAMAGED

XG_SIGNATURE = b"RGMH"
MAX_XG_BYTES = 300_000_000
"""Unpacked. A game takes about 0.3 MB."""

_HEADER_BYTES = 8232
_END = struct.Struct("<4xI4xIII12x")
_ENTRY = struct.Struct("<256p256xIIII?3x")
_MOST_MEMBERS = 16

MAX_COMMENTS_BYTES = 10_000_000

_MOST_COMMENTS = 100_000


class Member(NamedTuple):
    packed: bytes
    is_stored: bool
    size: int
    checksum: int

    def content(self) -> bytes:
        content = self.packed if self.is_stored else _inflated(self.packed, self.size)
        if (len(content), zlib.crc32(content)) != (self.size, self.checksum):
            raise damaged()
        return content

    def records(self, size: int) -> Iterator[bytes]:
        content = self.content()
        if len(content) % size:
            raise damaged()
        return (content[start : start + size] for start in range(0, len(content), size))


def damaged() -> FormatError:
    return FormatError(DAMAGED)


def xg_members(data: bytes) -> dict[str, Member]:
    """By extension: `xg` is the match, `xgr` its rollouts and `xgc` its comments."""
    end = len(data) - _END.size
    if end < _HEADER_BYTES:
        raise FormatError(CUT_OFF)
    count, directory_size, data_size, is_packed = _END.unpack_from(data, end)
    start = end - directory_size - data_size
    if not 0 < count <= _MOST_MEMBERS or start < _HEADER_BYTES:
        raise FormatError(DAMAGED if data.endswith(bytes(12)) else CUT_OFF)
    directory = data[end - directory_size : end]
    directory = _inflated(directory, count * _ENTRY.size) if is_packed & 0xFF else directory
    if len(directory) != count * _ENTRY.size:
        raise damaged()
    members = {}
    for name, size, packed, offset, checksum, is_stored in _ENTRY.iter_unpack(directory):
        extension = name.decode("latin-1").lower().rpartition(".")[2]
        members[extension] = Member(data[start + offset : start + offset + packed], is_stored, size, checksum)
    check_unpacked(sum(member.size for member in members.values()), MAX_XG_BYTES)
    if "xg" not in members:
        raise damaged()
    return members


def _inflated(packed: bytes, size: int) -> bytes:
    """At most one byte more than its stated size, whatever it really holds."""
    try:
        return zlib.decompressobj().decompress(packed, size + 1)
    except zlib.error:
        raise damaged() from None


class CommentFile:
    """Rich text (RTF), one comment to a line."""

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
