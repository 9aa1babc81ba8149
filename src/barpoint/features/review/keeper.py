"""Reads and stores a review, and what comes of it: its digest, and the player's rating and drills."""

import asyncio

from barpoint.browser.dom import now
from barpoint.browser.shell import Shell
from barpoint.coach.drills import Card
from barpoint.coach.leaks.digest import dump_digest, dump_slips, load_digest
from barpoint.coach.leaks.digester import Digester
from barpoint.coach.progress import Report, dump_report
from barpoint.coach.review import Review
from barpoint.errors import BarpointError
from barpoint.features.review.model import drills_from, names_with, report_of
from barpoint.formats.errors import NewerVersionError
from barpoint.storage import records
from barpoint.storage.library import Library
from barpoint.storage.match_record import MatchRecord
from barpoint.storage.object_stores import DIGESTS, RATINGS, REVIEWS, SLIPS
from barpoint.storage.pacing import go_through
from barpoint.text import sentences, t


class Keeper:
    def __init__(self, shell: Shell, saved: MatchRecord, review: Review) -> None:
        self._shell, self._saved, self._review = shell, saved, review
        self.makes_drills = False
        self.problem = ""
        self._report: Report | None = None
        self._claimed: int | None = None
        self._drills: list[Card] = []
        self._is_loaded = False
        self._stored: tuple[int, int] | None = None
        self._one_at_a_time = asyncio.Lock()

    @property
    def seat(self) -> int | None:
        """The player's own: by the match, by a screen name, or by what they said of this match."""
        seat = self._shell.preferences.seat_in(self._saved.match.players, self._saved.me)
        return self._claimed if seat is None else seat

    @property
    def is_filed(self) -> bool:
        """Whether it has reached the player's drills."""
        return self._report is not None and self._report.seat == self.seat and self._review.is_complete

    async def load(self) -> None:
        """With storage blocked, a review can still be made and read."""
        async with self._one_at_a_time:
            try:
                library = await self._shell.store.library()
                if not self._is_loaded:
                    await self._restore(library)
                elif await library.read(REVIEWS, self._saved.id) is None:
                    self._stored = None  # Its match was deleted, and has been imported again.
                self._report = report = await records.stored_report(library, self._saved.id)
                self._claimed = report.seat if report and not report.is_by_name else None
            except NewerVersionError:
                raise
            except BarpointError:
                self._is_loaded = True

    async def keep_review(self) -> None:
        review = self._review
        if (mark := (review.done, review.effort)) != self._stored and review.done and self._is_loaded:
            try:
                await (await self._shell.store.library()).attach(REVIEWS, self._saved, review.dump(now()))
                self._stored = mark
            except BarpointError as error:
                self._failed(error)

    async def keep(self) -> None:
        async with self._one_at_a_time:
            self.problem = ""
            await self.keep_review()
            try:
                if self._review.is_complete:
                    library = await self._shell.store.library()
                    await self._digest(library)
                    await self._file(library)
            except BarpointError as error:
                self._failed(error)

    async def claim(self, seat: int | None) -> None:
        """Say which player this device's owner was. A name of their own becomes a screen name."""
        names, before = self._shell.preferences.screen_names, self.seat
        self._claimed = seat
        self._shell.set_preferences({"screen_names": names_with(names, self._saved.match.players, seat)})
        async with self._one_at_a_time:
            library = await self._shell.store.library()
            if before not in (None, seat):
                await records.drop_untried(library, drills_from(self._review, before, now()))
            await library.remove(RATINGS, self._saved.id)
            self._report, self._drills = None, []
        await self.keep()

    async def _restore(self, library: Library) -> None:
        review, text = self._review, await library.read(REVIEWS, self._saved.id)
        try:
            await go_through(review.restore(text) if text else ())
            self._stored = review.done, review.effort
        except NewerVersionError:
            raise
        except BarpointError:
            await library.remove(REVIEWS, self._saved.id, is_damaged=True)
        self._is_loaded = True

    async def _digest(self, library: Library) -> None:
        saved, kept = self._saved, await records.read_record(library, DIGESTS, self._saved.id, load_digest)
        if kept and kept.fits(saved.log) and kept.effort >= self._review.effort and await library.read(SLIPS, saved.id):
            return
        digester = Digester(self._review)
        await go_through(digester.steps())
        digest, when = digester.digest, now()
        await library.attach(SLIPS, saved, dump_slips(digester.slips, digest, when))
        await library.attach(DIGESTS, saved, dump_digest(digest, when))

    async def _file(self, library: Library) -> None:
        """Drills are made again only when the rating changes, so that one which was removed stays away."""
        if (seat := self.seat) is None or not self.makes_drills:
            return
        saved, old = self._saved, self._report
        is_by_name = saved.me is None and self._shell.preferences.seat_in(saved.match.players) == seat
        report, drills = report_of(saved, self._review, seat, now(), is_by_name), drills_from(self._review, seat, now())
        if not (old and old.seat == seat and _is_alike(old, report)):
            still = {card.xgid for card in drills}  # A deeper search may have cleared some.
            await records.drop_untried(library, [card for card in self._drills if card.xgid not in still])
            await records.add_cards(library, drills)
            if old and old.rating.decisions > report.rating.decisions:  # It would pass for having gone further.
                await library.remove(RATINGS, saved.id)
            await library.attach(RATINGS, saved, dump_report(report))
        self._report, self._drills = report, drills

    def _failed(self, error: BarpointError) -> None:
        self.problem = sentences(t("This review could not be stored."), error.message)


def _is_alike(one: Report, other: Report) -> bool:
    ours, theirs = one.rating, other.rating
    return ours.decisions == theirs.decisions and abs(ours.equity_lost - theirs.equity_lost) < 1e-3
