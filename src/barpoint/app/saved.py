"""A match as this device keeps it: the log, who sat where, and what is needed to resume."""

import json
import os
import re
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import StrEnum

from barpoint.errors import BarpointError
from barpoint.formats.errors import FormatError
from barpoint.formats.fields import Json, check_version, clean_name, get, get_list, parse_json
from barpoint.formats.log import make_log, make_word, parse_log, parse_word
from barpoint.rules.events import Event, Play
from barpoint.rules.match import Match
from barpoint.rules.plays import Steps
from barpoint.rules.state import Settings

VERSION = 1
MAX_SAVED_CHARS = 20_000_000

_SETTINGS = ("length", "crawford", "jacoby", "beavers", "cube_limit")


class Kind(StrEnum):
    LOCAL = "local"
    """Two players at one screen."""
    COMPUTER = "computer"
    FRIEND = "friend"
    """Played by links."""
    IMPORTED = "imported"
    """From a file or a replay link."""


@dataclass(frozen=True, slots=True)
class Saved:
    """Make one with `Saved.new`, and extend it with `after`, which keeps `log` in step with the match."""

    id: str
    kind: Kind
    match: Match
    log: str
    """The events as text, grown a word at a time so that saving costs the same late in a match."""
    created: int
    """Milliseconds since 1970, like `updated`."""
    updated: int
    me: int | None = None
    """The seat of this device's player, where there is just one."""
    level: str = ""
    """The computer's level, by key."""
    secret: str = ""
    """What each game's dice seed is derived from; empty where the dice come from elsewhere."""
    steps: Steps = ()
    """The unconfirmed steps of the turn in hand."""
    hinted: tuple[int, ...] = ()
    """The places in the log at which the player had seen a hint when they decided."""
    first_tries: tuple[tuple[int, Event | None], ...] = ()
    """A place in the log, and what the player first chose there before the tutor stopped them (None: to roll)."""

    @classmethod
    def new(
        cls, kind: Kind, match: Match, now: int, me: int | None = None, level: str = "", secret: str = ""
    ) -> "Saved":
        return cls(os.urandom(8).hex(), kind, match, make_log(match.events), now, now, me, level, secret)

    def after(self, *events: Event) -> "Saved":
        log = f"{self.log} {make_log(events)}".strip()
        return replace(self, match=self.match.after(*events), log=log, steps=())

    @property
    def is_untouched(self) -> bool:
        return self.updated == self.created

    @property
    def is_finished(self) -> bool:
        """A money session counts as finished between its games."""
        state = self.match.state
        return state.match_winner is not None if state.settings.length else state.result is not None


def dump_saved(saved: Saved) -> str:
    match = saved.match
    return json.dumps(
        {
            "version": VERSION,
            **{key: getattr(saved, key) for key in ("id", "kind", "created", "updated", "me", "level", "secret")},
            "settings": {key: getattr(match.settings, key) for key in _SETTINGS},
            "players": match.players,
            "details": dict(match.details),
            "log": saved.log,
            "steps": make_word(Play(saved.steps)),
            "hinted": saved.hinted,
            "first_tries": {place: make_word(event) if event else "" for place, event in saved.first_tries},
        },
        separators=(",", ":"),
    )


def load_saved(text: str) -> Saved:
    """Raises a BarpointError for anything that `dump_saved` could not have written."""
    data = parse_json(text, MAX_SAVED_CHARS)
    check_version(data, VERSION)
    log, steps, me = get(data, "log", str), parse_word(get(data, "steps", str)), data.get("me")
    is_seat = me is None or (type(me) is int and me in (0, 1))
    if not (is_seat and isinstance(steps, Play) and re.fullmatch(r"[\w-]{1,64}", get(data, "id", str), re.ASCII)):
        raise FormatError("Its name, seat or unfinished play is damaged.")
    if get(data, "kind", str) not in tuple(Kind):
        raise FormatError("Its “kind” is damaged.")
    left, right = map(clean_name, get_list(data, "players", str, 2))
    match = Match.new(_settings(get(data, "settings", dict)), parse_log(log), (left, right), _texts(data, "details"))
    tries = _texts(data, "first_tries")
    if not all(re.fullmatch("[0-9]{1,9}", place) for place, _ in tries):
        raise FormatError("Its “first_tries” is damaged.")
    return Saved(
        *(data["id"], Kind(data["kind"]), match, log, get(data, "created", int), get(data, "updated", int)),
        *(me, get(data, "level", str), get(data, "secret", str), steps.steps, tuple(get_list(data, "hinted", int))),
        first_tries=tuple((int(place), parse_word(word) if word else None) for place, word in tries),
    )


def dump_steps(saved: Saved) -> str:
    """The unconfirmed steps alone, with the length of the log that they follow."""
    return f"{VERSION} {len(saved.log)} {make_word(Play(saved.steps))}"


def with_steps(saved: Saved, text: str) -> Saved:
    """Steps from `dump_steps` count only if they are whole and belong to this turn."""
    head, _, word = text.rpartition(" ")
    with suppress(BarpointError):
        if head == f"{VERSION} {len(saved.log)}" and isinstance(play := parse_word(word), Play):
            return replace(saved, steps=play.steps)
    return saved


def _settings(data: Json) -> Settings:
    crawford, jacoby, beavers = (get(data, key, bool) for key in ("crawford", "jacoby", "beavers"))
    return Settings(get(data, "length", int), crawford, jacoby, beavers, get(data, "cube_limit", int))


def _texts(data: Json, key: str) -> list[tuple[str, str]]:
    pairs = get(data, key, dict)
    return [(name, get(pairs, name, str)) for name in pairs]
