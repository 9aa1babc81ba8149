"""What is stored about a match: how two copies merge, and how one is carried to another version of the match."""

import json
import zlib
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import replace

from barpoint.errors import BarpointError
from barpoint.formats.annotations import PARTS, shape_of
from barpoint.formats.fields import Json, parse_json
from barpoint.formats.log import make_word, plain_word
from barpoint.rules.events import Double, Play, Roll
from barpoint.rules.match import Match
from barpoint.rules.state import State
from barpoint.storage.database import Transaction
from barpoint.storage.match_record import MatchHeader, MatchRecord, replayed
from barpoint.storage.object_stores import ANNOTATIONS, DIGESTS, MISTAKES, REVIEWS

MAX_ATTACHMENT_CHARS = 200_000_000


async def attach(
    transaction: Transaction, match: MatchHeader, store: str, text: str | None, source: MatchHeader
) -> bool:
    """Merge in what was attached to `source`, a version of this match, and say whether that gained anything."""
    if text and (source.log, source.match.settings) != (match.log, match.match.settings):
        if store == ANNOTATIONS:
            text = _adapted_annotations(text, (await replayed(source)).match, (await replayed(match)).match)
        elif store in (DIGESTS, MISTAKES) and not match.continues(source):
            text = '{"version": 1}'  # It marks the match as one to review again.
        elif store == REVIEWS and not match.continues(source):
            text = _adapted_review(text, await replayed(source), await replayed(match))
    stored = await transaction.get(store, match.id)
    if text is None or text == stored:
        return False
    if stored is not None:
        lesser, text = sorted((stored, text), key=lambda each: (_rank(fields_of(each), match), each))
        text = _with_annotations_of(lesser, text) if store == ANNOTATIONS else text
    transaction.put(store, match.id, text)
    return stored is None or fields_of(text) | {"updated": 0} != fields_of(stored) | {"updated": 0}


def _adapted_review(text: str, old: MatchRecord, new: MatchRecord) -> str | None:
    """As far as its decisions are the same."""
    data, findings = fields_of(text), []
    sources = {to: source for source, to in shared_events(old.match, new.match).items()}
    covered = events_covered(data, old.log)
    for index, event in enumerate(new.match.events):
        is_judged = isinstance(event, Roll | Double) or (isinstance(event, Play) and bool(event.steps))
        if sources.get(index, covered) < covered:
            findings.append(data["findings"][sources[index]])
        elif is_judged:
            break
        else:
            findings.append({})
    log = log_checksum(new.log, len(findings))
    return json.dumps(data | {"findings": findings, "log": log}, separators=(",", ":")) if any(findings) else None


def decision_key(state: State) -> Hashable:
    """All that the engine's verdict depends on."""
    return replace(state, dice=state.dice and (max(state.dice), min(state.dice)))


def board_key(state: State) -> Hashable:
    return state.game, state.position, state.turn


def shared_events(old: Match, new: Match, key: Callable[[State], Hashable] = decision_key) -> dict[int, int]:
    """By its index in `old`, the index in `new` of each event that happens in both, in states with the same key."""
    indexes: dict[Hashable, list[int]] = {}
    for index, before, event, _ in new.moments():
        indexes.setdefault((key(before), plain_word(make_word(event))), []).append(index)
    return {
        index: waiting.pop(0)
        for index, before, event, _ in old.moments()
        if (waiting := indexes.get((key(before), plain_word(make_word(event)))))
    }


def events_covered(data: Json, log: str) -> int:
    """How much of this log a review or its digest covers; 0 if it was made for another."""
    events = len(data["findings"]) if isinstance(data.get("findings"), list) else data.get("events")
    return events if isinstance(events, int) and data.get("log") == log_checksum(log, events) else 0


def log_checksum(log: str, events: int) -> int:
    return zlib.crc32(" ".join(log.split()[:events]).encode())


def fields_of(text: str | None) -> Json:
    """Nothing, for text that is missing or damaged."""
    with suppress(BarpointError):
        return parse_json(text, MAX_ATTACHMENT_CHARS) if text else {}
    return {}


def number_in(data: Json, name: str) -> float:
    return value if isinstance(value := data.get(name), int | float) else 0


def _rank(data: Json, match: MatchHeader) -> tuple[float, ...]:
    """The copy with the most work in it stands. Devices' clocks differ, so the time only breaks ties."""
    work = (number_in(data, name) for name in ("version", "rules", "effort", "updated"))
    return bool(data), events_covered(data, match.log), *work


def _annotations(text: str) -> Json:
    data = fields_of(text)
    return data if all(isinstance(data.get(part), dict) for part in PARTS) else {}


def _with_annotations_of(earlier: str, text: str) -> str:
    one, other = _annotations(earlier), _annotations(text)
    if not (one and other) or (one.get("shape"), one.get("version")) != (other.get("shape"), other.get("version")):
        return text if other else earlier
    return json.dumps(other | {part: one[part] | other[part] for part in PARTS}, separators=(",", ":"))


def _adapted_annotations(text: str, old: Match, new: Match) -> str:
    """Analysis holds only for the same decision. A comment stays with its move, or else the last one before it."""
    data = _annotations(text)
    if data.get("shape") != shape_of(old):
        return text
    exact, loose = shared_events(old, new), shared_events(old, new, board_key)
    end, last = len(old.events), max(loose, default=-1)
    for indexes, key in ((exact, decision_key), (loose, board_key)):  # A position's analysis follows its last event.
        following = loose.get(end - 1, -1) + 1
        if following and key(old.state) == key([*(each.before for each in new.moments()), new.state][following]):
            indexes[end], last = following, end
    comments, nearest = dict[str, str](), "0"
    for index in range(last + 1):
        nearest = str(loose.get(index, nearest))
        if comment := data["comments"].get(str(index)):
            comments[nearest] = f"{comments.get(nearest, '')}\n\n{comment}".strip()
    for part in ("plays", "cubes"):
        data[part] = {str(to): data[part][str(index)] for index, to in exact.items() if str(index) in data[part]}
    return json.dumps(data | {"shape": shape_of(new), "comments": comments}, separators=(",", ":"))
