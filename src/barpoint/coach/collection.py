"""A named set of positions, each with a note. Two copies of one merge without losing a position or a word."""

import json
import os
import re
import zlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from barpoint.coach.drills import Card, first_version_xgid
from barpoint.formats.errors import FormatError, TooLargeError
from barpoint.formats.fields import check_version, clean_name, damaged, get, parse_json
from barpoint.formats.ids.xgid import parse_xgid
from barpoint.formats.links.packed_json import MAX_UNPACKED_BYTES, pack, unpack
from barpoint.text import t

VERSION = 2
MOST_POSITIONS = 1_000
MAX_NOTE_CHARS = 2_000
"""These two limit what is added. Merged copies may go past them."""
MAX_COLLECTION_CHARS = 50_000_000
LINK_VERSION = 2
"""It adds the history of names and notes, and removals, so that a set which is sent again replaces the last."""
_NO_COLLECTION = t("This link does not hold a collection.")


@dataclass(frozen=True, slots=True)
class EditedText:
    """A name or a note, with enough of its history to tell a correction from an edit made elsewhere meanwhile."""

    texts: frozenset[str | None] = frozenset()
    """More than one where edits crossed. None is a removal."""
    replaced: frozenset[int] = frozenset()
    """The ids of the texts that it has had."""

    def id_of(self, text: str | None) -> int:
        """A checksum, which is taken again for a text that has come back."""
        data = b"\0" if text is None else text.encode(errors="replace")
        number = zlib.crc32(data)
        while number in self.replaced:
            number = zlib.crc32(data, number) + 1
        return number

    def changed(self, text: str | None) -> "EditedText":
        if self.texts == {text}:
            return self
        return EditedText(frozenset([text]), self.replaced.union(map(self.id_of, self.texts)))

    def merged(self, other: "EditedText") -> "EditedText":
        pairs = (self, other), (other, self)
        texts = frozenset(text for one, rival in pairs for text in one.texts if one.id_of(text) not in rival.replaced)
        return EditedText(texts or self.texts | other.texts, self.replaced | other.replaced)

    def joined(self, separator: str) -> str:
        texts = sorted(filter(None, self.texts), key=lambda text: (len(text), text))
        return separator.join(text for at, text in enumerate(texts, 1) if not any(text in each for each in texts[at:]))


@dataclass(frozen=True)
class Collection:
    id: str
    title: EditedText
    entries: Mapping[str, EditedText] = field(default_factory=dict)
    """By each position's XGID, as a drill's card writes it, in the order in which they were added."""

    @classmethod
    def new(cls, name: str) -> "Collection":
        return cls(os.urandom(8).hex(), EditedText().changed(_checked_name(name)))

    @property
    def name(self) -> str:
        return self.title.joined(" / ")

    @cached_property
    def notes(self) -> dict[str, str]:
        """By XGID, every position that has not been removed."""
        return {xgid: note.joined("\n") for xgid, note in self.entries.items() if note.texts != {None}}

    def renamed(self, name: str) -> "Collection":
        return replace(self, title=self.title.changed(_checked_name(name)))

    def with_position(self, xgid: str, note: str) -> "Collection":
        """A position that is here already gets the new note, and one that was removed returns to its place."""
        if xgid not in self.notes and len(self.notes) >= MOST_POSITIONS:
            raise too_many()
        return self._changed(xgid, clean_note(note, max(MAX_NOTE_CHARS, len(self.notes.get(xgid, "")))))

    def without(self, xgid: str) -> "Collection":
        return self._changed(xgid, None)

    def merged(self, other: "Collection") -> "Collection":
        entries = dict(self.entries)
        for xgid, note in other.entries.items():
            entries[xgid] = entries.get(xgid, note).merged(note)
        return Collection(self.id, self.title.merged(other.title), entries)

    def _changed(self, xgid: str, note: str | None) -> "Collection":
        return replace(self, entries={**self.entries, xgid: self.entries.get(xgid, EditedText()).changed(note)})


def too_many() -> TooLargeError:
    return TooLargeError(t("A collection holds up to {most} positions.", most=MOST_POSITIONS))


def clean_note(note: str, limit: int) -> str:
    """Lines of printable text."""
    note = note.replace("\r\n", "\n")
    if len(note) > limit:
        raise TooLargeError(t("That is too long: the limit is {limit} characters.", limit=limit))
    return "".join(char if char.isprintable() or char in "\n\u200c\u200d" else " " for char in note).strip()


def checked_id(text: str) -> str:
    if not re.fullmatch("[0-9a-f]{16}", text):
        raise damaged("id")
    return text


def dump_collection(collection: Collection) -> str:
    positions = {xgid: text_to_data(note) for xgid, note in collection.entries.items()}
    data = {"version": VERSION, "id": collection.id, "name": text_to_data(collection.title), "positions": positions}
    return json.dumps(data, separators=(",", ":"))


def load_collection(text: str) -> Collection:
    """Raises a BarpointError for anything that `dump_collection` could not have written. XGIDs are checked later."""
    data = parse_json(text, MAX_COLLECTION_CHARS)
    check_version(data, VERSION)
    if data.get("name") is None:
        raise damaged("name")
    entries = {first_version_xgid(xgid): text_from_data(note) for xgid, note in get(data, "positions", dict).items()}
    return Collection(checked_id(get(data, "id", str)), text_from_data(data.get("name")), entries)


def text_to_data(text: EditedText) -> object:
    """Its texts and then its history; or just the text, if it has only ever had one."""
    texts = sorted(text.texts, key=repr)
    return texts[0] if len(texts) == 1 and not text.replaced else [*texts, sorted(text.replaced)]


def text_from_data(data: object) -> EditedText:
    match data:
        case str() | None:
            return EditedText(frozenset([data]))
        case [*texts, list(ids)] if texts and {*map(type, texts)} <= {str, type(None)} and {*map(type, ids)} <= {int}:
            return EditedText(frozenset(each if each is None else str(each) for each in texts), frozenset(ids))
    raise damaged("positions")


def _checked_name(name: str) -> str:
    if not (name := clean_name(name)):
        raise FormatError(t("Give the collection a name."))
    return name


def make_collection_link(collection: Collection) -> str:
    """The text after `#positions=`: `[id, name, XGIDs, notes]`. The reader's own engine finds the answers."""
    if len(collection.notes) > MOST_POSITIONS:
        raise too_many()
    notes = list(map(text_to_data, collection.entries.values()))
    return pack(LINK_VERSION, [collection.id, text_to_data(collection.title), list(collection.entries), notes])


def parse_collection_link(text: str) -> Collection:
    """Raises a BarpointError that says whether the link is cut off, altered, too new or no collection."""
    match unpack(text, LINK_VERSION):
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
