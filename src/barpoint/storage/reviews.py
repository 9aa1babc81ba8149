"""Reviews, and the digests that stand for them in totals."""

import asyncio
from contextlib import suppress

from barpoint.coach.leaks.digest import dump_digest, dump_mistakes
from barpoint.coach.leaks.digester import Digester
from barpoint.coach.review import Review
from barpoint.errors import BarpointError
from barpoint.formats.scoring import GALAXY_STAKE_LIMITS
from barpoint.storage.attachments import attach, fields_of, number_in
from barpoint.storage.database import Transaction
from barpoint.storage.index import marks_in
from barpoint.storage.library import Library
from barpoint.storage.match_record import MatchRecord
from barpoint.storage.object_stores import DIGESTS, MISTAKES, REVIEWS
from barpoint.storage.pacing import go_through
from barpoint.storage.summary import Summary
from barpoint.storage.upsert import read_header

PATIENCE_SECONDS = 1.0


async def load_review(library: Library, record: MatchRecord) -> Review:
    """As far as it has got, which may be nowhere."""
    review = await _restored(transaction := Transaction(library.database), record)
    await library.commit(transaction)
    return review


async def save_review(library: Library, record: MatchRecord, review: Review, now: int) -> None:
    """Nothing is stored if the match has been deleted, or its stored review has more work in it."""
    text = review.dump(now)

    async def work(transaction: Transaction) -> None:
        if stored := await read_header(transaction, record.id):
            await attach(transaction, stored, REVIEWS, text, record)

    if review.done:
        await library.change(work)


async def summaries_with_digests(library: Library) -> list[Summary]:
    """Missing digests are made from their reviews. If that takes long it goes on, and each is announced when ready."""
    if not library.memo:  # Galaxy's money games are corrected as they are read.
        for each in await library.summaries():
            if each.length in GALAXY_STAKE_LIMITS and each.games == 1:
                with suppress(BarpointError):
                    await library.get(each.id)
    summaries = await library.summaries()
    if not (missing := [each.id for each in summaries if each.needs_digest]):
        return summaries
    task = library.memo.get("digests")
    if task is None or task.done():
        task = library.memo["digests"] = asyncio.ensure_future(_make_digests(library, missing))
    await asyncio.wait([task], timeout=PATIENCE_SECONDS)
    return await library.summaries()


async def _make_digests(library: Library, ids: list[str]) -> None:
    """Always from the stored review, so that a digest that is thrown away comes back the same."""
    for match_id in ids:
        with suppress(BarpointError):
            if not (record := await library.get(match_id)):
                continue
            digester = Digester(await _restored(transaction := Transaction(library.database), record))
            await go_through(digester.steps())
            if stored := fields_of(await transaction.get(REVIEWS, record.id)):
                digest, updated = digester.digest, int(number_in(stored, "updated"))
                transaction.put(DIGESTS, record.id, dump_digest(digest, updated, marks_in(record, digest.events)))
                transaction.put(MISTAKES, record.id, dump_mistakes(digester.mistakes, digest, updated))
            await library.commit(transaction)


async def _restored(transaction: Transaction, record: MatchRecord) -> Review:
    review = Review(record.match, record.hinted, record.first_tries)
    if text := await transaction.get(REVIEWS, record.id):
        with transaction.checking(REVIEWS, record.id):
            await go_through(review.restore(text))
    return review
