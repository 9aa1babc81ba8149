"""The counts by which players judge a race."""

from itertools import cycle, islice
from typing import NamedTuple

from barpoint.coach.reference.grids import CubeAction
from barpoint.engine.engine import Engine
from barpoint.rules.position import BAR, HOME, Position, Side, pips, rearmost

MEAN_ROLL = 49 / 6
# Where checkers are taken to land as they come home, which is about how good play spreads them.
_LANDINGS = (5, 3, 6, 4, 2, 6, 5, 4)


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
