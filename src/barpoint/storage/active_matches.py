"""The matches in hand and the settings, on a slate whose writes finish at once, so that a killed tab loses nothing."""

import json
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol, TypeVar

from barpoint.errors import BarpointError
from barpoint.formats.errors import NewerVersionError
from barpoint.formats.fields import Json, check_version, parse_json
from barpoint.storage.database import StorageError
from barpoint.storage.match_record import (
    MatchHeader,
    MatchRecord,
    dump_saved,
    dump_steps,
    load_heading,
    load_saved,
    with_steps,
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


class KeyValueStore(Protocol):
    """Text by key, as localStorage keeps it. Every method raises a StorageError where it fails."""

    def read(self, key: str) -> str | None: ...

    def write(self, key: str, text: str) -> None: ...

    def erase(self, key: str) -> None: ...

    def names(self) -> list[str]: ...


class ActiveMatches:
    """Where the slate refuses, this keeps things in memory."""

    def __init__(self, slate: KeyValueStore, now: Callable[[], int], warn: Callable[[BarpointError], None]) -> None:
        self._slate, self._now, self._warn = slate, now, warn
        self._unstored: dict[str, str] = {}
        self._last_written: tuple[str, MatchHeader] | None = None
        self._has_warned = self._has_newer_settings = False

    def preferences(self) -> Preferences:
        return Preferences().changed(self._settings())

    def change_preferences(self, values: Json) -> Preferences:
        """Settings that a newer version stored are left alone: a change then lasts as long as the page."""
        stored = self._settings()
        preferences = Preferences().changed(stored).changed(values)
        text = json.dumps(stored | json.loads(dump_preferences(preferences)))
        if self._has_newer_settings:
            self._unstored[_PREFERENCES] = text
        else:
            self._write(_PREFERENCES, text)
        return preferences

    def heading(self, match_id: str) -> MatchHeader | None:
        if self._last_written and self._read(_MATCH + match_id) == self._last_written[0]:
            return self._last_written[1]
        return self._load(_MATCH + match_id, load_heading, _UNREAD_MATCH)

    def get(self, match_id: str) -> MatchRecord | None:
        saved = self._load(_MATCH + match_id, load_saved, _UNREAD_MATCH)
        return saved and self.with_steps(saved)

    def put(self, saved: MatchRecord) -> bool:
        """Returns whether it will outlast the page."""
        text = dump_saved(saved)
        self._last_written = text, saved.heading
        is_stored = self._write(_MATCH + saved.id, text)
        self.forget_steps(saved.id)
        if not saved.is_untouched:
            self._list(saved.id, saved.can_go_on)
        return is_stored

    def put_steps(self, saved: MatchRecord) -> None:
        """Store the unconfirmed steps alone, so that a tap need not write out a long match."""
        self._write(_STEPS + saved.id, dump_steps(saved))

    def with_steps(self, saved: MatchRecord) -> MatchRecord:
        return with_steps(saved, self._read(_STEPS + saved.id) or "")

    def forget_steps(self, match_id: str) -> None:
        self._erase(_STEPS + match_id)

    def clock(self, match_id: str) -> str:
        return self._read(_CLOCK + match_id) or ""

    def put_clock(self, match_id: str, reading: str) -> None:
        self._write(_CLOCK + match_id, reading)

    def forget(self, match_id: str) -> None:
        self.forget_steps(match_id)
        self._erase(_CLOCK + match_id)
        self._erase(_MATCH + match_id)
        self._list(match_id, False)

    def unfinished(self) -> list[str]:
        return (self._read(_UNFINISHED) or "").split()[:_MOST_UNFINISHED]

    def ids(self) -> list[str]:
        return [key.removeprefix(_MATCH) for key in self._keys() if key.startswith(_MATCH)]

    def set_aside(self) -> dict[str, str]:
        return {key: self._read(key) or "" for key in self._keys() if key.startswith(_SET_ASIDE)}

    def _settings(self) -> Json:
        def parse(text: str) -> Json:
            data = parse_json(text, MAX_PREFERENCES_CHARS)
            try:
                check_version(data, VERSION)
            except NewerVersionError as error:
                if not self._has_newer_settings:
                    self._warn(
                        NewerVersionError(sentences(t("Changes to your settings will not be kept."), error.message))
                    )
                self._has_newer_settings = True
            return data

        return self._load(_PREFERENCES, parse, _UNREAD_SETTINGS) or {}

    def _list(self, match_id: str, is_unfinished: bool) -> None:
        before = self.unfinished()
        after = [match_id] * is_unfinished + [other for other in before if other != match_id]
        if after != before:
            self._write(_UNFINISHED, " ".join(after))

    def _load(self, key: str, parse: Callable[[str], _T], lead: str) -> _T | None:
        text = self._read(key)
        try:
            return None if text is None else parse(text)
        except NewerVersionError as error:
            raise NewerVersionError(sentences(lead, error.message)) from None
        except BarpointError as error:
            if self._write(f"{_SET_ASIDE}{self._now()}.{key}", text or ""):
                self._erase(key)
            self._warn(
                StorageError(sentences(lead, error.message, t("The damaged data has been set aside, not deleted.")))
            )
            return None

    def _keys(self) -> list[str]:
        try:
            return list(dict.fromkeys([*self._slate.names(), *self._unstored]))
        except StorageError:
            return list(self._unstored)

    def _read(self, key: str) -> str | None:
        try:
            return self._unstored[key] if key in self._unstored else self._slate.read(key)
        except StorageError as error:
            self._refused(error)
            return None

    def _write(self, key: str, text: str) -> bool:
        try:
            self._slate.write(key, text)
        except StorageError as error:
            self._unstored[key] = text
            self._refused(error)
            return False
        self._unstored.pop(key, None)
        return True

    def _erase(self, key: str) -> None:
        self._unstored.pop(key, None)
        with suppress(StorageError):
            self._slate.erase(key)

    def _refused(self, error: StorageError) -> None:
        if not self._has_warned:
            self._has_warned = True
            advice = t("Games may not be saved. You can play on, and Share keeps a game as a link.")
            self._warn(StorageError(sentences(error.message, advice)))
