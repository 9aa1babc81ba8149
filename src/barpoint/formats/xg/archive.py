"""The archive inside an eXtreme Gammon file. The layout is from the maker's description of the format."""

import struct
import zlib
from collections.abc import Iterator
from typing import NamedTuple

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
