"""The merge for matches. A copy that has gone further replaces one that it contains; otherwise both are kept."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from barpoint.formats.errors import NewerVersionError
from barpoint.formats.notes import NOTES
from barpoint.formats.scoring import corrected
from barpoint.storage.attachments import attach
from barpoint.storage.database import Transaction
from barpoint.storage.duplicates import Difference, differences, is_unique, may_be_versions, outline
from barpoint.storage.lineage import Relation, short_hash
from barpoint.storage.match_record import Kind, MatchHeader, MatchRecord, Outcome, dump_record, load_header, replayed
from barpoint.storage.object_stores import ANNOTATIONS, ATTACHMENTS, MATCHES, MOVED, SUMMARIES
from barpoint.storage.summary import Summary, origin_of, score_of, summary_of


class Conflict(NamedTuple):
    stored: MatchRecord
    differences: tuple[Difference, ...]

    @property
    def can_replace(self) -> bool:
        """A file never overrules what was played or recorded here."""
        return self.stored.kind is Kind.IMPORTED


class Upserted(NamedTuple):
    record: MatchRecord
    """The match as the library now holds it, which may be further on or have another id."""
    outcome: Outcome
    conflict: Conflict | None = None
    """Where it differs from a match that has another origin."""
    has_new_annotations: bool = False


async def upsert(
    transaction: Transaction, offered: MatchRecord, summaries: Sequence[Summary] = (), is_just_opened: bool = False
) -> Upserted:
    """First with the copies of its own record, and then with what is the same match by way of a file."""
    record, outcome, *_ = await merge_copies(transaction, offered := _corrected(offered), summaries)
    summary = summary_of(offered)
    is_new = outcome in (Outcome.ADDED, Outcome.DIFFERS)
    if outcome is Outcome.DIFFERS and record.kind is Kind.FRIEND:  # The game's own record says which way it went.
        return Upserted(record, Outcome.KNOWN)
    others = (each for each in summaries if is_new or each.id != record.id)
    candidates = [each.id for each in others if may_be_versions(summary, each, is_just_opened)]
    container, contained, conflict = await _compare(transaction, record, candidates)
    if container:
        if not is_new:
            await absorb(transaction, record, container)
        return Upserted(_with_details_of(transaction, container, record), Outcome.KNOWN)
    if is_new and record.kind is Kind.IMPORTED and contained:
        is_new, outcome, record = False, Outcome.EXTENDED, replace(contained[0], match=record.match, log=record.log)
        record = _with_details_of(transaction, record, contained[0])
    while is_new and await transaction.get(MATCHES, record.id) is not None:
        record = replace(record, id=short_hash(record.id, record.lineage))
    write_match(transaction, record)
    for each in contained:
        await absorb(transaction, each, record)
    return Upserted(record, Outcome.DIFFERS, conflict) if conflict and is_new else Upserted(record, outcome)


async def merge_copies(transaction: Transaction, offered: MatchRecord, summaries: Sequence[Summary]) -> Upserted:
    """With the stored matches that come from the same record, whose logs can be compared word for word."""
    origin = origin_of(offered)
    ids = sorted({offered.id, *(each.id for each in summaries if each.origin == origin)})  # In a backup's order.
    headers = [await read_header(transaction, key) for key in ids if await transaction.get(MATCHES, key)]
    copies = [(each, offered.relation_to(each)) for each in headers if each and origin_of(each) == origin]
    record, outcome = None, Outcome.KNOWN
    for copy, relation in copies:
        if relation is Relation.BEHIND and not record and (further := await read_match(transaction, copy.id)):
            record = further.merged(offered)
    for copy, relation in copies:
        if relation in (Relation.AHEAD, Relation.SAME):
            outcome = Outcome.EXTENDED if not record and relation is Relation.AHEAD else outcome
            record = (record or replace(offered, id=copy.id)).merged(copy)
            # The usual case, a match being played, has nothing to carry over.
            carries = copy.id != record.id or not record.continues(copy) or await transaction.get(ANNOTATIONS, copy.id)
            if carries and (old := await read_match(transaction, copy.id)):
                await absorb(transaction, old, record)
    return Upserted(record, outcome) if record else Upserted(offered, Outcome.DIFFERS if copies else Outcome.ADDED)


def write_match(transaction: Transaction, record: MatchRecord) -> None:
    transaction.put(MATCHES, record.id, dump_record(record))
    transaction.put(SUMMARIES, record.id, json.dumps({"version": 3, **score_of(record)}))


async def read_header(transaction: Transaction, match_id: str) -> MatchHeader | None:
    """None for one that is missing, damaged or from a newer version."""
    with suppress(NewerVersionError):
        return await transaction.load(MATCHES, await _current_id(transaction, match_id), load_header)
    return None


async def read_match(transaction: Transaction, match_id: str) -> MatchRecord | None:
    if header := await transaction.load(MATCHES, await _current_id(transaction, match_id), load_header):
        with transaction.checking(MATCHES, header.id):
            record = await replayed(header)
            return await rewrite(transaction, record, _corrected(record))
    return None


async def rewrite(transaction: Transaction, old: MatchRecord, new: MatchRecord) -> MatchRecord:
    if new is not old:
        write_match(transaction, new)
        await absorb(transaction, old, new)
    return new


def _corrected(record: MatchRecord) -> MatchRecord:
    """Earlier releases read Backgammon Galaxy's money games as matches."""
    match = record.match if record.edits or record.kind is not Kind.IMPORTED else corrected(record.match)
    return record if match is record.match else record.rewritten(match)


