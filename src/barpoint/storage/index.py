"""Every match's summary, in one cached record.

Each write notes its match in CHANGED, in the same transaction, and a reader summarises those again. A delete notes
nothing, since a full device allows no write: it shows as a count that no longer agrees.
"""

import asyncio
import json
import os
import zlib
from contextlib import suppress
from operator import attrgetter
from typing import Any

from barpoint.coach.leaks import RULES_VERSION
from barpoint.errors import BarpointError
from barpoint.formats.errors import NewerVersionError
from barpoint.formats.fields import Json
from barpoint.storage.attachments import events_covered, fields_of, number_in
from barpoint.storage.database import Database, Key, StorageError, Transaction
from barpoint.storage.match_record import Kind, MatchHeader, load_header, replayed
from barpoint.storage.object_stores import CACHE, CHANGED, INDEX_SOURCES, MATCHES, SUMMARIES
from barpoint.storage.pacing import Pace
from barpoint.storage.summary import NEITHER, Summary, score_of, summary_from

_ROWS, _REVISION = (CACHE, "summaries"), (CACHE, "revision")
_LAYOUT = f"{RULES_VERSION} {Summary._fields}"
_MOST_UNSAVED = 40


def change_notes(changes: dict[Key, str | None]) -> dict[Key, str | None]:
    ids = {key for store, key in changes if store in INDEX_SOURCES and changes.get((MATCHES, key), "") is not None}
    return {(CHANGED, key): os.urandom(4).hex() for key in ids}


class Index:
    def __init__(self, database: Database) -> None:
        self._database, self._lock = database, asyncio.Lock()
        self._rows: dict[str, Summary | None] = {}
        """None for a match that is damaged."""
        self._revision: str | None = None
        self._applied: dict[str, str] = {}
        self._sorted: list[Summary] = []

    async def read(self, may_wait: bool = False) -> list[Summary]:
        """Newest first; the same list until something changes. With `may_wait`, a few changes are not yet saved."""
        async with self._lock:
            database, rows, applied = self._database, self._rows, self._applied
            changed = await Transaction(database).scan(CHANGED)
            (revision,), count = await asyncio.gather(database.get([_REVISION]), database.count(MATCHES))
            if revision != self._revision:
                rows, applied = _load((await database.get([_ROWS]))[0]), {}
            if stale := [key for key, token in changed.items() if applied.get(key) != token]:
                rows = await self._summarised(rows, stale)
            if is_miscounted := len(rows) != count:
                ids = await database.keys(MATCHES)
                rows = {key: rows[key] for key in ids if key in rows}
                rows = await self._summarised(rows, [key for key in ids if key not in rows])
            if rows is not self._rows:
                self._sorted = sorted(filter(None, rows.values()), key=attrgetter("played", "id"), reverse=True)
            self._rows, self._revision, self._applied = rows, revision, changed
            if is_miscounted or len(changed) > _MOST_UNSAVED * may_wait:
                await self._save()
            return self._sorted

    async def _summarised(self, rows: dict[str, Summary | None], ids: list[str]) -> dict[str, Summary | None]:
        rows, pace = dict(rows), Pace()
        for key in ids:
            score, text, *others = await self._database.get([(store, key) for store in (SUMMARIES, *INDEX_SOURCES)])
            rows.pop(key, None)
            if text is not None:
                rows[key] = await _summary(key, text, score, others)
            await pace.keep()
        return rows

    async def _save(self) -> None:
        """If another tab has written meanwhile, or the device is full, the notes stay for the next reader."""
        notes, revision = {(CHANGED, key): token for key, token in self._applied.items()}, os.urandom(4).hex()
        changes = dict.fromkeys(notes) | {_ROWS: dump_cached(_LAYOUT, self._rows), _REVISION: revision}
        with suppress(StorageError):
            if await self._database.swap({**notes, _REVISION: self._revision}, changes):
                self._revision, self._applied = revision, {}


def dump_cached(basis: str, value: object) -> str:
    """A cached value, with one checksum of it and of what it was made from."""
    text = json.dumps(value, separators=(",", ":"))
    return f"{zlib.crc32((basis + text).encode(errors='replace'))} {text}"


def load_cached(basis: str, text: str | None) -> Any:
    """None where it is missing, damaged or out of date."""
    checksum, _, body = (text or "").partition(" ")
    return json.loads(body) if checksum == str(zlib.crc32((basis + body).encode(errors="replace"))) else None


def marks_in(header: MatchHeader, events: int) -> int:
    """How many of the first events had a hint or a second try. Those change a review's figures."""
    return sum(index < events for index in (*header.hinted, *dict(header.first_tries)))


def _load(text: str | None) -> dict[str, Summary | None]:
    return {
        key: row and Summary._make((key, Kind(row[1]), tuple(row[2]), tuple(row[3]), *row[4:-1], tuple(row[-1])))
        for key, row in (load_cached(_LAYOUT, text) or {}).items()
    }


async def _summary(match_id: str, text: str, score: str | None, others: list[str | None]) -> Summary | None:
    try:
        header = load_header(text)
        summary = summary_from(header, _score(score) or score_of(await replayed(header)))
    except BarpointError as error:  # One from a newer version is listed, so that opening it can say why it fails.
        return Summary(match_id, Kind.IMPORTED, ("?", "?")) if isinstance(error, NewerVersionError) else None
    review, digest, mistakes, seat, rating = map(fields_of, others)
    events, effort = events_covered(review or digest, header.log), int(number_in(review or digest, "effort"))
    is_reviewed, losses = events >= len(header.log.split()) > 0, _losses(digest)
    counts = is_reviewed or (events > 0 and not summary.is_over)
    # A digest that a deeper review has left behind counts until its successor is ready.
    if counts and losses and events_covered(digest, header.log) == events:
        checksum = zlib.crc32(str(others[1]).encode(errors="replace"), len(others[2] or ""))
        summary = summary._replace(digest=checksum, events_reviewed=events, effort=effort, losses=losses)
    stamps = [(events_covered(each, header.log), each.get("effort"), each.get("rules")) for each in (digest, mistakes)]
    basis, marks = (events, effort, RULES_VERSION), marks_in(header, events)
    is_current = summary.digest and stamps == [basis, basis] and digest.get("marks", marks) == marks
    return summary._replace(
        is_reviewed=is_reviewed,
        was_reviewed=bool(digest or rating),
        needs_digest=counts and bool(review) and not is_current,
        chosen_seat=seat["value"] if seat.get("value") in (0, 1, NEITHER) else None,
        old_seat=rating["seat"] if rating.get("seat") in (0, 1) and not rating.get("by_name") else None,
    )


def _score(text: str | None) -> Json:
    match data := fields_of(text):
        case {"scores": [int(first), int(second)], "games": int(games), "is_finished": bool(is_finished)}:
            is_position = data.get("is_position") is True
            return {"scores": (first, second), "games": games, "is_finished": is_finished, "is_position": is_position}
    return {}


def _losses(digest: Json) -> tuple[int, ...]:
    match digest:
        case {"seats": [{"total": [int(a), *_, int(b)]}, {"total": [int(c), *_, int(d)]}]}:
            return a, b, c, d
    return ()
