"""A match record as stored text.

Version 2 added `edits` and `later`; version 3 added `revision`, `clock` and the settings' `rules`.
"""

import json
import re
from contextlib import suppress
from dataclasses import asdict, replace

from barpoint.errors import BarpointError
from barpoint.formats.fields import Json, check_version, clean_name, damaged, get, get_list, parse_json
from barpoint.formats.log import make_word, parse_log, parse_word
from barpoint.formats.notes import dump_details, load_details
from barpoint.rules.events import Play
from barpoint.rules.match import Match
from barpoint.rules.rule_sets import Rules
from barpoint.rules.state import Settings
from barpoint.storage.clock_reading import dump_reading, load_reading
from barpoint.storage.lineage import Edit, Lineage
from barpoint.storage.match_record import Kind, MatchHeader, MatchRecord
from barpoint.storage.pacing import Pace

VERSION = 3
STEPS_VERSION = 1
MAX_RECORD_CHARS = 20_000_000
_PLAIN_FIELDS = ("id", "kind", "created", "updated", "me", "level", "secret", "log", "hinted", "edits", "later")
_EVENTS_BETWEEN_BREAKS = 200


def dump_record(record: MatchRecord) -> str:
    match = record.match
    data = {
        "version": VERSION,
        **{name: getattr(record, name) for name in _PLAIN_FIELDS},
        "settings": asdict(match.settings),
        "players": match.players,
        "details": dump_details(match.details),
        "revision": record.revision,
        "steps": make_word(Play(record.steps)),
        "first_tries": {index: make_word(event) if event else "" for index, event in record.first_tries},
        "clock": dump_reading(record.clock) if record.clock else "",
    }
    return json.dumps(data, separators=(",", ":"))


def load_header(text: str) -> MatchHeader:
    data: Json = {"edits": [], "later": "", "revision": 0, "clock": ""} | parse_json(text, MAX_RECORD_CHARS)
    check_version(data, VERSION)
    tries, steps = _texts(data, "first_tries"), parse_word(get(data, "steps", str))
    checks = {
        "id": re.fullmatch(r"[\w-]{1,64}", get(data, "id", str), re.ASCII),
        "kind": get(data, "kind", str) in tuple(Kind),
        "me": repr(data.get("me")) in ("None", "0", "1"),
        "first_tries": all(re.fullmatch("[0-9]{1,9}", index) for index, _ in tries),
        "edits": all(list(map(type, edit)) == [int, str, int, int] for edit in get_list(data, "edits", list)),
    }
    if not (isinstance(steps, Play) and all(checks.values())):
        raise damaged(next((name for name, is_valid in checks.items() if not is_valid), "steps"))
    left, right = map(clean_name, get_list(data, "players", str, 2))
    return MatchHeader(
        id=data["id"],
        kind=Kind(data["kind"]),
        lineage=Lineage(get(data, "log", str), tuple(map(Edit._make, data["edits"]))),
        created=get(data, "created", int),
        updated=get(data, "updated", int),
        me=data.get("me"),
        level=get(data, "level", str),
        secret=get(data, "secret", str),
        settings=_settings(get(data, "settings", dict)),
        players=(left, right),
        details=load_details(get(data, "details", dict)),
        revision=get(data, "revision", int),
        steps=steps.steps,
        hinted=tuple(get_list(data, "hinted", int)),
        first_tries=tuple((int(index), parse_word(word) if word else None) for index, word in tries),
        clock=load_reading(get(data, "clock", str)),
        later=get(data, "later", str),
    )


def load_record(text: str) -> MatchRecord:
    """Raises a BarpointError for anything that `dump_record` could not have written."""
    header = load_header(text)
    return _record(header, Match.new(header.settings, parse_log(header.lineage.log), header.players, header.details))


async def replayed(header: MatchHeader) -> MatchRecord:
    """The record, with breaks in which the page can draw."""
    match, words, pace = (
        Match.new(header.settings, (), header.players, header.details),
        header.lineage.log.split(),
        Pace(),
    )
    for start in range(0, len(words), _EVENTS_BETWEEN_BREAKS):
        match = match.after(*map(parse_word, words[start : start + _EVENTS_BETWEEN_BREAKS]))
        await pace.keep()
    return _record(header, match)


def dump_steps(record: MatchRecord) -> str:
    """The unconfirmed steps alone, with the length of the log that they follow."""
    return f"{STEPS_VERSION} {len(record.log)} {make_word(Play(record.steps))}"


def with_steps(record: MatchRecord, text: str) -> MatchRecord:
    """Steps from `dump_steps` count only if they are whole and belong to this turn."""
    head, _, word = text.rpartition(" ")
    with suppress(BarpointError):
        if head == f"{STEPS_VERSION} {len(record.log)}" and isinstance(play := parse_word(word), Play):
            return replace(record, steps=play.steps)
    return record


def _record(header: MatchHeader, match: Match) -> MatchRecord:
    fields = {name: value for name, value in header._asdict().items() if name in MatchRecord.__dataclass_fields__}
    return MatchRecord(match=match, log=header.lineage.log, edits=header.lineage.edits, **fields)


def _settings(data: Json) -> Settings:
    if (rules := data.get("rules", Rules.STANDARD)) not in tuple(Rules):
        raise damaged("rules")
    crawford, jacoby, beavers = (get(data, key, bool) for key in ("crawford", "jacoby", "beavers"))
    return Settings(get(data, "length", int), crawford, jacoby, beavers, get(data, "cube_limit", int), Rules(rules))


def _texts(data: Json, key: str) -> tuple[tuple[str, str], ...]:
    pairs = get(data, key, dict)
    return tuple((name, get(pairs, name, str)) for name in pairs)