async def absorb(transaction: Transaction, old: MatchHeader, new: MatchRecord) -> None:
    """`new` takes the place of `old`: its attachments, and its address."""
    for store in ATTACHMENTS:
        if (text := await transaction.get(store, old.id)) is not None:
            transaction.put(store, old.id, None)
            await attach(transaction, new, store, text, old)
    if old.id != new.id:
        transaction.put(MATCHES, old.id, None)
        transaction.put(SUMMARIES, old.id, None)
        transaction.put(MOVED, old.id, new.id)


async def _current_id(transaction: Transaction, match_id: str) -> str:
    """The id of the match that this one was merged into, if it was."""
    seen = set()
    while match_id not in seen and await transaction.get(MATCHES, match_id) is None:
        seen.add(match_id)
        match_id = await transaction.get(MOVED, match_id) or match_id
    return match_id


async def _compare(
    transaction: Transaction, record: MatchRecord, ids: list[str]
) -> tuple[MatchRecord | None, list[MatchRecord], Conflict | None]:
    """A match that contains this import; the imports that this match contains; and the nearest that differs."""
    summary, ours, contained, conflicts = summary_of(record), outline(record.match) if ids else [], [], []
    for stored in filter(None, [await read_match(transaction, key) for key in ids]):
        other, theirs = summary_of(stored), outline(stored.match)
        if found := differences(summary, ours, other, theirs):
            is_same_board = set(found) <= {Difference.NAMES, Difference.DATE}
            is_a_version = is_same_board if summary.is_position else summary.opening == other.opening
            conflicts += [Conflict(stored, found)] * (is_a_version or is_unique(summary.opening))
        elif record.kind is Kind.IMPORTED and len(ours) <= len(theirs):
            return stored, [], None
        elif stored.kind is Kind.IMPORTED and len(ours) >= len(theirs):
            contained.append(stored)
    return None, contained, min(conflicts, key=lambda each: len(each.differences), default=None)


def _with_details_of(transaction: Transaction, record: MatchRecord, other: MatchRecord) -> MatchRecord:
    """One file of a match may name the event or the date, and another not."""
    details = record.match.details
    details += tuple(pair for pair in other.match.details if pair[0] not in (NOTES, *dict(details)))
    if details != record.match.details and record.kind is Kind.IMPORTED:
        write_match(transaction, record := record.rewritten(replace(record.match, details=details)))
    return record
