"""A match that comes from a file or a link, on its way into the library."""

import json
from dataclasses import replace

from barpoint.formats.errors import TooLargeError
from barpoint.formats.log import make_word
from barpoint.formats.stages import Stages
from barpoint.rules.match import Match
from barpoint.storage import attachments
from barpoint.storage.database import Transaction
from barpoint.storage.filing import Filed, file_match, read_match, write_match
from barpoint.storage.fingerprints import imported_id, plays_of
from barpoint.storage.library import Library, present_id
from barpoint.storage.match_record import MAX_SAVED_CHARS, Kind, MatchRecord
from barpoint.storage.object_stores import ANNOTATIONS, RATINGS
from barpoint.text import t


def imported(match: Match, now: int) -> Stages[MatchRecord]:
    """Its id comes from its moves, so the same match has the same id on every device."""
    words, plays = [], []
    for event in match.events:
        words.append(make_word(event))
        yield 0.0
    saved = MatchRecord("", Kind.IMPORTED, match, " ".join(words), now, now)
    if len(saved.log) > MAX_SAVED_CHARS * 0.99:
        raise TooLargeError(t("This match has more moves than the library can keep."))
    for play in plays_of(saved.log):
        plays.append(play)
        yield 0.0
    return replace(saved, id=imported_id(saved.heading, plays))


async def file_import(library: Library, saved: MatchRecord, annotations: str = "") -> tuple[Filed, bool]:
    """Also says whether the annotations were news. They go to whichever copy of the match the library keeps."""

    async def work(transaction: Transaction) -> tuple[Filed, bool]:
        filed = await file_match(transaction, saved)
        if not annotations:
            return filed, False
        fitted = attachments.refitted(ANNOTATIONS, annotations, saved.log, filed.saved.id, filed.saved.log)
        return filed, await attachments.annotate(transaction, filed.saved.id, fitted)

    await library.complete_indexes()
    return await library.change(work)


async def rename(library: Library, match_id: str, match: Match) -> None:
    """Give an import the names and details of another reading of its file. A match played here keeps its own."""

    async def work(transaction: Transaction) -> None:
        kept = await read_match(transaction, await present_id(transaction, match_id))
        if not (isinstance(kept, MatchRecord) and kept.kind is Kind.IMPORTED):
            return
        renamed = replace(kept.match, players=match.players, details=match.details)
        await write_match(transaction, replace(kept, match=renamed))
        rating = attachments.fields_of(await transaction.get(RATINGS, kept.id) or "")
        if rating.get("seat") in (0, 1):
            transaction.put(RATINGS, kept.id, json.dumps(rating | {"opponent": match.players[not rating["seat"]]}))

    await library.change(work)
