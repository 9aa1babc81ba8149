"""The Windows code pages, in which programs wrote text before Unicode."""

from typing import NamedTuple

ENCODINGS = {
    "cp1252": "Windows-1252 (Français, Deutsch, Español)",
    "cp1250": "Windows-1250 (Polski, Čeština, Magyar)",
    "cp1251": "Windows-1251 (Русский, Български)",
    "cp1253": "Windows-1253 (Ελληνικά)",
    "cp1254": "Windows-1254 (Türkçe)",
    "cp1255": "Windows-1255 (עברית)",
    "cp1256": "Windows-1256 (فارسی, العربية)",
    "cp1257": "Windows-1257 (Eesti, Latviešu, Lietuvių)",
    "cp1258": "Windows-1258 (Tiếng Việt)",
    "cp874": "Windows-874 (ไทย)",
    "cp932": "Windows-932 (Shift-JIS, 日本語)",
    "cp936": "Windows-936 (GBK, 简体中文)",
    "cp949": "Windows-949 (EUC-KR, 한국어)",
    "cp950": "Windows-950 (Big5, 繁體中文)",
    "utf-8": "UTF-8",
}
"""By Python's name for each, a label that needs no translation."""

_BY_LANGUAGE = {"el": "cp1253", "fa": "cp1256", "ja": "cp932", "ru": "cp1251", "tr": "cp1254"}


class CodePage(NamedTuple):
    """How to read whatever is not Unicode."""

    name: str = "cp1252"
    is_chosen: bool = False
    """Whether the player named it, so that it is no assumption."""


class Assumption(NamedTuple):
    """That a file is in a code page, though nothing says so."""

    encoding: str
    sample: bytes
    """A word of the file that depends on it."""


def usual_code_page(language: str) -> CodePage:
    """For one of Barpoint's languages."""
    return CodePage(_BY_LANGUAGE.get(language, "cp1252"))
