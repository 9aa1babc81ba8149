"""Keeps a match's summary and its entries in the indexes in step with the match."""

from barpoint.errors import BarpointError
from barpoint.formats.errors import NewerVersionError
from barpoint.storage.database import Transaction
from barpoint.storage.fingerprints import fingerprints
from barpoint.storage.match_record import Kind, MatchHeader
from barpoint.storage.object_stores import (
    BY_DATE,
    DIGESTS,
    FILED_UNDER,
    KIN,
    MATCHES,
    RATINGS,
    RUNNING,
    SUMMARIES,
    UNCOUNTED,
)
from barpoint.storage.summary import Summary, dump_summary, load_summary


def date_name(summary: Summary) -> str:
    return f"{summary.played:016} {summary.id}"


async def index(transaction: Transaction, heading: MatchHeader, summary: Summary) -> None:
    names = [date_name(summary), *fingerprints(heading)]
    await transaction.fetch([(FILED_UNDER, heading.id), (SUMMARIES, heading.id), *((KIN, name) for name in names[1:])])
    if await transaction.get(FILED_UNDER, heading.id) != "\n".join(names):
        await _unlist(transaction, heading.id)
        transaction.put(FILED_UNDER, heading.id, "\n".join(names))
        transaction.put(BY_DATE, names[0], "")
        for name in names[1:]:
            transaction.put(KIN, name, " ".join([*await kin_under(transaction, name), heading.id]))
    is_running = summary.can_go_on and summary.kind is not Kind.FRIEND
    transaction.put(RUNNING, heading.id, f"{max(summary.updated, 0):016}" if is_running else None)
    if not is_newer(await transaction.get(SUMMARIES, heading.id)):
        transaction.put(SUMMARIES, heading.id, dump_summary(summary))


async def unindex(transaction: Transaction, match_id: str) -> None:
    await _unlist(transaction, match_id)
    for shelf in (FILED_UNDER, RUNNING, SUMMARIES):
        transaction.put(shelf, match_id, None)


def note_uncounted(transaction: Transaction) -> None:
    """Every transaction ends with this, so no write can slip past the running totals of `career.py`."""
    for shelf, match_id in transaction.changes:
        if shelf in (MATCHES, RATINGS, DIGESTS):
            transaction.put(UNCOUNTED, match_id, "")


async def kin_under(transaction: Transaction, fingerprint: str) -> list[str]:
    return (await transaction.get(KIN, fingerprint) or "").split()


def is_newer(summary: str | None) -> bool:
    try:
        load_summary(summary or "")
    except BarpointError as error:
        return isinstance(error, NewerVersionError)
    return False


async def _unlist(transaction: Transaction, match_id: str) -> None:
    if names := (await transaction.get(FILED_UNDER, match_id) or "").splitlines():
        transaction.put(BY_DATE, names[0], None)
        for name in names[1:]:
            others = [other for other in await kin_under(transaction, name) if other != match_id]
            transaction.put(KIN, name, " ".join(others) or None)
