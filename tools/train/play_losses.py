"""What plays lose, by the engine's own rollouts wherever a search leaves room for doubt."""

from collections.abc import Collection

from barpoint.engine import Engine, Rollout
from barpoint.rules import Position, State

_DOUBTFUL = 0.03
_MOST_RIVALS = 3


async def losses(engine: Engine, state: State, chosen: Collection[Position], seed: int) -> dict[Position, float]:
    """The equity that each chosen play gives up. The seed should differ from position to position."""
    ranked = await engine.rank_plays(state, 2, chosen)
    best = ranked[0]
    gaps = {play.position: best.equity - play.equity for play in ranked}
    contenders = {*chosen, *(play.position for play in ranked[:_MOST_RIVALS])}
    doubtful = [position for position in gaps if position in contenders and gaps[position] < _DOUBTFUL]
    # Where the result is settled, the plays differ by nothing.
    if len(doubtful) > 1 and max(gaps[position] for position in doubtful) > 1e-4:
        rollout = await Rollout.begin(engine, state, doubtful, seed=seed)
        await rollout.finish(engine)
        rolled = {play.position: rollout.plays[0].equity - play.equity for play in rollout.plays}
        gaps = {position: rolled.get(position, gap + rolled[best.position]) for position, gap in gaps.items()}
    return {position: gaps[position] for position in chosen}


def with_error(values: Collection[float], digits: int, sign: str = "") -> str:
    """A mean and its standard error."""
    mean = sum(values) / len(values)
    spread = (sum((value - mean) ** 2 for value in values) / max(len(values) - 1, 1) / len(values)) ** 0.5
    return f"{mean:{sign}.{digits}f} ± {spread:.{digits}f}"
