"""A match as this device keeps it: the log, who sat where, and what is needed to resume."""

import json
import os
import re
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from barpoint.errors import BarpointError
from barpoint.formats.errors import FormatError
from barpoint.formats.fields import Json, check_version, clean_name, get, get_list, parse_json
from barpoint.formats.log import make_log, make_word, parse_word
from barpoint.formats.stages import Stages, finished
from barpoint.rules.events import Event, Play
from barpoint.rules.match import Match
from barpoint.rules.plays import Steps
from barpoint.rules.state import Settings
from barpoint.storage.lineage import Edit, Lineage
from barpoint.text import t

VERSION = 2
"""It adds `edits`, and recorded matches with their `later`. Any other match is still written as version 1."""
STEPS_VERSION = 1
MAX_SAVED_CHARS = 20_000_000

_EVENTS_A_STAGE = 200
_SETTINGS = ("length", "crawford", "jacoby", "beavers", "cube_limit")


class Kind(StrEnum):
    LOCAL = "local"
    """Two players at one screen."""
    COMPUTER = "computer"
    FRIEND = "friend"
    IMPORTED = "imported"
    """From a file or a replay link."""
    RECORDED = "recorded"
    """Played on a real board, and entered here."""

    @property
    def route(self) -> str:
        """The name of the screen on which a match of this kind goes on."""
        return {Kind.FRIEND: "friend", Kind.RECORDED: "record"}.get(self, "play")

    @property
    def is_played_here(self) -> bool:
        return self not in (Kind.IMPORTED, Kind.RECORDED)


@dataclass(frozen=True, slots=True)
class MatchRecord:
    """Make one with `MatchRecord.new`, and extend it with `after`, which keeps `log` in step with the match."""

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
    edits: tuple[Edit, ...] = ()
    later: str = ""
    """In a recording that has been corrected, the words from the first that no longer fits."""

    @classmethod
    def new(
        cls, kind: Kind, match: Match, now: int, me: int | None = None, level: str = "", secret: str = ""
    ) -> "MatchRecord":
        return cls(os.urandom(8).hex(), kind, match, make_log(match.events), now, now, me, level, secret)

    def after(self, *events: Event) -> "MatchRecord":
        log = f"{self.log} {make_log(events)}".strip()
        return replace(self, match=self.match.after(*events), log=log, steps=())

    def rewritten(self, match: Match) -> "MatchRecord":
        """With a log that does not just go on from this one. It replaces stored copies that hold nothing more."""
        log, edits = self.lineage.rewritten(make_log(match.events))
        return replace(self, match=match, log=log, edits=edits, steps=())

    def with_marks_of(self, other: "MatchHeader") -> "MatchRecord":
        """Help that was had in another copy of this match counts in this one too."""
        hinted = tuple(dict.fromkeys((*other.hinted, *self.hinted)))
        tries = (*other.first_tries, *(each for each in self.first_tries if each[0] not in dict(other.first_tries)))
        is_news = other.lineage.edits == self.edits and (len(hinted), len(tries)) != (
            len(self.hinted),
            len(self.first_tries),
        )
        return replace(self, hinted=hinted, first_tries=tries) if is_news else self

    @property
    def lineage(self) -> Lineage:
        return Lineage(self.log, self.edits)

    @property
    def heading(self) -> "MatchHeader":
        details = dict(self.match.details)
        return MatchHeader(
            *(self.id, self.kind, self.lineage, self.created, self.updated, self.secret, self.match.players),
            *(self.match.settings.length, details.get("date", ""), details.get("time", "")),
            *(self.hinted, self.first_tries),
        )

    @property
    def is_untouched(self) -> bool:
        return self.updated == self.created

    @property
    def is_finished(self) -> bool:
        """A money session counts as finished between its games."""
        state = self.match.state
        return state.match_winner is not None if state.settings.length else state.result is not None

    @property
    def can_go_on(self) -> bool:
        return can_go_on(self.kind, self.is_finished, self.match.settings.length)


def can_go_on(kind: Kind, is_finished: bool, length: int) -> bool:
    """Whether there is more to play. A money session at this device never ends."""
    return kind.is_played_here and not (is_finished and (length > 0 or kind is Kind.FRIEND))


class MatchHeader(NamedTuple):
    """What a stored match says of itself. Reading it takes no replay, so its log may yet prove illegal."""

    id: str
    kind: Kind
    lineage: Lineage
    created: int
    updated: int
    secret: str
    players: tuple[str, str]
    length: int
    date: str
    time: str
    hinted: tuple[int, ...]
    first_tries: tuple[tuple[int, Event | None], ...]


