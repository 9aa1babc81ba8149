"""The archive inside an eXtreme Gammon file. The layout is from the maker's description of the format."""

import struct
import zlib
from collections.abc import Iterator

from barpoint.formats.unpacking import Member, check_unpacked, cut_off, damaged, inflated, unpacked

XG_MARK = b"RGMH"
MAX_XG_BYTES = 300_000_000
"""Unpacked. A game takes about 0.3 MB."""

_HEADER_BYTES = 8232
_END = struct.Struct("<4xI4xIII12x")
_ENTRY = struct.Struct("<256p256xIIII?3x")
_MOST_MEMBERS = 16


def xg_members(data: bytes) -> dict[str, Member]:
    """By extension: `xg` is the match, `xgr` its rollouts and `xgc` its comments."""
    end = len(data) - _END.size
    if end < _HEADER_BYTES:
        raise cut_off()
    count, directory_size, data_size, is_packed = _END.unpack_from(data, end)
    start = end - directory_size - data_size
    if not 0 < count <= _MOST_MEMBERS or start < _HEADER_BYTES:
        raise damaged() if data.endswith(bytes(12)) else cut_off()
    view = memoryview(data)
    bits = zlib.MAX_WBITS if is_packed & 0xFF else None
    directory = b"".join(inflated(view[end - directory_size : end], bits, count * _ENTRY.size))
    if len(directory) != count * _ENTRY.size:
        raise damaged()
    members = {}
    for name, size, packed, offset, checksum, is_stored in _ENTRY.iter_unpack(directory):
        content = view[start + offset : start + offset + packed]
        extension = name.decode("latin-1").lower().rpartition(".")[2]
        members[extension] = Member(content, None if is_stored else zlib.MAX_WBITS, size, checksum)
    check_unpacked(sum(member.size for member in members.values()), MAX_XG_BYTES)
    if "xg" not in members:
        raise damaged()
    return members


def records_of(member: Member, size: int) -> Iterator[tuple[float, bytes]]:
    """Each record of this size, after the share done. An empty one is only a chance to pause."""
    rest, done = b"", 0
    for piece in unpacked(member):
        rest, done = rest + piece, done + len(piece)
        share, whole = done / max(member.size, 1), len(rest) - len(rest) % size
        yield share, b""
        yield from ((share, rest[start : start + size]) for start in range(0, whole, size))
        rest = rest[whole:]
    if rest:
        raise damaged()
