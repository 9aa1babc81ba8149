"""A review at work. It runs on the background workers whatever the screen, and is stored as it goes."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import ClassVar
from weakref import WeakValueDictionary

from barpoint.browser.engine_worker import worker_engine
from barpoint.browser.screen import Screen
from barpoint.browser.shell import Shell
from barpoint.coach.decisions import Decision
from barpoint.errors import BarpointError
from barpoint.features.review.keeper import Keeper
from barpoint.features.review.model import DEEPER, Pass, Work, new_review
from barpoint.storage.match_record import MatchRecord
from barpoint.storage.pacing import Chore
from barpoint.text import t


class ReviewJob:
    """The first pass is made for whoever asks. Only a review that the player opens is deepened and made into drills."""

    _jobs: ClassVar[WeakValueDictionary[str, "ReviewJob"]] = WeakValueDictionary()
    _last_read: ClassVar["ReviewJob | None"] = None

    def __init__(self, shell: Shell, saved: MatchRecord) -> None:
        self._shell, self.saved, self.review = shell, saved, new_review(saved)
        self.keeper = Keeper(shell, saved, self.review)
        self.problem = ""
        self._reader: Screen | None = None
        self._first: asyncio.Task[None] | None = None
        self._further: asyncio.Task[None] | None = None
        self._pass, self._steps, self._of = Pass.FIRST, 0, 0
        self._is_stopped = self._is_outdated = self._updates = False

    @classmethod
    async def of(cls, shell: Shell, match_id: str) -> "ReviewJob":
        """The match's review as far as it has got."""
        saved = await shell.store.find(match_id)
        job = cls._jobs.get(saved.id)
        if job is None or _basis(job.saved) != _basis(saved):
            earlier, job = job, cls(shell, saved)
            cls._jobs[saved.id] = job
            if earlier:
                earlier.stop()
                await earlier.keeper.keep()
        await job.keeper.load()
        return job

    @classmethod
    async def open(cls, screen: Screen, match_id: str) -> "ReviewJob":
        """For a screen that shows it. It goes on, unless the player stopped it."""
        job, last = await cls.of(screen.shell, match_id), cls._last_read
        if last and last is not job and last._further:
            last._further.cancel()
        cls._last_read, job._reader, job.keeper.makes_drills = job, screen, True
        if not job._is_stopped:
            job._start()
        return job

    @property
    def work(self) -> Work:
        review, problem = self.review, self.problem or self.keeper.problem
        if not review.is_complete:
            return Work(Pass.FIRST, review.done, len(review.match.events), _is_live(self._first), problem)
        if self._steps < self._of:
            return Work(self._pass, self._steps, self._of, _is_live(self._further), problem)
        return Work(None, problem=problem, is_outdated=self._is_outdated)

    def first_pass(self) -> asyncio.Task[None]:
        """It ends once the review and its digest are stored."""
        if not (self._first and _is_live(self._first)):
            self.problem, self._first = "", self._spawn(self._finish)
        return self._first

    def stop(self) -> None:
        for task in filter(None, (self._first, self._further)):
            task.cancel()

    def abandon(self) -> None:
        """Stop, unless the player has opened it."""
        if self._reader is None:
            self.stop()

    def toggle(self) -> None:
        self._is_stopped = self.work.is_running
        self.stop() if self._is_stopped else self._start()

    def update(self) -> None:
        self._updates, self._is_stopped = True, False
        self._start()

    async def deepen(self, place: int, depth: int) -> Decision:
        """One decision, for which the player is waiting."""
        await self.review.deepen(worker_engine(), depth, [place])
        self._shell.spawn(self.keeper.keep(), redraw=False)
        return self.review.decisions[place]

    def _start(self) -> None:
        self.first_pass()
        if not _is_live(self._further):
            self._further = self._spawn(self._go_further)

    def _spawn(self, work: Callable[[], Awaitable[None]]) -> asyncio.Task[None]:
        async def run() -> None:
            try:
                await work()
            except BarpointError as error:
                self.problem = error.message
            except asyncio.CancelledError:
                self._shell.spawn(self.keeper.keep(), redraw=False)
                raise

        task = self._shell.spawn(run(), redraw=False)
        task.add_done_callback(lambda _: self._draw())
        return task

    async def _finish(self) -> None:
        was_complete = self.review.is_complete
        try:
            await self.review.finish(worker_engine(background=True), on_step=self._stepper())
        except BarpointError as error:
            self.problem = error.message
        await self.keeper.keep()
        if self.review.is_complete and not was_complete and self._reader is self._shell.screen:
            self._shell.say(t("The review is finished."))

    async def _go_further(self) -> None:
        """Figures from two engines are not mixed, so an outdated review is deepened only once it is updated."""
        review, engine = self.review, worker_engine(background=True)
        await asyncio.wait([self.first_pass()])
        outdated = review.outdated(await engine.identity()) if review.is_complete else []
        self._is_outdated = bool(outdated) and not self._updates
        if self._is_outdated or not review.is_complete:
            return
        self._begin(Pass.UPDATE, len(outdated))
        await review.update(engine, self._stepper())
        self._begin(Pass.DEEPER, len(doubtful := review.doubtful(DEEPER)))
        await review.deepen(engine, DEEPER, doubtful, self._stepper())
        self._steps = self._of
        await self.keeper.keep()

    def _begin(self, kind: Pass, steps: int) -> None:
        self._pass, self._steps, self._of = kind, 0, steps
        self._draw()

    def _stepper(self) -> Callable[[], None]:
        drawing, keeping = Chore(0.4), Chore(4)

        def step() -> None:
            self._steps += self._steps < self._of
            drawing.when_due(self._draw)
            keeping.when_due(lambda: self._shell.spawn(self.keeper.keep_review(), redraw=False))

        return step

    def _draw(self) -> None:
        if self._reader is self._shell.screen:
            self._shell.render()


def _is_live(task: asyncio.Task[None] | None) -> bool:
    return task is not None and not task.done() and not task.cancelling()


def _basis(saved: MatchRecord) -> object:
    return saved.log, saved.hinted, saved.first_tries, saved.match.players, saved.match.details
