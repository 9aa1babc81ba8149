"""A match's review: the overview, and another try at one decision."""

from contextlib import suppress
from dataclasses import replace

from barpoint.browser.dom import now
from barpoint.browser.screen import Screen
from barpoint.errors import BarpointError
from barpoint.features.drills.puzzle import PuzzleScreen
from barpoint.features.replay import view as replaying
from barpoint.features.review import view as review_page
from barpoint.features.review.model import Sieve
from barpoint.jobs.review import ReviewJob
from barpoint.jobs.reviews import Reviews
from barpoint.storage.seats import choose_seat, seat_of
from barpoint.storage.summary import summary_of
from barpoint.text import listed, t
from barpoint.ui.markup import h
from barpoint.ui.seating import Seating, seating_for
from barpoint.ui.views import BoardView, Page


def match_and_place(argument: str) -> tuple[str, int]:
    match_id, _, place = argument.partition("&at=")
    return match_id, int(place[:9]) if place.isascii() and place.isdigit() else -1


class ReviewingScreen(Screen):
    """What the overview and the board share."""

    job: ReviewJob
    _sieves: tuple[object, Sieve] = None, Sieve()

    async def open_review(self, match_id: str) -> None:
        self.job = await self.shell.app.job(Reviews).open(match_id)
        self.summary = summary_of(self.job.record)
        with suppress(BarpointError):
            await self.read_summary()
        self.spawn(self._watch())

    async def read_summary(self) -> None:
        summaries = await (await self.shell.store.library()).summaries()
        self.summary = next((each for each in summaries if each.id == self.summary.id), self.summary)

    async def _watch(self) -> None:
        async for _ in self.job.watch():
            self.shell.render()

    @property
    def seat(self) -> int | None:
        return seat_of(self.summary, self.shell.preferences.screen_names)

    @property
    def sieve(self) -> Sieve:
        """It lasts from page to page. Each match starts with the player's own mistakes."""
        (whose, sieve), seat = ReviewingScreen._sieves, self.seat
        if whose != (self.job.record.id, seat):
            ReviewingScreen._sieves = (self.job.record.id, seat), replace(sieve, player=seat)
        return ReviewingScreen._sieves[1]

    @property
    def own_seating(self) -> Seating:
        saved, preferences = self.job.record, self.shell.preferences
        seating, seat = seating_for(saved.match.players, saved.me, preferences, saved.kind), self.seat
        if seat is None or seat == saved.me:
            return seating
        if all(name is given for name, given in zip(seating.names, saved.match.players, strict=True)):
            return seating_for(saved.match.players, seat, preferences, saved.kind)
        # Players who go by their colours keep them.
        return replace(seating if seat == seating.bottom else seating.flipped(), me=seat)

    def do_toggle_review(self, _: str) -> None:
        self.job.toggle()

    def do_update_review(self, _: str) -> None:
        self.job.update()


class ReviewScreen(ReviewingScreen):
    """`#review=<id>`."""

    async def open(self, argument: str) -> None:
        await self.open_review(argument)
        self._asks_first = self.seat is None

    def view(self) -> Page:
        job, saved, seating = self.job, self.job.record, self.own_seating
        claim = saved.me is None and review_page.claim_question(seating)
        body = h(
            "div.review",
            h("div", review_page.work_bar(job.progress, job.review), id="work"),
            review_page.overview(
                job.review,
                seating,
                saved.id,
                self.sieve,
                claim,
                self._asks_first,
                self.seat is not None and job.review.is_complete,
            ),
        )
        return Page(t("Review"), body, back=replaying.way_back(saved))

    def do_show(self, place: str) -> None:
        self.shell.go(f"analysis={self.job.record.id}&at={place}")

    def change_sieve(self, name: str, value: str | bool) -> None:
        if name == "player":
            self.sieve.player = int(value) if value else None
        elif name == "by_size":
            self.sieve.by_size = bool(value)
        else:
            self.sieve.only_blunders = bool(value)

    def change_seat(self, _: str, player: str) -> None:
        self.shell.spawn(self._claim(int(player) if player else None))

    async def _claim(self, seat: int | None) -> None:
        before = set(self.shell.preferences.screen_names)
        library, names = await self.shell.store.library(), self.shell.preferences.screen_names
        self.shell.set_preferences({"screen_names": await choose_seat(library, self.summary, seat, names, now())})
        await self.read_summary()
        if set(names := self.shell.preferences.screen_names) != before:  # That bears on every other match.
            self.shell.toast(t("{what}: {points}", what=t("Your screen names"), points=listed(names) or "–"))


class RetryScreen(PuzzleScreen):
    """`#retry=<id>&at=<place in the log>`. It changes nothing in the match or its rating."""

    async def open(self, argument: str) -> None:
        match_id, place = match_and_place(argument)
        job = await self.shell.app.job(Reviews).job(match_id)
        if (decision := job.review.decisions.get(place)) is None:
            raise BarpointError(t("There is no reviewed decision at that place in the match."))
        self._back = f"analysis={match_id}&at={place}"
        self.ask(decision.state)

    def view(self) -> BoardView:
        onward = h("a.button.primary", t("Back to the review"), href=f"#{self._back}")
        return self.stage(t("Try again"), t("This does not change the match or its rating."), onward, back=self._back)
