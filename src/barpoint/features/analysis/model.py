"""One position on the analysis board: what is known of it, what is singled out, and what is still to be asked."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from barpoint.coach.decisions import Decision, Option, cube_decision, is_cube_question, offers_a_choice, play_decision
from barpoint.coach.findings import PLAYS_KEPT
from barpoint.coach.terms import ROLLED
from barpoint.engine.answers import CubeVerdict
from barpoint.engine.deep import opponents_turn
from barpoint.engine.engine import Engine
from barpoint.rules.events import Play, Take
from barpoint.rules.position import Position
from barpoint.rules.state import Phase, State
from barpoint.session.pending_play import Move, PendingPlay, Undo, pending_play_for

DEPTHS = (2, 3, 4)
_MOST_TRIED = 12

Errands = dict[object, Callable[[Engine], Awaitable[None]]]
"""Questions for the engine, each under a key that stays the same for as long as its answer is wanted."""


class Analysis:
    def __init__(
        self, state: State, decision: Decision | None = None, deepen: Callable[[int], Awaitable[Decision]] | None = None
    ) -> None:
        """A `decision` is what somebody chose here. `deepen` searches it again for whoever keeps it."""
        self.state, self.decision, self.was_played = state, decision, decision is not None
        self.outlook: CubeVerdict | None = None
        """The figures of the player on turn, where there is nothing to decide."""
        self.depth = decision.depth if decision else DEPTHS[0]
        """The one asked for. `found_at` is that of the figures at hand."""
        self.found_at = self.depth if decision else None
        self.hand: PendingPlay | None = pending_play_for(state)
        self.shows_result = self.lists_all = False
        self._deepen, self._has_all = deepen, bool(decision and not deepen)
        self._kept = decision
        self._picked: Position | None = None
        self._tried: set[Position] = set()
        self._reasons: dict[Decision, tuple[str, ...]] = {}
        self._grounded: set[Decision] = set()

    @property
    def plays(self) -> tuple[Option, ...]:
        return self.decision.options if self.decision and self.state.dice else ()

    @property
    def verdict(self) -> CubeVerdict | None:
        return self.decision.verdict if self.decision else self.outlook

    @property
    def shown(self) -> int:
        """The option that has the solid arrows."""
        return next((index for index, each in enumerate(self.plays) if _reached(each) == self._picked), 0)

    @property
    def is_searching(self) -> bool:
        if self.state.phase is Phase.OVER:
            return False
        if self.found_at != self.depth or self.depth == ROLLED:
            return self.found_at != self.depth
        judged = {_reached(each) for each in self.plays if each.play and each.play.depth >= self.depth}
        return bool(self.plays) and (not self._tried <= judged or (self.lists_all and not self._has_all))

    @property
    def has_more(self) -> bool:
        """Whether there may be plays that a review did not keep."""
        return len(self.plays) >= PLAYS_KEPT and not self._has_all

    def listed(self, most: int) -> list[int]:
        """The best few plays, with the one played and those tried."""
        singled = {self._picked, *self._tried, self.decision and _reached(self.decision.chosen)}
        return [
            index
            for index, each in enumerate(self.plays)
            if self.lists_all or index < most or _reached(each) in singled
        ]

    @property
    def contrast(self) -> Decision | None:
        """What the reasons are about: a cube action, or the play picked, played or second best against the best."""
        decision = self.decision
        if decision is None or decision.verdict:
            return decision
        index = self.shown or (decision.options.index(decision.chosen) if self.was_played else 1)
        rival = replace(decision, chosen=decision.options[min(index, len(decision.options) - 1)])
        return rival if rival.grade else None

    @property
    def reasons(self) -> tuple[str, ...]:
        """From the board at once, and from the engine when it has answered."""
        if (contrast := self.contrast) and contrast not in self._reasons:
            self._reasons[contrast] = contrast.explain()
        return self._reasons[contrast] if contrast else ()

    def errands(self) -> Errands:
        if self.is_searching:
            return {(self.depth, frozenset(self._tried)): self.search}
        contrast = self.contrast
        return {contrast: self._ground} if contrast and contrast not in self._grounded else {}

    def pick(self, index: int) -> None:
        """Picking the same play again shows the position after it, or goes back."""
        self.shows_result = not self.shows_result if index == self.shown else self.shows_result
        self._picked, self.hand = _reached(self.plays[index]), pending_play_for(self.state)

    def move(self, move: Move) -> None:
        """A play made on the board joins the list. Raises a BarpointError that says why a move is refused."""
        if self.hand is None:
            return
        if self.shows_result and not (isinstance(move, Undo) and self.hand.turn.steps):
            self.shows_result, self.hand = False, pending_play_for(self.state)
            return
        self.hand = self.hand.after(move)
        self.shows_result = bool(self.hand.turn.steps) and self.hand.turn.is_complete
        if self.shows_result:
            self._picked = self.hand.turn.position
            self._tried = {self._picked, *list(self._tried)[: _MOST_TRIED - 1]}

    def follow(self, decision: Decision) -> None:
        """Take in its keeper's decision if that has been worked out again, unless the figures here go deeper."""
        if decision is not self._kept and self.found_at == self.depth <= decision.depth:
            self.decision, self.depth, self.found_at, self._has_all = decision, decision.depth, decision.depth, False
        self._kept = decision

    async def search(self, engine: Engine) -> None:
        state, depth, old = self.state, self.depth, self.decision
        if self._deepen and old and depth > old.depth and (deeper := await self._deepen(depth)).depth == depth:
            self.decision, self._has_all = deeper, False
        elif state.dice:
            await self._rank(engine, depth)
        else:
            verdict = await engine.judge_cube(state, depth)
            action = old.chosen.action if old else Take() if state.offers else None
            self.decision = cube_decision(state, action, verdict, depth) if old or is_cube_question(state) else None
            self.outlook = verdict
        if self.decision and not self.was_played:
            self.decision = replace(self.decision, chosen=self.decision.best)
        self.found_at = depth

    async def _rank(self, engine: Engine, depth: int) -> None:
        state, made = self.state, self.decision.chosen.play if self.decision and self.was_played else None
        ranked = await engine.rank_plays(state, depth, include={*self._tried, *([made.position] if made else [])})
        if ranked:
            self.decision = play_decision(state, Play((made or ranked[0]).steps), ranked, offers_a_choice(ranked))
        else:
            theirs = await engine.judge_cube(opponents_turn(state, state.position), depth)
            self.outlook = CubeVerdict(-theirs.equity, 0, 0, theirs.chances.turned(), available=False)
        # An engine may leave a play shallower than was asked. It is not asked again.
        self._tried &= {play.position for play in ranked if play.depth >= depth}
        self._has_all = True

    async def _ground(self, engine: Engine) -> None:
        if contrast := self.contrast:
            self._reasons[contrast] = await contrast.explain_with(engine)
            self._grounded.add(contrast)


def _reached(option: Option) -> Position | None:
    return option.play.position if option.play else None
