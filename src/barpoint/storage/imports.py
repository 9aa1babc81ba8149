"""Matches that come from files and links, and corrections to them."""

import json
from collections.abc import Callable

from barpoint.errors import BarpointError
from barpoint.formats.errors import TooLargeError
from barpoint.formats.log import make_log
from barpoint.rules.match import Match
from barpoint.storage.attachments import attach, fields_of
from barpoint.storage.database import Transaction
from barpoint.storage.library import Library
from barpoint.storage.lineage import short_hash
from barpoint.storage.match_record import MAX_RECORD_CHARS, Kind, MatchRecord
from barpoint.storage.object_stores import ANNOTATIONS
from barpoint.storage.upsert import Upserted, absorb, read_match, rewrite
from barpoint.text import t


def imported(match: Match, now: int) -> MatchRecord:
    log = make_log(match.events)
    if len(log) > MAX_RECORD_CHARS * 0.99:
        raise TooLargeError(t("This match has more moves than the library can keep."))
    match_id = short_hash(match.settings, match.players, match.details, log)
    return MatchRecord(match_id, Kind.IMPORTED, match, log, now, now)


async def import_match(library: Library, match: Match, now: int, annotations: str = "") -> Upserted:
    """XG's annotations go to whichever copy of the match the library keeps."""
    offered, text = imported(match, now), json.dumps(fields_of(annotations) | {"updated": now}) if annotations else None

    async def work(transaction: Transaction) -> Upserted:
        result = await library.upsert(transaction, offered, is_just_opened=True)
        return result._replace(has_new_annotations=await attach(transaction, result.record, ANNOTATIONS, text, offered))

    return await library.change(work)


async def replace_match(library: Library, old_id: str, new_id: str) -> MatchRecord:
    """Make one import a correction of another, so that an old backup does not bring the mistake back."""

    async def work(transaction: Transaction) -> MatchRecord:
        new = await _find(transaction, new_id)
        await absorb(transaction, new, kept := await _edit(transaction, old_id, lambda _: new.match))
        return kept

    return await library.change(work)


async def edit_match(library: Library, match_id: str, edit: Callable[[Match], Match]) -> MatchRecord:
    """Change an import's names, score or moves. Its review and analysis stay for the decisions that are the same."""
    return await library.change(lambda transaction: _edit(transaction, match_id, edit))


async def _edit(transaction: Transaction, match_id: str, edit: Callable[[Match], Match]) -> MatchRecord:
    old = await _find(transaction, match_id)
    match = edit(old.match) if old.kind is Kind.IMPORTED else old.match
    return await rewrite(transaction, old, old if match == old.match else old.rewritten(match))


async def _find(transaction: Transaction, match_id: str) -> MatchRecord:
    if record := await read_match(transaction, match_id):
        return record
    raise BarpointError(t("That match is no longer in the library."))
