"""A match record as stored text."""

import json
import re
from dataclasses import asdict, replace

from barpoint.formats.fields import check_version, clean_name, damaged, get, get_list, parse_json, structure
from barpoint.formats.log import make_word, parse_log, parse_word
from barpoint.formats.notes import dump_details, load_details
from barpoint.rules.events import Play
from barpoint.rules.match import Match
from barpoint.rules.state import Settings
from barpoint.storage.clock_reading import dump_reading, load_reading
from barpoint.storage.match_record import MatchHeader, MatchRecord
from barpoint.storage.pacing import Pace

VERSION = 3
MAX_RECORD_CHARS = 20_000_000
_EVENTS_BETWEEN_BREAKS = 200


def dump_record(record: MatchRecord) -> str:
    data = vars(record) | {
        "version": VERSION,
        "settings": asdict(record.match.settings),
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
