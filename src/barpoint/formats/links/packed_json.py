"""JSON in a link: compressed with zlib, and encoded like every link."""

import json
import zlib
from contextlib import suppress

from barpoint.formats.errors import TooLargeError
from barpoint.formats.links.base62 import decode_payload, encode_payload, hyphenate
from barpoint.text import t

MAX_UNPACKED_BYTES = 500_000


def pack(version: int, data: object) -> str:
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":")).encode(errors="replace")
    with suppress(TooLargeError):
        if len(text) <= MAX_UNPACKED_BYTES:
            return hyphenate(encode_payload(version, zlib.compress(text, 9)))
    raise TooLargeError(t("This collection is too long for a link. Shorten its notes, or split it."))


def unpack(text: str, newest: int) -> object:
    """None for what is no JSON, or would unpack to more than the limit. A link that is cut off or too new raises."""
    payload = decode_payload(text, newest)[1]
    try:
        return json.loads(zlib.decompressobj().decompress(payload, MAX_UNPACKED_BYTES))
    except (zlib.error, ValueError, RecursionError):
        return None
