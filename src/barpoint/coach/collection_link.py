"""A whole collection as the text after `#positions=`. It holds no answers: the reader's engine finds those."""

import json
import zlib

from barpoint.coach.collection import MOST_POSITIONS, Collection, Wording, checked_id, clean_note, too_many
from barpoint.coach.drills import Card
from barpoint.formats.errors import FormatError, TooLargeError
from barpoint.formats.fields import clean_name
from barpoint.formats.ids.xgid import parse_stored_xgid
from barpoint.formats.links.base62 import decode_payload, encode_payload
from barpoint.text import t

VERSION = 1
MAX_UNPACKED_BYTES = 500_000
# Some chat apps end a link at an unbroken run of 300 characters. Hyphens are ignored when it is read.
_RUN = 120


def make_collection_link(collection: Collection) -> str:
    if len(collection.notes) > MOST_POSITIONS:
        raise too_many()
    notes = [note.text for note in collection.notes.values()]
    data = [collection.id, collection.name.text, list(collection.notes), notes]
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":")).encode(errors="replace")
    try:
        sealed = encode_payload(VERSION, zlib.compress(text, 9)) if len(text) <= MAX_UNPACKED_BYTES else ""
    except TooLargeError:
        sealed = ""
    if not sealed:
        raise TooLargeError(t("This collection is too long for a link. Shorten its notes, or split it."))
    return "-".join(sealed[start : start + _RUN] for start in range(0, len(sealed), _RUN))


def parse_collection_link(text: str) -> Collection:
    """Raises a BarpointError that says whether the link is cut off, altered, too new or no collection."""
    match _unpacked(decode_payload(text, VERSION)[1]):
        case [str(key), str(name), list(xgids), list(notes)] if len(xgids) == len(notes):
            if len(xgids) > MOST_POSITIONS:
                raise too_many()
            if all(isinstance(each, str) for each in xgids + notes) and clean_name(name):
                positions = {
                    Card.of(parse_stored_xgid(xgid)).xgid: Wording(clean_note(note, MAX_UNPACKED_BYTES))
                    for xgid, note in zip(xgids, notes, strict=True)
                }
                return Collection(checked_id(key), Wording(clean_name(name)), positions)
    raise FormatError(t("This link does not hold a collection."))


def _unpacked(payload: bytes) -> object:
    """None for what is damaged, or would unpack to more than the limit."""
    try:
        return json.loads(zlib.decompressobj().decompress(payload, MAX_UNPACKED_BYTES))
    except (zlib.error, ValueError, RecursionError):
        return None
