"""Bytes as letters and digits that survive a chat app: version, length, body, checksum."""

import binascii
import re

from barpoint.formats.errors import AlteredError, CutOffError, NewerVersionError, TooLargeError
from barpoint.formats.percent import percent_decode
from barpoint.text import t

MAX_LINK_CHARS = 100_000

_DIGITS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
_VALUES = {digit: value for value, digit in enumerate(_DIGITS)}
_BLOCK = 8
_CHARS_FOR_BYTES = (0, 2, 3, 5, 6, 7, 9, 10, 11)
_LENGTH_CHARS, _CHECKSUM_CHARS = 3, 6
_HEAD_CHARS = 1 + _LENGTH_CHARS
_ALTERED = t("This link has been altered: its checksum does not fit. Ask for it to be sent again.")


def encode_payload(version: int, payload: bytes) -> str:
    blocks = (payload[start : start + _BLOCK] for start in range(0, len(payload), _BLOCK))
    body = "".join(_base62(int.from_bytes(block, "big"), _CHARS_FOR_BYTES[len(block)]) for block in blocks)
    if len(body) > MAX_LINK_CHARS // 2:  # Leaves room for the line breaks that mail adds.
        raise TooLargeError(t("This is too long for a link. Export it as a file instead."))
    text = _DIGITS[version] + _base62(len(body), _LENGTH_CHARS) + body
    return text + _checksum(text)


def hyphenate(text: str) -> str:
    """With a hyphen in every long run, since iMessage is reported to split a link at a run of about 300."""
    return re.sub("[0-9A-Za-z]{100}(?=[0-9A-Za-z])", r"\g<0>-", text)


def decode_payload(text: str, newest: int) -> tuple[int, bytes]:
    """The version and payload. Punctuation, spaces, percent-encoding and words after the end are ignored."""
    if len(text) > MAX_LINK_CHARS:
        raise TooLargeError(t("This link is too long: the limit is {limit} characters.", limit=MAX_LINK_CHARS))
    text = re.sub("[^0-9A-Za-z]", "", percent_decode(text))
    length = _number(text[1:_HEAD_CHARS])
    end = _HEAD_CHARS + length
    if len(text) < end + _CHECKSUM_CHARS:
        if _only_length_is_wrong(text):
            raise AlteredError(_ALTERED)
        raise CutOffError(t("This link is cut off: part of it is missing. Copy the whole link, or ask for it again."))
    if text[end : end + _CHECKSUM_CHARS] != _checksum(text[:end]):
        raise AlteredError(_ALTERED)
    version = _DIGITS.index(text[0])
    if version > newest:
        raise NewerVersionError(t("This link is from a newer version of Barpoint. Go online and reload to update."))
    body, step = text[_HEAD_CHARS:end], _CHARS_FOR_BYTES[_BLOCK]
    try:
        blocks = (body[start : start + step] for start in range(0, length, step))
        return version, b"".join(_number(block).to_bytes(_CHARS_FOR_BYTES.index(len(block)), "big") for block in blocks)
    except (ValueError, OverflowError):
        raise AlteredError(_ALTERED) from None


def _only_length_is_wrong(text: str) -> bool:
    body = text[_HEAD_CHARS:-_CHECKSUM_CHARS]
    return bool(body) and text.endswith(_checksum(text[0] + _base62(len(body), _LENGTH_CHARS) + body))


def _checksum(text: str) -> str:
    return _base62(binascii.crc32(text.encode()), _CHECKSUM_CHARS)


def _base62(number: int, width: int) -> str:
    digits = ""
    for _ in range(width):
        number, digit = divmod(number, 62)
        digits = _DIGITS[digit] + digits
    return digits


def _number(digits: str) -> int:
    number = 0
    for digit in digits:
        number = number * 62 + _VALUES[digit]
    return number