def dump_saved(saved: MatchRecord) -> str:
    match = saved.match
    return json.dumps(
        {
            "version": VERSION if saved.edits or saved.kind is Kind.RECORDED else 1,
            **{key: getattr(saved, key) for key in ("id", "kind", "created", "updated", "me", "level", "secret")},
            "settings": {key: getattr(match.settings, key) for key in _SETTINGS},
            "players": match.players,
            "details": dict(match.details),
            "log": saved.log,
            "steps": make_word(Play(saved.steps)),
            "hinted": saved.hinted,
            "first_tries": {place: make_word(event) if event else "" for place, event in saved.first_tries},
            **({"edits": saved.edits} if saved.edits else {}),
            **({"later": saved.later} if saved.later else {}),
        },
        separators=(",", ":"),
    )


def load_heading(text: str) -> MatchHeader:
    return _heading(parse_json(text, MAX_SAVED_CHARS))


def load_saved(text: str) -> MatchRecord:
    """Raises a BarpointError for anything that `dump_saved` could not have written."""
    return finished(load_in_stages(text))


def load_in_stages(text: str) -> Stages[MatchRecord]:
    data = parse_json(text, MAX_SAVED_CHARS)
    heading = _heading(data)
    (log, edits), steps, me = heading.lineage, parse_word(get(data, "steps", str)), data.get("me")
    if not (me is None or (type(me) is int and me in (0, 1))):
        raise damaged("me")
    if not isinstance(steps, Play):
        raise damaged("steps")
    match = Match.new(_settings(get(data, "settings", dict)), (), heading.players, _texts(data, "details"))
    words = log.split()
    for start in range(0, len(words), _EVENTS_A_STAGE):
        yield start / len(words)
        match = match.after(*map(parse_word, words[start : start + _EVENTS_A_STAGE]))
    return MatchRecord(
        *(heading.id, heading.kind, match, log, heading.created, heading.updated, me, get(data, "level", str)),
        *(heading.secret, steps.steps, heading.hinted, heading.first_tries, edits),
        later=get(data, "later", str) if "later" in data else "",
    )


def damaged(field: str) -> FormatError:
    return FormatError(t("Its “{field}” is damaged.", field=field))


def _heading(data: Json) -> MatchHeader:
    check_version(data, VERSION)
    if not re.fullmatch(r"[\w-]{1,64}", get(data, "id", str), re.ASCII):
        raise damaged("id")
    if get(data, "kind", str) not in tuple(Kind):
        raise damaged("kind")
    tries, details = _texts(data, "first_tries"), dict(_texts(data, "details"))
    if not all(re.fullmatch("[0-9]{1,9}", place) for place, _ in tries):
        raise damaged("first_tries")
    left, right = map(clean_name, get_list(data, "players", str, 2))
    edits = tuple(map(_edit, get(data, "edits", list))) if "edits" in data else ()
    return MatchHeader(
        id=data["id"],
        kind=Kind(data["kind"]),
        lineage=Lineage(get(data, "log", str), edits),
        created=get(data, "created", int),
        updated=get(data, "updated", int),
        secret=get(data, "secret", str),
        players=(left, right),
        length=get(get(data, "settings", dict), "length", int),
        date=details.get("date", ""),
        time=details.get("time", ""),
        hinted=tuple(get_list(data, "hinted", int)),
        first_tries=tuple((int(place), parse_word(word) if word else None) for place, word in tries),
    )


def _edit(data: object) -> Edit:
    match data:
        case [int(start), str(removed), int(inserted), int(length)]:
            return Edit(start, removed, inserted, length)
    raise damaged("edits")


def dump_steps(saved: MatchRecord) -> str:
    """The unconfirmed steps alone, with the length of the log that they follow."""
    return f"{STEPS_VERSION} {len(saved.log)} {make_word(Play(saved.steps))}"


def with_steps(saved: MatchRecord, text: str) -> MatchRecord:
    """Steps from `dump_steps` count only if they are whole and belong to this turn."""
    head, _, word = text.rpartition(" ")
    with suppress(BarpointError):
        if head == f"{STEPS_VERSION} {len(saved.log)}" and isinstance(play := parse_word(word), Play):
            return replace(saved, steps=play.steps)
    return saved


def _settings(data: Json) -> Settings:
    crawford, jacoby, beavers = (get(data, key, bool) for key in ("crawford", "jacoby", "beavers"))
    return Settings(get(data, "length", int), crawford, jacoby, beavers, get(data, "cube_limit", int))


def _texts(data: Json, key: str) -> list[tuple[str, str]]:
    pairs = get(data, key, dict)
    return [(name, get(pairs, name, str)) for name in pairs]
