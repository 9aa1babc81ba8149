"""A whole collection as the text after `#positions=`. It holds no answers: the reader's engine finds those.

It is the JSON `[id, name, XGIDs, notes]`, with the name and each note as `text_to_data` gives it.
"""

from collections.abc import Callable

from barpoint.coach.collection import (
    MOST_POSITIONS,
    Collection,
    EditedText,
    checked_id,
    clean_note,
    text_from_data,
    text_to_data,
    too_many,
)
from barpoint.coach.drills import Card, first_version_xgid
from barpoint.formats.errors import FormatError
from barpoint.formats.fields import clean_name
from barpoint.formats.ids.xgid import parse_xgid
from barpoint.formats.links.packed_json import MAX_UNPACKED_BYTES, pack, unpack
from barpoint.text import t

VERSION = 2
"""It adds the history of names and notes, and removals, so that a set which is sent again replaces the last."""
_NO_COLLECTION = t("This link does not hold a collection.")


def make_collection_link(collection: Collection) -> str:
    if len(collection.notes) > MOST_POSITIONS:
        raise too_many()
    notes = list(map(text_to_data, collection.entries.values()))
    return pack(VERSION, [collection.id, text_to_data(collection.title), list(collection.entries), notes])


def parse_collection_link(text: str) -> Collection:
    """Raises a BarpointError that says whether the link is cut off, altered, too new or no collection."""
    match unpack(text, VERSION):
        case [str(key), name, list(xgids), list(notes)] if len(xgids) == len(notes) and {*map(type, xgids)} <= {str}:
            texts = [_cleaned(note, lambda text: clean_note(text, MAX_UNPACKED_BYTES)) for note in notes]
            if sum(text.texts != {None} for text in texts) > MOST_POSITIONS:
                raise too_many()
            positions = (Card.of(parse_xgid(first_version_xgid(xgid))).xgid for xgid in xgids)
            title = _cleaned(name, clean_name)
            if title.joined(""):
                return Collection(checked_id(key), title, dict(zip(positions, texts, strict=True)))
    raise FormatError(_NO_COLLECTION)


def _cleaned(data: object, clean: Callable[[str], str]) -> EditedText:
    try:
        text = text_from_data(data)
    except FormatError:
        raise FormatError(_NO_COLLECTION) from None
    return EditedText(frozenset(each and clean(each) for each in text.texts), text.replaced)
