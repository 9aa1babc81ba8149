"""The matches in hand and the settings, in localStorage: its writes finish at once, so a killed tab loses nothing."""

import json
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from pyodide.ffi import JsException
from pyscript import window

from barpoint.app.preferences import Preferences, dump_preferences, load_preferences
from barpoint.app.saved import Saved, dump_saved, dump_steps, load_saved, with_steps
from barpoint.browser.dom import now
from barpoint.errors import BarpointError
from barpoint.formats.errors import NewerVersionError

_PREFERENCES = "barpoint.preferences"
_UNFINISHED = "barpoint.unfinished"  # Ids with spaces between, newest first. early.js reads it too.
_MATCH = "barpoint.match."
_STEPS = "barpoint.steps."
_SET_ASIDE = "barpoint.damaged."
_MOST_UNFINISHED = 8

_T = TypeVar("_T")


class Journal:
    """Where the browser refuses to store, this warns once and keeps things in memory."""

    def __init__(self, warn: Callable[[str], None]) -> None:
        self._warn = warn
        self._unstored: dict[str, str] = {}
        self._seen: dict[str, int] = {}
        self._has_warned = False

    def preferences(self) -> Preferences:
        try:
            return self._load(_PREFERENCES, load_preferences, "Your settings") or Preferences()
        except BarpointError as error:
            self._warn(str(error))
            return Preferences()

    def set_preferences(self, preferences: Preferences) -> None:
        self._write(_PREFERENCES, dump_preferences(preferences))

    def get(self, match_id: str) -> Saved | None:
        saved = self.peek(match_id)
        self._seen[match_id] = hash(self._read(_MATCH + match_id))
        return saved

    def has_changed(self, match_id: str) -> bool:
        """Whether another tab has written this match since this one last read or wrote it."""
        return hash(self._read(_MATCH + match_id)) != self._seen.get(match_id, hash(None))

    def would_overwrite(self, saved: Saved) -> bool:
        """Whether another tab has stored moves that this copy of the match lacks."""
        if not self.has_changed(saved.id):
            return False
        try:
            return not saved.log.startswith(json.loads(self._read(_MATCH + saved.id) or "")["log"])
        except (ValueError, TypeError, KeyError):
            return True  # Finished and filed, deleted, or damaged: in each case not ours to replace.

    def put(self, saved: Saved) -> None:
        text = dump_saved(saved)
        self._seen[saved.id] = hash(text)
        self._write(_MATCH + saved.id, text)
        self._remove(_STEPS + saved.id)
        if not saved.is_untouched:
            self._list(saved.id, not saved.is_finished)

    def put_steps(self, saved: Saved) -> bool:
        """Store the steps alone, so that a tap need not write out a long match. False if the match needs storing."""
        is_here = self._seen.get(saved.id, hash(None)) != hash(None)
        if saved.is_untouched or not is_here or self.has_changed(saved.id):
            return False
        return self._write(_STEPS + saved.id, dump_steps(saved))

    def forget(self, match_id: str) -> None:
        self._remove(_STEPS + match_id)
        self._remove(_MATCH + match_id)
        self._seen.pop(match_id, None)
        self._list(match_id, False)

    def unfinished(self) -> list[str]:
        return (self._read(_UNFINISHED) or "").split()[:_MOST_UNFINISHED]

    def ids(self) -> list[str]:
        try:
            keys = list(window.Object.keys(window.localStorage))
        except JsException:
            keys = []
        return [key.removeprefix(_MATCH) for key in keys if key.startswith(_MATCH)]

    def peek(self, match_id: str) -> Saved | None:
        """Like `get`, for a match that this tab is not going to play."""
        saved = self._load(_MATCH + match_id, load_saved, "A saved match")
        return saved and with_steps(saved, self._read(_STEPS + match_id) or "")

    def _list(self, match_id: str, is_unfinished: bool) -> None:
        before = self.unfinished()
        after = [match_id] * is_unfinished + [other for other in before if other != match_id]
        if after != before:
            self._write(_UNFINISHED, " ".join(after))

    def _load(self, key: str, parse: Callable[[str], _T], what: str) -> _T | None:
        text = self._read(key)
        try:
            return None if text is None else parse(text)
        except NewerVersionError as error:
            raise NewerVersionError(f"{what} could not be read. {error}") from None
        except BarpointError as error:
            if self._write(f"{_SET_ASIDE}{now()}.{key}", text or ""):
                self._remove(key)
            self._warn(f"{what} could not be read. {error} The damaged data has been set aside, not deleted.")
            return None

    def _read(self, key: str) -> str | None:
        if key in self._unstored:
            return self._unstored[key]
        try:
            text = window.localStorage.getItem(key)
        except (JsException, AttributeError):
            self._refused("This browser is blocking storage")
            return None
        return text if isinstance(text, str) else None

    def _write(self, key: str, text: str) -> bool:
        try:
            window.localStorage.setItem(key, text)
        except (JsException, AttributeError) as error:
            self._unstored[key] = text
            self._refused(
                "This browser's storage is full" if "Quota" in str(error) else "This browser is blocking storage"
            )
            return False
        self._unstored.pop(key, None)
        return True

    def _remove(self, key: str) -> None:
        self._unstored.pop(key, None)
        with suppress(JsException, AttributeError):
            window.localStorage.removeItem(key)

    def _refused(self, cause: str) -> None:
        if not self._has_warned:
            self._has_warned = True
            self._warn(f"{cause}, so games may not be saved. You can play on, and Share keeps a game as a link.")
