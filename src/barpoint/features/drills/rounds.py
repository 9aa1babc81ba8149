"""The base of the screens that ask a round of drills."""

import asyncio
from collections.abc import Sequence

from barpoint.browser.dom import now
from barpoint.coach.decisions import Decision
from barpoint.coach.drills import Card
from barpoint.errors import BarpointError
from barpoint.features.analysis.view import Frame
from barpoint.features.drills import view as drilling
from barpoint.features.drills.model import round_from
from barpoint.features.drills.puzzle import PuzzleScreen
from barpoint.storage.drills import save_card, with_answers
from barpoint.text import soon, t
from barpoint.ui.icons import icon
from barpoint.ui.markup import Child, button
from barpoint.ui.views import BoardView


class RoundScreen(PuzzleScreen):
    """Call `begin` or `begin_with`. Only the first answer to each drill moves its schedule."""

    back = "drills"
    keeps_every_answer = True
    """Otherwise a drill joins the player's own only if they get it wrong."""
    _index = 0
    _finding: asyncio.Task[None] | None = None

    def begin(self, cards: list[Card], size: int = 0) -> None:
        """A round that is longer than its cards gets the rest from `another`."""
        if not cards:
            raise BarpointError(t("There is nothing to drill here."))
        self._cards, self._size = cards, size or len(cards)
        self._results: dict[int, bool] = {}
        self._ask_current()

    async def begin_with(self, cards: Sequence[Card]) -> None:
        """A round from these, with any answers that the player has given before."""
        try:
            cards = await with_answers(await self.shell.store.library(), cards)
        except BarpointError as error:
            self.shell.warn(error)
        self.begin(round_from(cards, now()))

    async def another(self) -> Card:
        raise NotImplementedError

    def origin(self, card: Card) -> str:
        return drilling.origin(card)

    def remarks(self, card: Card) -> Child:
        """Shown once it is answered."""
        return None

    def view(self) -> BoardView:
        card, is_last = self._cards[self._index], self._index + 1 == self._size
        is_kept = card.tries > 0
        remove = (
            is_kept and not drilling.is_starter(card) and button((icon("delete"), t("Remove this drill")), "remove")
        )
        return self.stage(
            t("Drill {number} of {drills}", number=self._index + 1, drills=self._size),
            self.origin(card),
            button(t("Finish") if is_last else t("Next drill"), "next", self._index, "primary", aria_keyshortcuts="n"),
            t("This one comes back {when}.", when=soon(card.due - now())) if is_kept else "",
            self.back,
            Frame(remarks=self.remarks(card), actions=remove),
        )

    async def marked(self, decision: Decision) -> None:
        card, is_right = self._cards[self._index], not decision.grade
        if self._index not in self._results:
            self._results[self._index] = is_right
            if self.keeps_every_answer or card.tries or not is_right:
                self._cards[self._index] = card = card.answered(is_right, now())
                self.shell.spawn(self._keep(card))

    async def do_next(self, index: str) -> None:
        """The button names its drill, so a second tap while the next is being found skips none."""
        if self._finding:
            await asyncio.wait([self._finding])
        if self._index + 1 == len(self._cards) < self._size:
            await self._find_another()
        if int(index) != self._index:
            return
        if self._index + 1 < self._size:
            self._index += 1
            self._ask_current()
            return
        if len(self._results) > 1:
            words = t("{right} of {asked} right at the first try.")
            self.shell.toast(words.fill(right=sum(self._results.values()), asked=len(self._results)))
        self.shell.go(self.back)

    async def do_remove(self, _: str) -> None:
        index, card = self._index, self._cards[self._index]
        await self._keep(card := card.removed(now()))
        await self.do_next(str(index))
        self.shell.toast(t("Removed."), t("Undo"), lambda: self._keep(card.restored(now())))

    def _ask_current(self) -> None:
        self.ask(self._cards[self._index].state)
        if self._index + 1 == len(self._cards) < self._size:
            self._finding = self.spawn(self._find_another())  # While the player thinks.

    async def _find_another(self) -> None:
        self._cards.append(await self.another())

    async def _keep(self, card: Card) -> None:
        await save_card(await self.shell.store.library(), card)
