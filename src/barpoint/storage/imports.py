"""Matches that come from files and links, and corrections to them."""

import json
from collections.abc import Callable
from contextlib import suppress

from barpoint.errors import BarpointError
from barpoint.formats.errors import TooLargeError
from barpoint.formats.log import make_log
from barpoint.formats.scoring import corrected
from barpoint.rules.match import Match
from barpoint.storage.attachments import adapted, attach, fields_of
from barpoint.storage.database import Transaction
from barpoint.storage.library import Library
from barpoint.storage.match_format import MAX_RECORD_CHARS
from barpoint.storage.match_record import Kind, MatchRecord
from barpoint.storage.object_stores import ANNOTATIONS
from barpoint.storage.summary import short_hash
from barpoint.storage.upsert import Upserted, absorb, read_match, write_match
from barpoint.text import t


def imported(match: Match, now: int) -> MatchRecord:
    log = make_log(match.events)
    if len(log) > MAX_RECORD_CHARS * 0.99:
        raise TooLargeError(t("This match has more moves than the library can keep."))
    match_id = short_hash(match.settings, match.players, match.details, log)
    return MatchRecord(match_id, Kind.IMPORTED, match, log, now, now)


async def import_match(library: Library, match: Match, now: int, annotations: str = "") -> Upserted:
    """XG's annotations go to whichever copy of the match the library keeps."""
    offered = imported(match, now)

    async def work(transaction: Transaction) -> Upserted:
        result, text = await library.upsert(transaction, offered, is_just_opened=True), None
        if annotations:
            text = adapted(ANNOTATIONS, json.dumps(fields_of(annotations) | {"updated": now}), offered, result.record)
        return result._replace(has_new_annotations=await attach(transaction, result.record, ANNOTATIONS, text))

    return await library.change(work)


async def replace_match(library: Library, old_id: str, new_id: str) -> MatchRecord:
    """Make one import a correction of another, so that an old backup does not bring the mistake back."""

    async def work(transaction: Transaction) -> MatchRecord:
        old, new = await _find(transaction, old_id), await _find(transaction, new_id)
        if old.id == new.id:
            return old
        await absorb(transaction, new, kept := await _rewrite(transaction, old, new.match))
        return kept

    return await library.change(work)


async def edit_match(library: Library, match_id: str, edit: Callable[[Match], Match]) -> MatchRecord:
    """Change an import's names, score or moves. Its review and analysis stay for the decisions that are the same."""

    async def work(transaction: Transaction) -> MatchRecord:
        old = await _find(transaction, match_id)
        return await _rewrite(transaction, old, edit(old.match)) if old.kind is Kind.IMPORTED else old

    return await library.change(work)


async def correct_old_imports(library: Library) -> None:
    """Earlier releases read Backgammon Galaxy's money games as matches."""
    for each in await library.summaries():
        if each.kind is Kind.IMPORTED and each.length in (4, 8, 16) and each.games == 1:
            with suppress(BarpointError):
                if (record := await library.get(each.id)) and corrected(record.match) is not record.match:
                    await edit_match(library, each.id, corrected)


async def _rewrite(transaction: Transaction, old: MatchRecord, match: Match) -> MatchRecord:
    new = old if match == old.match else old.rewritten(match)
    write_match(transaction, new)
    await absorb(transaction, old, new)
    return new


async def _find(transaction: Transaction, match_id: str) -> MatchRecord:
    if record := await read_match(transaction, match_id):
        return record
    raise BarpointError(t("That match is no longer in the library."))
