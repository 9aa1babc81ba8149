"""A match as this device keeps it: the log, who sat where and what is needed to resume, and all that as stored text."""

import json
import os
import re
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from enum import Enum, StrEnum, auto
from functools import lru_cache
from typing import NamedTuple

from barpoint.formats.fields import check_version, clean_name, damaged, get, get_list, parse_json, structure
from barpoint.formats.log import make_log, make_word, parse_log, parse_word
from barpoint.formats.notes import dump_details, load_details
from barpoint.rules.events import Event, Play
from barpoint.rules.match import Match
from barpoint.rules.plays import Steps
from barpoint.rules.state import Settings
from barpoint.storage.lineage import Edit, Lineage, Relation, begins_with
from barpoint.storage.pacing import Pace

VERSION = 3
MAX_RECORD_CHARS = 20_000_000
_EVENTS_BETWEEN_BREAKS = 200
_CLOCK_VERSION = 2
_SERIALS_A_MOVE = 1_000_000
_settings_as_json = lru_cache(maxsize=1)(asdict)  # Every turn writes the same ones.


class ClockReading(NamedTuple):
    """How a match's clock stood. Times are milliseconds."""

    move: int
    banks: tuple[int, int]
    runner: int | None
    used: int
    is_paused: bool
    serial: int = 0
    """Rises with every reading and leaps with every move, so the latest is known whatever the devices' times."""

    def following(self, previous: "ClockReading | None") -> "ClockReading":
        return self._replace(serial=max(previous.serial + 1 if previous else 0, self.move * _SERIALS_A_MOVE))


def latest_reading(*readings: ClockReading | None) -> ClockReading | None:
    return max(filter(None, readings), key=lambda each: (each.serial, dump_reading(each)), default=None)


def dump_reading(reading: ClockReading) -> str:
    move, banks, runner, used, is_paused, serial = reading
    numbers = _CLOCK_VERSION, move, *banks, -1 if runner is None else runner, used, int(is_paused), serial
    return " ".join(map(str, numbers))


def load_reading(text: str) -> ClockReading | None:
    """None for what is damaged or of a later version. Version 1 has no serial."""
    with suppress(ValueError):
        version, move, first, second, runner, used, is_paused, *serial = map(int, text[:200].split())
        if version <= _CLOCK_VERSION and min(first, second, used) >= 0:
            reading = ClockReading(move, (first, second), runner if runner in (0, 1) else None, used, bool(is_paused))
            return reading._replace(serial=serial[0]) if serial else reading.following(None)
    return None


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
        """The screen on which such a match goes on."""
        return {Kind.FRIEND: "friend", Kind.RECORDED: "record"}.get(self, "play")

    @property
    def is_played_here(self) -> bool:
        return self not in (Kind.IMPORTED, Kind.RECORDED)

    def can_go_on(self, is_finished: bool, length: int) -> bool:
        """A money session at this device never ends."""
        return self.is_played_here and not (is_finished and (length > 0 or self is Kind.FRIEND))


class Outcome(Enum):
    ADDED = auto()
    EXTENDED = auto()
    KNOWN = auto()
    """The library had all of it, and perhaps more."""
    DIFFERS = auto()
    """The library has another version of it. Both are kept."""


@dataclass(frozen=True)
class MatchHeader:
    """A match as read without a replay: `match` has no events, and `log` may yet prove illegal."""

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
    secret: str = ""
    """What each game's dice seed is derived from; empty where the dice come from elsewhere."""
    steps: Steps = ()
    """The unconfirmed steps of the current turn."""
    hinted: tuple[int, ...] = ()
    """The indexes of the events before which the player had seen a hint."""
    first_tries: tuple[tuple[int, Event | None], ...] = ()
    """An event's index, and what the player first chose there before the tutor stopped them (None: to roll)."""
    edits: tuple[Edit, ...] = ()
    later: str = ""
    """In a recording that has been corrected, the words from the first that no longer fits."""
    revision: int = 0
    """How often the names or details have been changed."""
    clock: ClockReading | None = None
    """As it was last saved with the match. `Store.clock` has the latest."""

    @property
    def lineage(self) -> Lineage:
        return Lineage(self.log, self.edits)

    @property
    def is_untouched(self) -> bool:
        return self.updated == self.created

    def relation_to(self, other: "MatchHeader") -> Relation:
        has_other_rules = self.match.settings != other.match.settings and self.edits == other.edits
        return Relation.FORKED if has_other_rules else self.lineage.relation_to(other.lineage)

    def continues(self, earlier: "MatchHeader") -> bool:
        return self.match.settings == earlier.match.settings and begins_with(self.log, earlier.log)


