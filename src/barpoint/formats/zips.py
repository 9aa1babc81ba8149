"""The files in a zip, and in the zips inside it."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress

from barpoint.formats.errors import FormatError, TooLargeError, printable
from barpoint.formats.kinds import DOCUMENT, is_junk
from barpoint.formats.limits import ZIP_SIGNATURES, check_matches, check_size, check_unpacked, size_limit
from barpoint.text import t

MAX_UNPACKED_BYTES = 500_000_000
MAX_DEPTH = 3
DAMAGED = t("This archive is damaged.")
CUT_OFF = t("This archive is cut off: its end is missing. Copy or download it again.")

_DOCUMENT_PARTS = {"[Content_Types].xml", "META-INF/manifest.xml"}
_ENTRIES_PER_FILE = 4  # Folders and junk have entries too.
_ENCRYPTED, _NAMED_IN_UTF8 = 0x1, 0x800
_ZIPFILE_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, OverflowError, NotImplementedError, OSError)


class Unzipper:
    """Its limits hold for a zip and all the zips inside it together."""

    def __init__(self) -> None:
        self._files = self._bytes = 0

    def files(self, name: str, data: bytes | str, depth: int = 1) -> Iterator[tuple[str, bytes | str | FormatError]]:
        """Each file's path, with its content or why that cannot be had. Anything but a zip is its own only file."""
        if isinstance(data, str) or not data.startswith(ZIP_SIGNATURES):
            yield name, data
            return
        try:
            archive, entries = self._open(data, depth)
        except FormatError as error:
            yield name, error
            return
        for entry in entries:
            path = f"{name}/{_name(entry)}"
            try:
                content = _content(archive, entry)
            except FormatError as error:
                yield path, error
            else:
                yield from self.files(path, content, depth + 1)

    def _open(self, data: bytes, depth: int) -> tuple[zipfile.ZipFile, list[zipfile.ZipInfo]]:
        check_size(len(data), size_limit(data))
        if depth > MAX_DEPTH:
            raise TooLargeError(t("Zips inside zips are read only {limit} deep.", limit=MAX_DEPTH))
        check_matches(data.count(b"PK\1\2") // _ENTRIES_PER_FILE)  # Before `zipfile` spends time on them all.
        try:
            archive = zipfile.ZipFile(io.BytesIO(data))
        except _ZIPFILE_ERRORS:
            raise FormatError(DAMAGED if b"PK\5\6" in data[-(2**16) : -18] else CUT_OFF) from None
        if _DOCUMENT_PARTS.intersection(archive.namelist()):
            raise FormatError(DOCUMENT)
        entries = [each for each in archive.infolist() if not (_name(each).endswith("/") or is_junk(_name(each)))]
        if not entries:
            raise FormatError(t("The file is empty."))
        size = sum(max(each.file_size, each.compress_size) for each in entries if each.file_size <= _limit(each))
        check_matches(self._files + len(entries))
        check_unpacked(self._bytes + size, MAX_UNPACKED_BYTES)
        self._files, self._bytes = self._files + len(entries), self._bytes + size
        return archive, sorted(entries, key=_name)


def _limit(entry: zipfile.ZipInfo) -> int:
    return size_limit(ZIP_SIGNATURES[0] if entry.filename.lower().endswith(".zip") else b"")


def _content(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    # Of the methods, `zipfile` keeps only deflate to the size that is asked for.
    if entry.flag_bits & _ENCRYPTED or entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        cause = t("This file has a password, or is packed in a way that Barpoint cannot undo. Unpack it first.")
        raise FormatError(cause)
    check_size(entry.file_size, _limit(entry))
    try:
        with archive.open(entry) as file:
            return file.read(entry.file_size + 1)
    except _ZIPFILE_ERRORS:
        raise FormatError(DAMAGED) from None


def _name(entry: zipfile.ZipInfo) -> str:
    name = entry.filename
    if not entry.flag_bits & _NAMED_IN_UTF8:
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()  # macOS writes UTF-8 without saying so.
    return printable(name[:1000].replace("\\", "/"))
