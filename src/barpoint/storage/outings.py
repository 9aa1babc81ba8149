"""What one match means for the player's progress, worked out from what is stored of it without a replay."""

import zlib
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple, TypeVar

from barpoint.coach.leaks.digest import load_digest
from barpoint.coach.leaks.sums import Sums
from barpoint.coach.progress import load_report
from barpoint.coach.terms import Rating
from barpoint.errors import BarpointError
from barpoint.storage.database import Transaction
from barpoint.storage.match_record import Kind, load_heading
from barpoint.storage.object_stores import DIGESTS, MATCHES, RATINGS, SUMMARIES
from barpoint.storage.preferences import Preferences
from barpoint.storage.summary import load_summary

SOURCES = (MATCHES, SUMMARIES, DIGESTS, RATINGS)
_Record = TypeVar("_Record")


class Outing(NamedTuple):
    id: str
    played: int
    left: str
    right: str
    seat: int | None
    """The player's own, if they have one."""
    kind: str
    level: str
    length: int
    place: str
    lead: int | None
    """The player's points less the opponent's, if it was played from the start to a finish."""
    decisions: int
    equity_lost: float
    is_counted: bool
    """Whether its losses are in the totals."""
    is_waiting: bool
    """Whether it is over, and has no review that fits it."""
    is_stale: bool
    """Whether it waits although it has been reviewed: midway, before a correction, or by an earlier release."""

    @property
    def players(self) -> tuple[str, str]:
        return self.left, self.right

    @property
    def rating(self) -> Rating:
        return Rating(self.decisions, self.equity_lost)


async def outing_of(transaction: Transaction, match_id: str, preferences: Preferences) -> tuple[Outing, Sums] | None:
    """With the player's sums, which are empty unless it is counted. None for a match that is gone or unreadable."""

    async def read(shelf: str, load: Callable[[str], _Record]) -> _Record | None:
        text = await transaction.get(shelf, match_id)
        with suppress(BarpointError):
            return None if text is None else load(text)
        return None

    heading, summary = await read(MATCHES, load_heading), await read(SUMMARIES, load_summary)
    digest, report = await read(DIGESTS, load_digest), await read(RATINGS, load_report)
    if heading is None or summary is None:
        return None
    seat, log = preferences.seat_in(summary.players, summary.me), heading.lineage.log
    if seat is None and report and not report.is_by_name:
        seat = report.seat
    is_over, sums, rating = summary.is_finished or summary.kind is Kind.IMPORTED, Sums(), Rating()
    if digest and seat is not None:
        reviewed = log if is_over else " ".join(log.split()[: digest.events])
        sums = digest.seats[seat] if digest.log == zlib.crc32(reviewed.encode()) else sums
        rating = sums.total.rating
    elif report and report.seat == seat:
        rating = report.rating
    lead = None
    if seat is not None and summary.is_finished and not log.startswith(("setup", "score")):
        lead = summary.scores[seat] - summary.scores[1 - seat]
    is_waiting = is_over and " P" in log and not (digest and digest.fits(log))
    outing = Outing(
        *(match_id, summary.played, *summary.players, seat, summary.kind.value, summary.level, summary.length),
        *(summary.place, lead, rating.decisions, rating.equity_lost),
        is_counted=sums.matches > 0,
        is_waiting=is_waiting,
        is_stale=is_waiting and bool(digest or report),
    )
    return outing, sums