class MatchRecord(MatchHeader):
    """Make one with `new`, and extend it with `after`, which keeps `log` in step with the match."""

    @classmethod
    def new(
        cls, kind: Kind, match: Match, now: int, me: int | None = None, level: str = "", secret: str = ""
    ) -> "MatchRecord":
        return cls(os.urandom(8).hex(), kind, match, make_log(match.events), now, now, me, level, secret)

    def after(self, *events: Event) -> "MatchRecord":
        log = f"{self.log} {make_log(events)}".strip()
        return replace(self, match=self.match.after(*events), log=log, steps=())

    def rewritten(self, match: Match) -> "MatchRecord":
        """With other moves, rules or names, on purpose. It replaces the stored copies that have gone no further."""
        old, log = self.match, make_log(match.events)
        is_renamed = (old.players, old.details) != (match.players, match.details)
        record = replace(self, match=match, revision=self.revision + is_renamed)
        if is_renamed and (old.settings, self.log) == (match.settings, log):
            return record
        return replace(record, log=log, edits=self.lineage.rewritten(log).edits, steps=())

    def merged(self, other: MatchHeader) -> "MatchRecord":
        """With what a copy that has gone no further adds."""
        record, is_level = self, self.lineage == other.lineage
        own, theirs = ((each.revision, each.updated, each.match.players, each.match.details) for each in (self, other))
        if other.revision > self.revision or (is_level and theirs > own):
            match = replace(self.match, players=other.match.players, details=other.match.details)
            record = replace(record, match=match, revision=other.revision)
        if is_level and (other.updated, other.steps) > (self.updated, self.steps):
            record = replace(record, updated=other.updated, steps=other.steps)
        if other.edits == self.edits and (other.hinted, other.first_tries) != (self.hinted, self.first_tries):
            earlier, later = sorted((self, other), key=lambda each: (each.updated, repr(each.first_tries)))
            tries = tuple(sorted(dict(later.first_tries + earlier.first_tries).items()))
            record = replace(record, hinted=tuple(sorted({*self.hinted, *other.hinted})), first_tries=tries)
        return replace(record, clock=latest_reading(self.clock, other.clock))

    @property
    def is_finished(self) -> bool:
        """A money session counts as finished between its games."""
        state = self.match.state
        return state.match_winner is not None if state.settings.length else state.result is not None

    @property
    def can_go_on(self) -> bool:
        return self.kind.can_go_on(self.is_finished, self.match.settings.length)


def dump_record(record: MatchRecord) -> str:
    data = vars(record) | {
        "version": VERSION,
        "settings": _settings_as_json(record.match.settings),
        "players": record.match.players,
        "details": dump_details(record.match.details),
        "steps": make_word(Play(record.steps)),
        "first_tries": {index: make_word(event) if event else "" for index, event in record.first_tries},
        "clock": dump_reading(record.clock) if record.clock else "",
    }
    del data["match"]
    return json.dumps(data, separators=(",", ":"))


def load_header(text: str) -> MatchHeader:
    data = parse_json(text, MAX_RECORD_CHARS)
    check_version(data, VERSION)
    tries, play = get(data, "first_tries", dict), parse_word(get(data, "steps", str))
    checks = {
        "id": re.fullmatch(r"[\w-]{1,64}", get(data, "id", str), re.ASCII),
        "me": data.get("me") in (None, 0, 1),
        "first_tries": all(re.fullmatch("[0-9]{1,9}", index) and type(tries[index]) is str for index in tries),
    }
    if not (isinstance(play, Play) and all(checks.values())):
        raise damaged(next((name for name, is_valid in checks.items() if not is_valid), "steps"))
    left, right = map(clean_name, get_list(data, "players", str, 2))
    settings, details = structure(Settings, get(data, "settings", dict)), load_details(get(data, "details", dict))
    return structure(
        MatchHeader,
        data,
        match=Match.new(settings, (), (left, right), details),
        steps=play.steps,
        first_tries=tuple((int(index), parse_word(word) if word else None) for index, word in tries.items()),
        clock=load_reading(str(data.get("clock"))),
    )


def load_record(text: str) -> MatchRecord:
    header = load_header(text)
    return replace(MatchRecord(**vars(header)), match=header.match.after(*parse_log(header.log)))


async def replayed(header: MatchHeader) -> MatchRecord:
    """The record, with breaks in which the page can draw."""
    if isinstance(header, MatchRecord):
        return header
    match, words, pace = header.match, header.log.split(), Pace()
    for start in range(0, len(words), _EVENTS_BETWEEN_BREAKS):
        match = match.after(*map(parse_word, words[start : start + _EVENTS_BETWEEN_BREAKS]))
        await pace.keep()
    return replace(MatchRecord(**vars(header)), match=match)
