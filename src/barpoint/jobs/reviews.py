"""A tab's reviews, and Review all. Get it with `services.job(Reviews)`."""

import asyncio
from weakref import WeakValueDictionary

from barpoint.errors import BarpointError
from barpoint.jobs.host import Host
from barpoint.jobs.review import ReviewJob, is_live
from barpoint.storage.database import Changes, StorageError
from barpoint.storage.match_record import Kind, MatchRecord
from barpoint.storage.object_stores import REVIEWS, SETTINGS
from barpoint.storage.summary import seat_of
from barpoint.text import t


class Reviews:
    """Review all runs while `Preferences.reviews_all` is set: every tab queues for its lock, and one does the work."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._jobs: WeakValueDictionary[str, ReviewJob] = WeakValueDictionary()
        self._opened: ReviewJob | None = None
        self._backlog: asyncio.Task[None] | None = None
        self._was_asked = self._is_working = False
        self._requested: list[str] = []
        host.followers.append(self._follow)
        self._follow(Changes())

    async def job(self, match_id: str) -> ReviewJob:
        """The match's review as far as it has got. Nothing is started."""
        record = await self._host.store.find(match_id)
        if record.kind is Kind.FRIEND and not record.is_finished:
            cause = t("A match with a friend can be reviewed once it is finished, so that neither side has help.")
            raise BarpointError(cause)
        job = self._jobs.get(record.id)
        if job is None or _basis(job.record) != _basis(record):
            earlier, job = job, ReviewJob(self._host, record)
            self._jobs[record.id] = job
            if earlier:
                earlier.stop()
                await earlier.save()
        job.record = record
        await job.load()
        return job

    async def open(self, match_id: str) -> ReviewJob:
        """For a screen that shows it. It is reviewed and then deepened, unless the player has stopped it."""
        job = await self.job(match_id)
        if self._opened and self._opened is not job:
            self._opened.stop(first_pass_too=False)
        self._opened, job.is_watched = job, True
        if not job.is_stopped:
            job.start()
        return job

    async def finished(self, match_id: str) -> ReviewJob:
        """After its first pass. If that failed, `progress.problem` says why."""
        job = await self.job(match_id)
        await asyncio.wait([job.first_pass()])
        return job

    def review_these(self, ids: list[str]) -> None:
        """In the background, with those that have changed since their review.

        A tab in view takes the work over, because a phone freezes the others with their locks held.
        """
        device = self._host.device
        self._requested += ids
        if self._backlog and not (self._is_working or device.is_hidden()):
            self._backlog.cancel()
        if not is_live(self._backlog):
            self._backlog = self._host.spawn(device.locks.run("review-all", self._work_through, not device.is_hidden()))

    def _follow(self, changes: Changes) -> None:
        if changes.touch(SETTINGS):
            was_asked, self._was_asked = self._was_asked, self._host.preferences.reviews_all
            if self._was_asked:
                self.review_these([])
            elif was_asked and self._backlog:
                self._requested.clear()
                self._backlog.cancel()
        if (job := self._opened) and changes.touch(REVIEWS, job.record.id) and not job.locks_held:
            self._host.spawn(job.load())  # Another tab is doing the work.

    async def _work_through(self) -> None:
        """A match that cannot be opened is passed over. A fault of the engine or of storage would stop them all."""
        host, tried = self._host, set[tuple[str, int]]()
        self._is_working = True
        try:
            await host.store.flush()
            while waiting := [each for each in await self._waiting() if each not in tried]:
                tried.add(waiting[0])
                await self._review(waiting[0][0])
        except StorageError as error:
            host.warn(error)
        finally:
            self._is_working = False
        self._requested.clear()
        if host.preferences.reviews_all:
            self._was_asked = False
            host.set_preferences({"reviews_all": False})

    async def _waiting(self) -> list[tuple[str, int]]:
        """Ids, each with when its match last changed: those asked for, then the player's own, the latest first."""
        preferences, asked = self._host.preferences, set(self._requested)
        waiting = [
            each
            for each in await (await self._host.store.library()).summaries()
            if each.awaits_review and (preferences.reviews_all or each.was_reviewed or each.id in asked)
        ]
        waiting.sort(key=lambda each: (each.id not in asked, seat_of(each, preferences.screen_names) is None))
        return [(each.id, each.updated) for each in waiting]

    async def _review(self, match_id: str) -> None:
        try:
            job = await self.job(match_id)
        except BarpointError:
            return
        try:
            await asyncio.wait([job.first_pass(steal=not self._host.device.is_hidden())])
        finally:
            if not job.is_watched:
                job.stop()
        if job.progress.problem:
            raise StorageError(job.progress.problem)


def _basis(record: MatchRecord) -> object:
    return record.match.settings, record.log, record.hinted, record.first_tries
