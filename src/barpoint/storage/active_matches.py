"""The matches being played, and the settings. localStorage writes at once, so a tab that is killed loses nothing."""

import json
from collections.abc import Callable, MutableMapping
from contextlib import suppress
from dataclasses import asdict, replace
from typing import TypeVar

from barpoint.errors import BarpointError
from barpoint.formats.errors import NewerVersionError
from barpoint.formats.fields import Json, parse_json
from barpoint.formats.log import make_word, parse_word
from barpoint.rules.events import Play
from barpoint.storage.database import StorageError
from barpoint.storage.match_record import (
    ClockReading,
    MatchRecord,
    dump_reading,
    dump_record,
    latest_reading,
    load_reading,
    load_record,
)
from barpoint.storage.preferences import MAX_PREFERENCES_CHARS, VERSION, Preferences, dump_preferences
from barpoint.text import sentences, t

_PREFERENCES = "barpoint.preferences"
_UNFINISHED = "barpoint.unfinished"  # Ids with spaces between, newest first. early.js reads it too.
_MATCH = "barpoint.match."
_STEPS = "barpoint.steps."
_CLOCK = "barpoint.clock."
_SET_ASIDE = "barpoint.damaged."
_MOST_UNFINISHED = 8
_UNREAD_SETTINGS, _UNREAD_MATCH = t("Your settings could not be read."), t("A saved match could not be read.")
_T = TypeVar("_T")
KeyValueStore = MutableMapping[str, str]


class ActiveMatches:
    """A write that `storage` refuses with a StorageError is kept in memory."""

    def __init__(self, storage: KeyValueStore, now: Callable[[], int], warn: Callable[[BarpointError], None]) -> None:
        self._storage, self._now, self._warn = storage, now, warn
        self._unstored: dict[str, str] = {}
        self._parsed: dict[str, tuple[str, MatchRecord]] = {}
        """By id, the text last read or written and its record, so that a move never replays its match."""
        self._has_warned = False

    def preferences(self) -> Preferences:
        return Preferences().changed(self._settings())

    def change_preferences(self, values: Json) -> Preferences:
        """Settings that a newer version stored are left alone: a change then lasts as long as the page."""
        stored = self._settings()
        preferences = Preferences().changed(stored).changed(values)
        if isinstance(version := stored.get("version"), int) and version > VERSION:
            self._unstored[_PREFERENCES] = json.dumps(stored | asdict(preferences))
            self._warn(NewerVersionError(t("This change will not last: a newer Barpoint has saved your settings.")))
        else:
            self._write(_PREFERENCES, dump_preferences(preferences))
        return preferences

    def get(self, match_id: str) -> MatchRecord | None:
        record = self.as_written(match_id)
        return record and replace(self.with_steps(record), clock=self.clock(record))

    def as_written(self, match_id: str) -> MatchRecord | None:
        """Without the steps and the clock readings that have been stored since."""
        text, record = self._parsed.get(match_id, ("", None))
        if text == self._read(_MATCH + match_id):
            return record
        return self._load(_MATCH + match_id, self._parse, _UNREAD_MATCH)

    def put(self, record: MatchRecord) -> bool:
        """Returns whether it will outlast the page."""
        text = dump_record(record)
        self._parsed[record.id] = text, record
        is_stored = self._write(_MATCH + record.id, text)
        self.forget_steps(record.id)
        if not record.is_untouched:
            self._list(record.id, record.can_go_on)
        return is_stored

    def put_steps(self, record: MatchRecord) -> None:
        """Store the unconfirmed steps alone, so that a tap need not write out a long match."""
        self._write(_STEPS + record.id, f"1 {len(record.log)} {make_word(Play(record.steps))}")

    def with_steps(self, record: MatchRecord) -> MatchRecord:
        """They count only if they are whole and belong to this turn."""
        head, _, word = self._read(_STEPS + record.id).rpartition(" ")
        with suppress(BarpointError):
            if head == f"1 {len(record.log)}" and isinstance(play := parse_word(word), Play):
                return replace(record, steps=play.steps)
        return record

    def forget_steps(self, match_id: str) -> None:
        self._erase(_STEPS + match_id)

    def clock(self, record: MatchRecord) -> ClockReading | None:
        text = self._read(_CLOCK + record.id)
        return latest_reading(record.clock, load_reading(text)) if text else record.clock

    def put_clock(self, record: MatchRecord, reading: ClockReading) -> None:
        self._write(_CLOCK + record.id, dump_reading(reading.following(self.clock(record))))

    def forget(self, match_id: str) -> None:
        self._parsed.pop(match_id, None)
        for prefix in (_STEPS, _CLOCK, _MATCH):
            self._erase(prefix + match_id)
        self._list(match_id, False)

    def unfinished(self) -> list[str]:
        return self._read(_UNFINISHED).split()[:_MOST_UNFINISHED]

    def ids(self) -> list[str]:
        return [key.removeprefix(_MATCH) for key in {*self._storage, *self._unstored} if key.startswith(_MATCH)]

    def set_aside(self) -> list[tuple[str, str]]:
        return [(key, self._read(key)) for key in {*self._storage, *self._unstored} if key.startswith(_SET_ASIDE)]

    def _settings(self) -> Json:
        return self._load(_PREFERENCES, lambda text: parse_json(text, MAX_PREFERENCES_CHARS), _UNREAD_SETTINGS) or {}

    def _parse(self, text: str) -> MatchRecord:
        record = load_record(text)
        self._parsed[record.id] = text, record
        return record

    def _list(self, match_id: str, is_unfinished: bool) -> None:
        before = self.unfinished()
        after = [match_id] * is_unfinished + [other for other in before if other != match_id]
        if after != before:
            self._write(_UNFINISHED, " ".join(after))

    def _load(self, key: str, parse: Callable[[str], _T], lead: str) -> _T | None:
        if not (text := self._read(key)):
            return None
        try:
            return parse(text)
        except NewerVersionError as error:
            raise NewerVersionError(sentences(lead, error.message)) from None
        except BarpointError as error:
            if self._write(f"{_SET_ASIDE}{self._now()}.{key}", text):
                self._erase(key)
            self._warn(StorageError(sentences(lead, error.message, t("It has been set aside, not deleted."))))
            return None

    def _read(self, key: str) -> str:
        return self._unstored[key] if key in self._unstored else self._storage.get(key, "")

    def _write(self, key: str, text: str) -> bool:
        try:
            self._storage[key] = text
        except StorageError as error:
            self._unstored[key] = text
            if not self._has_warned:
                self._has_warned = True
                advice = t("Games may not be saved. You can play on, and Share keeps a game as a link.")
                self._warn(StorageError(sentences(error.message, advice)))
            return False
        self._unstored.pop(key, None)
        return True

    def _erase(self, key: str) -> None:
        self._unstored.pop(key, None)
        with suppress(KeyError):
            del self._storage[key]
