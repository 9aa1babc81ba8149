"""What the screen asks of the library and of the review's job."""

from collections.abc import AsyncIterator
from contextlib import suppress

from barpoint.coach.decisions import Decision
from barpoint.errors import BarpointError
from barpoint.jobs.reviews import Reviews
from barpoint.runtime.services import Services
from barpoint.screens.matches.match.model import ReviewChanged, SeatRead
from barpoint.screens.matches.match.report import report_of
from barpoint.storage.match_record import Kind, MatchRecord
from barpoint.storage.seats import choose_seat
from barpoint.storage.summary import Summary, seat_of, summary_of
from barpoint.text import listed, t


async def watch_review(services: Services, match_id: str, starts: bool) -> AsyncIterator[ReviewChanged]:
    reviews = services.job(Reviews)
    job = await (reviews.open if starts else reviews.job)(match_id)
    async for _ in job.watch():
        yield ReviewChanged(report_of(job))


async def run_review(services: Services, match_id: str, updates: bool) -> None:
    job = await services.job(Reviews).job(match_id)
    job.update() if updates else job.toggle()


async def deepen(match_id: str, index: int, services: Services, depth: int) -> Decision:
    return await (await services.job(Reviews).job(match_id)).deepen(index, depth)


async def read_summary(services: Services, record: MatchRecord) -> Summary:
    with suppress(BarpointError):  # With storage blocked, a match can still be watched and reviewed.
        for summary in await (await services.store.library()).summaries():
            if summary.id == record.id:
                return summary
    return summary_of(record)


async def read_seat(services: Services, record: MatchRecord) -> SeatRead:
    return SeatRead(seat_of(await read_summary(services, record), services.preferences.screen_names))


async def reopen_if_changed(services: Services, record: MatchRecord, route: str) -> None:
    """An import can be corrected, or scored in another way, while it is on show."""
    with suppress(BarpointError):
        if record.kind is Kind.IMPORTED and (await services.store.find(record.id)).match != record.match:
            services.go(route, replace=True)


async def save_seat(services: Services, record: MatchRecord, seat: int | None) -> None:
    await services.store.flush()
    library, before = await services.store.library(), services.preferences.screen_names
    names = await choose_seat(library, await read_summary(services, record), seat, before, services.device.now())
    if names != before:  # It affects other matches too, so say so.
        services.set_preferences({"screen_names": names})
        services.toast(t("Your screen names: {names}", names=listed(names)))
