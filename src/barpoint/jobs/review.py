"""One match's review at work. It runs on the background workers whatever the screen, and is stored as it goes."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from enum import Enum
from typing import NamedTuple

from barpoint.coach.decisions import Decision
from barpoint.coach.review import Review
from barpoint.errors import BarpointError
from barpoint.formats.errors import NewerVersionError
from barpoint.jobs.host import Host
from barpoint.storage.attachments import events_covered, fields_of, number_in
from barpoint.storage.match_record import MatchRecord
from barpoint.storage.object_stores import REVIEWS
from barpoint.storage.reviews import load_review, save_review, summaries_with_digests
from barpoint.text import sentences, t

DEEPER = 3
_REDRAW_SECONDS, _REDRAWS_PER_SAVE, _LONG_REVIEW_EVENTS = 0.4, 10, 1000


class Pass(Enum):
    FIRST = t("Reviewing")
    UPDATE = t("Updating…")
    DEEPER = t("Taking a closer look")


class Progress(NamedTuple):
    """What is being done to a review, or was when it stopped."""

    kind: Pass | None
    done: int = 0
    total: int = 0
    is_running: bool = False
    problem: str = ""
    is_outdated: bool = False
    """Whether its figures came from another engine, so that `update` is on offer."""
    effort: int = 0
    """Rises whenever the figures change."""


class ReviewJob:
    """`Reviews` makes these. `review` is replaced when another tab has got further, so do not hold on to it."""

    def __init__(self, host: Host, record: MatchRecord) -> None:
        self._store, self._device, self._spawn, self.record = host.store, host.device, host.spawn, record
        self.review = Review(record.match, record.hinted, record.first_tries)
        self.is_stopped = self.is_watched = False
        self.locks_held = 0
        self._first: asyncio.Task[None] | None = None
        self._deeper: asyncio.Task[None] | None = None
        self._pass, self._steps, self._total, self._problem = Pass.FIRST, 0, 0, ""
        self._is_outdated = self._wants_update = False
        self._saved, self._next_redraw, self._redraws = (0, 0), 0.0, 0
        self._changed = asyncio.Event()

    @property
    def progress(self) -> Progress:
        review = self.review
        kind, done, total, task = None, 0, 0, None
        if not review.is_complete:
            kind, done, total, task = Pass.FIRST, review.done, len(review.match.events), self._first
        elif self._steps < self._total:
            kind, done, total, task = self._pass, self._steps, self._total, self._deeper
        return Progress(kind, done, total, is_live(task), self._problem, self._is_outdated, review.effort)

    async def watch(self) -> AsyncIterator[Progress]:
        """How it stands now, and again at each change, for as long as the caller listens."""
        while True:
            changed = self._changed
            yield self.progress
            await changed.wait()

    async def load(self) -> None:
        """Take up the stored review if it has got further. With storage blocked, a review can still be made."""
        try:
            library = await self._store.library()
            stored = fields_of(await library.read(REVIEWS, self.record.id))
            self._saved = events_covered(stored, self.record.log), int(number_in(stored, "effort"))
            if self._saved > (self.review.done, self.review.effort):
                review = await load_review(library, self.record)
                self.review = max(self.review, review, key=lambda each: (each.done, each.effort))
                self._notify()
        except NewerVersionError:
            raise
        except BarpointError:
            pass

    def first_pass(self, steal: bool = False) -> asyncio.Task[None]:
        """It ends once the review is stored, or has failed."""
        if not (self._first and is_live(self._first)):
            self._problem, self._first = "", self._run("review", self._finish, steal)
        return self._first

    def start(self) -> None:
        """Both passes. The player is looking at this tab, so it takes over from any other."""
        self.is_stopped = False
        self.first_pass(steal=True)
        if not is_live(self._deeper):
            self._deeper = self._run("deepen", self._deepen_all, steal=True)
        self._notify()

    def stop(self, first_pass_too: bool = True) -> None:
        for task in filter(None, (self._first if first_pass_too else None, self._deeper)):
            task.cancel()

    def toggle(self) -> None:
        """The player's Stop and Go on."""
        self.is_stopped = self.progress.is_running
        self.stop() if self.is_stopped else self.start()

    def update(self) -> None:
        """Work out an outdated review again with this engine."""
        self._wants_update, self._is_outdated = True, False
        self.start()

    async def deepen(self, index: int, depth: int) -> Decision:
        """One decision, for which the player is waiting."""
        review = self.review
        await review.deepen(await self._device.engine(), depth, [index])
        self._spawn(self.save(is_final=True))
        self._notify()
        return review.decisions[index]

    async def save(self, is_final: bool = False) -> None:
        """Totals and drills follow a final save at once, and any other when they are next read."""
        review = self.review
        try:
            library = await self._store.library()
            if (work := (review.done, review.effort)) != self._saved:
                await save_review(library, self.record, review, self._device.now())
                self._saved = work
            if is_final:
                await summaries_with_digests(library)
        except BarpointError as error:
            self._problem = sentences(t("This review could not be stored."), error.message)
            self._notify()

    def _run(self, lock: str, work: Callable[[], Awaitable[None]], steal: bool) -> asyncio.Task[None]:
        async def locked() -> None:
            self.locks_held += 1
            try:
                await work()
            except BarpointError as error:
                self._problem = error.message
            except asyncio.CancelledError:
                self._spawn(self.save())
                raise
            finally:
                self.locks_held -= 1
            await self.save(is_final=True)

        task = self._spawn(self._device.locks.run(f"{lock} {self.record.id}", locked, steal))
        task.add_done_callback(lambda _: self._notify())
        return task

    async def _finish(self) -> None:
        await self.load()
        if not self.review.is_complete:
            await self.review.finish(await self._device.engine(background=True), on_step=self._step)

    async def _deepen_all(self) -> None:
        """Figures from two engines are not mixed, so an outdated review is deepened only once it is updated."""
        await asyncio.wait([self.first_pass()])
        review, engine = self.review, await self._device.engine(background=True)
        outdated = review.outdated(await engine.identity()) if review.is_complete else []
        self._is_outdated = bool(outdated) and not self._wants_update
        if review.is_complete and not self._is_outdated:
            self._begin(Pass.UPDATE, len(outdated))
            await review.update(engine, self._step)
            self._begin(Pass.DEEPER, len(doubtful := review.doubtful(DEEPER)))
            await review.deepen(engine, DEEPER, doubtful, self._step)
            self._steps = self._total

    def _begin(self, kind: Pass, steps: int) -> None:
        self._pass, self._steps, self._total = kind, 0, steps
        self._notify()

    def _step(self) -> None:
        """A longer review takes longer to draw and to store, so both are done less often."""
        self._steps += self._steps < self._total
        if (now := time.monotonic()) > self._next_redraw:
            self._next_redraw = now + _REDRAW_SECONDS * (1 + self.review.done // _LONG_REVIEW_EVENTS)
            self._notify()
            self._redraws += 1
            if self._redraws % _REDRAWS_PER_SAVE == 0:
                self._spawn(self.save())

    def _notify(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()


def is_live(task: asyncio.Task[None] | None) -> bool:
    return task is not None and not task.done() and not task.cancelling()
