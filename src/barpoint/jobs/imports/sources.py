"""What an import reads: a file, or text that was pasted. And what reading gives."""

from collections.abc import AsyncIterator
from typing import Protocol

from barpoint.formats.results import Found, Refused
from barpoint.text import t

PASTED = t("Pasted text")


class File(Protocol):
    name: str
    is_in_a_folder: bool
    """Whether it came with a folder, rather than being picked out."""

    async def size(self) -> int: ...

    async def read(self, start: int, end: int) -> bytes: ...


class UnzippedFile:
    is_in_a_folder = False

    def __init__(self, name: str, content: bytes) -> None:
        self.name, self._content = name, content

    async def size(self) -> int:
        return len(self._content)

    async def read(self, start: int, end: int) -> bytes:
        return self._content[start:end]


Source = File | str
Dropped = AsyncIterator[File] | str
"""One file, all that is in a folder, or text."""
Result = Found | Refused | File
"""A File is a backup, which the page restores itself."""


def name_of(source: Source) -> str:
    return PASTED if isinstance(source, str) else source.name
