"""A file's bytes as text, whatever saved them."""

import codecs

from barpoint.formats.errors import FormatError, TooLargeError

MAX_FILE_BYTES = 20_000_000

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_SIGNATURES = {
    b"RGMH": "This is a binary eXtreme Gammon file (.xg or .xgp). Open it in eXtreme Gammon, choose File, Export, "
    "and export the match as text (.txt or Jellyfish .mat).",
    b"PK\x03\x04": "This is a zip archive. Unpack it, and open the match files inside.",
    b"\x1f\x8b": "This file is compressed with gzip. Unpack it first.",
    b"%PDF-": "This is a PDF document. Export the match as text (.mat, .txt) or .sgf instead.",
    b"{\\rtf": "This file was saved as rich text (RTF). Save it as plain text instead.",
    b'{"format":"BGF"': "This is a BGBlitz file. Open it in BGBlitz, and export the match as .mat.",
}
_SPACES = "\xa0\u2007\u2009\u202f\u3000\f\v"
_INVISIBLE = "\ufeff\u200b\x1a"


def check_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise TooLargeError(f"The file is larger than {MAX_FILE_BYTES // 10**6} MB, the limit for a match.")


def decode(data: bytes | str) -> str:
    """Text with plain spaces and `\\n` line ends. Raises FormatError for what is not text."""
    check_size(len(data))
    text = (data if isinstance(data, str) else _text_of(bytes(data))).rstrip("\0")
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise FormatError(f"Line {line}: this is binary data, not the text of a match.")
    for line_end in ("\r\r\n", "\r\n", "\r", "\x85", "\u2028", "\u2029"):
        text = text.replace(line_end, "\n")
    for space in _SPACES:
        text = text.replace(space, " ")
    for mark in _INVISIBLE:
        text = text.replace(mark, "")
    return text


def _text_of(data: bytes) -> str:
    for signature, advice in _SIGNATURES.items():
        if data.startswith(signature):
            raise FormatError(advice)
    if encoding := _wide_encoding(data):
        try:
            return data.decode(encoding)
        except UnicodeDecodeError as error:
            line = data[: error.start].decode(encoding, "replace").count("\n") + 1
            raise FormatError(f"Line {line}: the {encoding[:6].upper()} text is damaged or cut off.") from None
    data = data.removeprefix(codecs.BOM_UTF8)
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # With no mark, UTF-16 shows itself by the zero in every other byte.
    even, odd = data[:400:2], data[1:400:2]
    if odd.count(0) > len(odd) / 2 > even.count(0):
        return "utf-16-le"
    if even.count(0) > len(even) / 2 > odd.count(0):
        return "utf-16-be"
    return None
