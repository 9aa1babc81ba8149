"""One position under analysis: what is known of it, and what the user has selected."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from barpoint.coach.decisions import Decision, Option
from barpoint.coach.findings import PLAYS_KEPT
from barpoint.coach.reference import EffectivePips, ReplyPair, Score
from barpoint.coach.terms import ROLLED
from barpoint.components.board_input import BoardInput
from barpoint.engine.answers import Chances, CubeVerdict
from barpoint.engine.rollout import contenders
from barpoint.errors import BarpointError
from barpoint.jobs.rollouts import RolloutStatus
from barpoint.rules.dice import Dice
from barpoint.rules.position import Position
from barpoint.rules.state import Phase, State
from barpoint.runtime.services import Services
from barpoint.session.pending_play import PendingPlay

DEPTHS = (2, 3, 4)
REPLY_DEPTH, GRID_DEPTH = 1, 2

Pair = tuple[Position, Position]
Deepen = Callable[[Services, int], Awaitable[Decision]]
"""Searches a decision to this depth on behalf of the review that holds it."""


class ToolOptions(NamedTuple):
    """They stay as they are when another position is shown."""

    tab: str = ""
    longest: int = 7
    table: str = "equity"
    full_rollout: bool = False


@dataclass(frozen=True, slots=True)
class Tools:
    compared: tuple[Position | None, Position | None] = (None, None)
    """The plays that the user has chosen for the grid of replies."""
    cell: tuple[int, int] | None = None
    """The roll or the score that is selected in a grid."""
    replies: Mapping[Pair, Mapping[Dice, ReplyPair]] = field(default_factory=dict)
    verdicts: Mapping[Score, CubeVerdict] = field(default_factory=dict)
    effective_pips: tuple[EffectivePips, ...] = ()
    """By seat."""
    rollouts: tuple[RolloutStatus, ...] = ()
    rollout_key: str | None = None
    """None shows the first rollout, and an empty key the choices for a new one."""
    ticked: frozenset[Position] | None = None
    """The plays to roll out, once the user has changed the usual choice."""

    @property
    def rollout(self) -> RolloutStatus | None:
        return next((each for each in self.rollouts if self.rollout_key in (None, each.key)), None)


@dataclass(frozen=True, slots=True)
class Analysis:
    state: State
    decision: Decision | None = None
    was_played: bool = False
    """Whether somebody chose `decision.chosen`. If not, it is the best option."""
    shows_figures: bool = False
    estimate: CubeVerdict | None = None
    """The figures of the player on turn, for when there is no decision to make."""
    depth: int = DEPTHS[0]
    """The depth that was asked for. The figures on show have `found_depth`."""
    found_depth: int | None = None
    has_all_plays: bool = False
    """A review stores only the best few."""
    deepen: Deepen | None = None
    input: BoardInput[PendingPlay] = field(default_factory=BoardInput)
    picked: Position | None = None
    tried: tuple[Position, ...] = ()
    shows_result: bool = False
    lists_all: bool = False
    explained: Decision | None = None
    reasons: tuple[str, ...] = ()
    """About `explained`: from the board at once, and from the engine when it has answered."""
    choices: ToolOptions = field(default_factory=ToolOptions)
    tools: Tools = field(default_factory=Tools)
    requests: Mapping[str, object] = field(default_factory=dict)
    """What the engine has been asked, by the name of the effect."""
    error: BarpointError | None = None

    @property
    def plays(self) -> tuple[Option, ...]:
        return self.decision.options if self.decision and self.state.dice else ()

    @property
    def positions(self) -> list[Position]:
        """Where each of `plays` leads."""
        return [each.play.position for each in self.plays if each.play]

    @property
    def verdict(self) -> CubeVerdict | None:
        return self.decision.verdict if self.decision else self.estimate

    @property
    def chances(self) -> Chances | None:
        """Of the player who must act, where there is no play to make."""
        if (verdict := self.verdict) is None:
            return None
        return verdict.chances if self.state.actor == self.state.turn else verdict.chances.turned()

    @property
    def shown(self) -> int:
        """The play that has the solid arrows."""
        return next((index for index, each in enumerate(self.positions) if each == self.picked), 0)

    @property
    def played(self) -> int:
        """The option that was chosen, or else the best."""
        return self.decision.options.index(self.decision.chosen) if self.decision else 0

    @property
    def is_searching(self) -> bool:
        if self.state.phase is Phase.OVER:
            return False
        if self.found_depth != self.depth or self.depth == ROLLED:
            return self.found_depth != self.depth
        judged = {each.play.position for each in self.plays if each.play and each.play.depth >= self.depth}
        return bool(self.plays) and (not judged.issuperset(self.tried) or (self.lists_all and not self.has_all_plays))

    @property
    def may_have_more_plays(self) -> bool:
        return len(self.plays) >= PLAYS_KEPT and not self.has_all_plays

    def listed(self, most: int) -> list[int]:
        """The best few plays, with the one played and those tried."""
        return [
            index
            for index, position in enumerate(self.positions)
            if index < most or index == self.played or position == self.picked or position in self.tried
        ]

    def with_reasons(self) -> "Analysis":
        """For a cube action, or else for the play picked, played or second best, if that is an error."""
        other = self.decision
        if other and not other.verdict:
            index = self.shown or (self.played if self.was_played else 1)
            other = replace(other, chosen=other.options[min(index, len(other.options) - 1)])
            other = other if other.grade else None
        if other == self.explained:
            return self
        return replace(self, explained=other, reasons=other.explain() if other else ())

    @property
    def tabs(self) -> list[str]:
        state = self.state
        fits = {
            "replies": len(self.plays) > 1,
            "scores": not state.dice and state.cube.owner != 1 - state.turn and state.settings.cube_limit > 1,
            "take_points": True,
            "race": True,
            "rollout": bool(self.plays) or not state.dice,
        }
        return [tab for tab, does_fit in fits.items() if does_fit and state.phase is not Phase.OVER]

    @property
    def tab(self) -> str:
        """A play's grid and a cube action's take each other's place."""
        chosen = self.choices.tab if self.shows_figures else ""
        other = {"replies": "scores", "scores": "replies"}.get(chosen)
        return next((tab for tab in self.tabs if tab in (chosen, other)), "")

    @property
    def pair(self) -> Pair:
        """Unless others are chosen: the best play, and the one picked, played or second best."""
        known, (first, second) = self.positions, self.tools.compared
        other = known[self.shown or self.played or 1]
        return first if first and first in known else known[0], second if second and second in known else other

    @property
    def to_roll_out(self) -> frozenset[Position]:
        """Unless others are ticked: the contenders, with the plays made and picked."""
        if self.tools.ticked is not None or not self.plays:
            return self.tools.ticked or frozenset()
        ranked = [each.play for each in self.plays if each.play]
        return frozenset({*contenders(ranked), ranked[self.played].position, ranked[self.shown].position})
