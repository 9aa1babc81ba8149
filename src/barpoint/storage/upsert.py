"""The merge for matches. A copy that has gone further replaces one that it contains; otherwise both are kept."""

import json
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from barpoint.errors import BarpointError
from barpoint.formats.errors import NewerVersionError
from barpoint.formats.notes import NOTES
from barpoint.storage.attachments import continues, move_attachments
from barpoint.storage.database import Transaction
from barpoint.storage.duplicates import Difference, differences, is_telling, may_be_versions, outline
from barpoint.storage.lineage import Relation
from barpoint.storage.match_format import dump_record, load_header, replayed
from barpoint.storage.match_record import Kind, MatchHeader, MatchRecord, Outcome
from barpoint.storage.object_stores import ANNOTATIONS, MATCHES, MOVED, SUMMARIES
from barpoint.storage.summary import Summary, score_of, summary_of

SCORE_VERSION = 3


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


async def upsert(
    transaction: Transaction, offered: MatchRecord, summaries: Sequence[Summary], is_just_opened: bool
) -> Upserted:
    """First with the copies of its own record, and then with what is the same match by way of a file."""
    summary = summary_of(offered)
    ids = dict.fromkeys([offered.id, *(each.id for each in summaries if each.origin == summary.origin)])
    copies = [header for key in ids if (header := await _header(transaction, key)) and is_copy(header, offered.header)]
    record, outcome = await _merge_copies(transaction, offered, copies)
    is_new, is_import = outcome in (Outcome.ADDED, Outcome.DIFFERS), record.kind is Kind.IMPORTED
    if outcome is Outcome.DIFFERS and record.kind is Kind.FRIEND:  # The game's own record says which way it went.
        return Upserted(record, Outcome.KNOWN)
    others = [
        each.id
        for each in summaries
        if (is_new or each.id != record.id) and may_be_versions(summary, each, is_just_opened)
    ]
    container, contained, conflict = await _compare(transaction, record, others)
    if container:
        if not is_new:
            await absorb(transaction, record, container)
        return Upserted(_with_details_of(transaction, container, record), Outcome.KNOWN)
    if is_new and is_import and contained:
        is_new, outcome, record = False, Outcome.EXTENDED, replace(contained[0], match=record.match, log=record.log)
        record = _with_details_of(transaction, record, contained[0])
    while is_new and await transaction.get(MATCHES, record.id) is not None:
        record = replace(record, id=record.lineage.fork_id(record.id))
    write_match(transaction, record)
    for each in contained:
        await absorb(transaction, each, record)
    return Upserted(record, Outcome.DIFFERS, conflict) if conflict and is_new else Upserted(record, outcome)


def is_copy(one: MatchHeader, other: MatchHeader) -> bool:
    """Whether both come from one record, so that their logs can be compared word for word."""
    if one.kind is Kind.FRIEND:
        return (one.kind, one.id) == (other.kind, other.id)
    is_alike = (one.kind, one.created, one.secret) == (other.kind, other.created, other.secret)
    return is_alike and (one.kind is not Kind.IMPORTED or one.id == other.id)


def write_match(transaction: Transaction, record: MatchRecord) -> None:
    transaction.put(MATCHES, record.id, dump_record(record))
    transaction.put(SUMMARIES, record.id, json.dumps({"version": SCORE_VERSION, **score_of(record)._asdict()}))


async def read_match(transaction: Transaction, match_id: str) -> MatchRecord | BarpointError | None:
    """A damaged match is set aside. Its error is returned, since raising it would undo that."""
    text = await transaction.get(MATCHES, match_id)
    try:
        return None if text is None else await replayed(load_header(text)._replace(id=match_id))
    except BarpointError as error:
        if not isinstance(error, NewerVersionError):
            transaction.set_aside(match_id, text or "")
            transaction.put(MATCHES, match_id, None)
        return error


async def current_id(transaction: Transaction, match_id: str) -> str:
    """The id of the match that this one was merged into, if it was."""
    seen = {match_id}
    while await transaction.get(MATCHES, match_id) is None and (heir := await transaction.get(MOVED, match_id)):
        if heir in seen:
            break
        seen.add(match_id := heir)
    return match_id


async def current_header(transaction: Transaction, match_id: str) -> MatchHeader | None:
    return await _header(transaction, await current_id(transaction, match_id))


async def absorb(transaction: Transaction, old: MatchRecord, new: MatchRecord) -> None:
    """`new` takes the place of `old`: its attachments, and its address."""
    await move_attachments(transaction, old, new)
    if old.id != new.id:
        transaction.put(MATCHES, old.id, None)
        transaction.put(SUMMARIES, old.id, None)
        transaction.put(MOVED, old.id, new.id)


async def _merge_copies(
    transaction: Transaction, offered: MatchRecord, copies: list[MatchHeader]
) -> tuple[MatchRecord, Outcome]:
    relations = [(copy, offered.header.relation_to(copy)) for copy in copies]
    record, outcome = None, Outcome.KNOWN
    for copy, relation in relations:
        if relation is Relation.BEHIND and not record and (further := await _record(transaction, copy.id)):
            record = further.merged(offered.header)
    for copy, relation in relations:
        if relation in (Relation.AHEAD, Relation.SAME):
            outcome = Outcome.EXTENDED if not record and relation is Relation.AHEAD else outcome
            record = (record or replace(offered, id=copy.id)).merged(copy)
            # The usual case, a match being played, needs no replay of the stored copy.
            is_plain = copy.id == record.id and continues(record.header, copy)
            needs_replay = not is_plain or await transaction.get(ANNOTATIONS, copy.id)
            if needs_replay and (old := await _record(transaction, copy.id)):
                await absorb(transaction, old, record)
    return (record, outcome) if record else (offered, Outcome.DIFFERS if copies else Outcome.ADDED)


async def _compare(
    transaction: Transaction, record: MatchRecord, ids: list[str]
) -> tuple[MatchRecord | None, list[MatchRecord], Conflict | None]:
    """A match that contains this import; the imports that this match contains; and the nearest that differs."""
    summary, ours, contained, conflicts = summary_of(record), outline(record.match) if ids else [], [], []
    for stored in filter(None, [await _record(transaction, key) for key in ids]):
        other, theirs = summary_of(stored), outline(stored.match)
        if found := differences(summary, ours, other, theirs):
            is_same_board = set(found) <= {Difference.NAMES, Difference.DATE}
            is_a_version = is_same_board if summary.is_position else summary.opening == other.opening
            conflicts += [Conflict(stored, found)] * (is_a_version or is_telling(summary.opening))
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


async def _header(transaction: Transaction, match_id: str) -> MatchHeader | None:
    try:
        header = await transaction.load(MATCHES, match_id, load_header)
    except NewerVersionError:
        return None
    return header and header._replace(id=match_id)


async def _record(transaction: Transaction, match_id: str) -> MatchRecord | None:
    found = await read_match(transaction, match_id)
    return found if isinstance(found, MatchRecord) else None
