"""What an import reads: a file, or text that was pasted."""

from typing import Protocol

from barpoint.formats.limits import check_size, size_limit

_PIECE_BYTES = 4_000_000


class File(Protocol):
    name: str
    is_in_a_folder: bool
    """Whether it came with a folder, rather than being picked out."""

    async def size(self) -> int: ...

    async def read(self, start: int, end: int) -> bytes: ...


Source = File | str


async def content_of(source: Source, start: bytes = b"") -> bytes | str:
    """`start` is the file's first bytes, if they have been read. One past its size limit is refused unread."""
    if isinstance(source, str):
        return source
    size = await source.size()
    check_size(size, size_limit((start or await source.read(0, 4))[:4]))
    pieces = [await source.read(at, at + _PIECE_BYTES) for at in range(len(start), size, _PIECE_BYTES)]
    return b"".join([start, *pieces])
