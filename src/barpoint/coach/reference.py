"""Figures for the analysis board: two plays against every reply, a cube decision at every score, and race counts."""

from collections.abc import AsyncIterator
from dataclasses import replace
from itertools import cycle, islice
from typing import NamedTuple

from barpoint.coach.replies import Reply, replies_from
from barpoint.coach.take_points import TakePoints, gammon_value, take_points
from barpoint.coach.terms import Kind
from barpoint.engine.answers import CubeVerdict
from barpoint.engine.deep import on_roll
from barpoint.engine.engine import Engine
from barpoint.engine.kernel import map_concurrently
from barpoint.rules.dice import Dice
from barpoint.rules.position import BAR, HOME, Position, Side, pips, rearmost
from barpoint.rules.state import Settings, State
from barpoint.text import t

MEAN_ROLL = 49 / 6
# Where checkers are taken to land as they come home, which is about how good play spreads them.
_LANDINGS = (5, 3, 6, 4, 2, 6, 5, 4)


class CubeAction(Kind):
    NO_DOUBLE = t("No double, take")
    DOUBLE_TAKE = t("Double, take")
    DOUBLE_PASS = t("Double, pass")
    TOO_GOOD = t("Too good, pass")
    TOO_GOOD_TAKE = t("Too good, take")


Score = tuple[int, int]
"""The points that the player on turn needs, and those that the opponent needs."""


class ReplyPair(NamedTuple):
    """One roll's best reply to each of two plays. A `Reply` is seen by the opponent, who rolls it."""

    first: Reply
    second: Reply

    @property
    def equities(self) -> tuple[float, float]:
        """For the player who chooses between the two plays."""
        return -self.first.equity, -self.second.equity

    @property
    def edge(self) -> float:
        """How much better the first play does against this roll."""
        return self.second.equity - self.first.equity


async def reply_grid(
    engine: Engine, state: State, first: Position, second: Position, depth: int = 1
) -> dict[Dice, ReplyPair]:
    """All 36 rolls, for the positions that two plays leave. It is empty if either play ends the game.

    A play's mean over the grid is its equity one depth deeper, if the opponent does not double first.
    """
    replies = [await replies_from(engine, on_roll(state, each, 1 - state.turn), depth) for each in (first, second)]
    pairs = [ReplyPair(*pair) for pair in zip(*replies, strict=False)]
    return {dice: pair for pair in pairs for dice in (pair.first.dice, pair.first.dice[::-1])}


def at_score(state: State, score: Score) -> State:
    """The same checkers and cube, before the roll, in a match. A need of 1 point is after the Crawford game."""
    length, (away, other) = max(score) + 1, score
    scores = (length - other, length - away) if state.turn else (length - away, length - other)
    rolling = on_roll(state, state.position, state.turn)
    settings = Settings.of(state.settings.rules, length, cube=state.settings.cube_limit > 1)
    return replace(rolling, settings=settings, scores=scores, crawford=False)


async def cube_grid(engine: Engine, state: State, longest: int, depth: int) -> AsyncIterator[dict[Score, CubeVerdict]]:
    """The cube decision of the player on turn at each score, a row at a time. Those with a dead cube are left out."""
    for away in range(2, longest + 1):
        row = [(away, other) for other in range(1, longest + 1) if at_score(state, (away, other)).can_double]
        verdicts = await map_concurrently(
            lambda each: engine.judge_cube(at_score(state, each), depth), row, engine.jobs
        )
        yield dict(zip(row, verdicts, strict=True))


def cube_action(verdict: CubeVerdict) -> CubeAction:
    if verdict.should_double:
        return CubeAction.DOUBLE_TAKE if verdict.should_take else CubeAction.DOUBLE_PASS
    if verdict.should_take:
        return CubeAction.TOO_GOOD_TAKE if verdict.too_good else CubeAction.NO_DOUBLE
    return CubeAction.TOO_GOOD


class ScoreFigures(NamedTuple):
    """For one player, at a score and a value of the cube."""

    take_points: TakePoints | None
    """Against a double from that value, with no gammons. None where the opponent's cube would be dead."""
    gammon_value: float
    gammon_value_doubled: float


def score_figures(state: State, player: int) -> ScoreFigures:
    doubling = on_roll(replace(state, cube=replace(state.cube, owner=None)), state.position, 1 - player)
    values = (gammon_value(state, player, times * state.cube.value) for times in (1, 2))
    return ScoreFigures(take_points(doubling) if doubling.can_double else None, *values)


def lead_share(position: Position) -> float:
    """The mover's lead in pips, as a share of the leader's count; negative when behind."""
    mine, theirs = pips(position.mover), pips(position.opponent)
    return (theirs - mine) / max(min(mine, theirs), 1)


class KeithCount(NamedTuple):
    """Tom Keith's rule for the cube in a race for money."""

    mover: int
    """With a seventh added, rounded down, for being on roll."""
    opponent: int

    def action(self, is_redouble: bool = False) -> CubeAction:
        deficit = self.mover - self.opponent
        if deficit > (3 if is_redouble else 4):
            return CubeAction.NO_DOUBLE
        return CubeAction.DOUBLE_TAKE if deficit >= 2 else CubeAction.DOUBLE_PASS


def keith_count(position: Position) -> KeithCount:
    mover = keith_pips(position.mover)
    return KeithCount(mover + mover // 7, keith_pips(position.opponent))


def keith_pips(side: Side) -> int:
    """The pips, with more for checkers stacked on the lowest points and for gaps on the highest."""
    stacked = 2 * max(side[1] - 1, 0) + max(side[2] - 1, 0) + max(side[3] - 3, 0)
    return pips(side) + stacked + side[4 : HOME + 1].count(0)


class EffectivePips(NamedTuple):
    total: float
    """The mean number of rolls needed to bear off, times the mean roll."""
    is_exact: bool


async def effective_pips(engine: Engine, side: Side) -> EffectivePips:
    """Exact with every checker home. Otherwise the wastage is that of the home board that they will roughly make."""
    home = [*side[: HOME + 1], *[0] * (BAR - HOME)]
    for point in islice(cycle(_LANDINGS), sum(side[HOME + 1 :])):
        home[point] += 1
    rolls = await engine.bearoff_rolls(Position(tuple(home), tuple(home)))
    wastage = MEAN_ROLL * rolls - pips(tuple(home))
    return EffectivePips(pips(side) + wastage, rearmost(side) <= HOME)
