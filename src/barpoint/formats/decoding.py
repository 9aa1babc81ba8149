"""A file's bytes as plain text."""

import codecs
import html
import re
import unicodedata
from contextlib import suppress

from charset_normalizer import from_bytes

from barpoint.formats.codepages import Assumption, CodePage
from barpoint.formats.errors import FormatError, error_at, quoted
from barpoint.text import t

_WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"]
_HEAD_BYTES = 256
# Programs write Latin-1 or UTF-8 in SGF's CA whatever they really use, so those two say nothing.
_DECLARED = re.compile(rb"\]\s*CA\[(?!iso.?8859.?1\]|latin|utf)([-\w]{3,20})\]", re.IGNORECASE)
# In the Asian code pages, a character's second byte may be ASCII.
_WORD_BEYOND_ASCII = re.compile(rb"[A-Za-z]{0,12}+(?=[\x80-\x9f\xa1-\xff])(?:[\x80-\xff][@\[\\^-~]?|[A-Za-z]){1,24}")
_PLAIN = {
    **dict.fromkeys(("\r\r\n", "\r\n", "\r", "\x85", "\u2028", "\u2029"), "\n"),
    **dict.fromkeys("\xa0\u2007\u2009\u202f\u3000\f\v", " "),
    **dict.fromkeys("\ufeff\u200b\x1a", ""),
}

# What mail, forums and terminals put round a match.
_FLAGS = re.IGNORECASE | re.MULTILINE | re.ASCII
_BLOCKS = "code|pre|quote|blockquote|spoiler|tt"
_STYLES = "font|size|color|span|div|html|body"
_OPENING = rf"[\[<](?:{_BLOCKS}|{_STYLES})(?:[= ][^\]>\n]{{0,200}})?[\]>]|```"
_ESCAPED = re.compile(r"=&gt; ?\d|^&nbsp;|^&gt;|^; ?\[[\w ]{1,20}&quot;", _FLAGS)
# Each needs a certain place on its line, so that a name which holds such marks stays as it is.
_LAYERS = (
    re.compile(r"\x1b\[[\d;]{0,20}m|(?<=[ -~])\0{1,100}+$", _FLAGS),
    re.compile(r"^ ?>(?: ?>){0,20}+(?: |$|(?=[\t;(\[\d]|game|[a-z]{1,2}\[))", _FLAGS),
    re.compile(rf"^(?:[^;\n]{{0,200}}?:)?(?: {{0,9}}+(?:{_OPENING}))++", _FLAGS),
    re.compile(r"(?:<br ?/?>|```)$", _FLAGS),
)
_CLOSING = re.compile(rf"^(?![ \t]*+\(?;)(.*?)[\[<]/(?:{_BLOCKS}|{_STYLES})[\]>].*", _FLAGS)


def chosen_code_page(name: str | None) -> CodePage:
    if name is None:
        return CodePage()
    try:
        b"1".decode(name, "replace")
    except (LookupError, ValueError):
        windows = re.sub("(?i)^windows.?", "cp", name)  # Python knows only some of them as `windows-…`.
        if windows == name:
            raise FormatError(t("{name} is not the name of an encoding.", name=quoted(name))) from None
        return chosen_code_page(windows)
    return CodePage(name, is_chosen=True)


def decode(data: bytes, page: CodePage) -> tuple[str, Assumption | None]:
    """Raises FormatError for bytes that do not fit the encoding that is stated or chosen."""
    # Almost any bytes are valid UTF-16, but a match in it is full of zeros.
    is_wide = b"\0" in data[:_HEAD_BYTES]
    found = from_bytes(
        data,
        cp_isolation=["utf_8", *_WIDE, page.name] if is_wide else ["utf_8"],
        steps=1,
        chunk_size=_HEAD_BYTES if is_wide else 1,
        threshold=float("inf"),  # A table of moves does not look like prose.
        preemptive_behaviour=False,
    ).best()
    if found and found.encoding.startswith("utf"):
        return str(found), None
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise _misfit(data, len(data), "UTF-16")
    if data.startswith(codecs.BOM_UTF8):
        return data.decode("utf-8", "replace"), None
    if not page.is_chosen and (declared := _DECLARED.search(data, 0, 32_000)):
        with suppress(FormatError):
            page = chosen_code_page(declared[1].decode())
    return decode_code_page(data, page)


def decode_code_page(data: bytes, page: CodePage) -> tuple[str, Assumption | None]:
    try:
        text = data.decode(page.name, "strict" if page.is_chosen else "replace")
    except ValueError as error:
        raise _misfit(data, getattr(error, "start", 0), page.name.upper()) from None
    word = None if page.is_chosen else _WORD_BEYOND_ASCII.search(data)
    return unicodedata.normalize("NFC", text), Assumption(page.name, word[0]) if word else None


def plain_text(text: str) -> str:
    """With plain spaces and `\\n` line ends, and without what mail or a forum has put round it."""
    for odd, plain in _PLAIN.items():
        text = text.replace(odd, plain)
    text = _unwrapped(text).rstrip("\0")
    if "\0" in text:
        raise error_at(text.count("\n", 0, text.index("\0")) + 1, t("this is binary data, not the text of a match."))
    return text


def _misfit(data: bytes, offset: int, encoding: str) -> FormatError:
    cause = t("the {encoding} text is damaged or cut off, or is in another encoding.", encoding=encoding)
    return error_at(data.count(b"\n", 0, offset) + 1, cause)


def _unwrapped(text: str) -> str:
    """Whole lines, without quoting, forum tags, colour codes and padding. Every line keeps its number and indent."""
    if "&" in text and _ESCAPED.search(text):
        text = html.unescape(text).replace("\xa0", " ")
    if re.search(r"[\x1b\0<>\[`]", text):
        for layer in _LAYERS:
            text = layer.sub("", text)
    if "[/" in text or "</" in text:
        text = _CLOSING.sub(r"\1", text)
    return text
