"""Tests a reason with the engine, by taking back the steps that it is about and seeing what changes."""

from collections import Counter
from collections.abc import Collection, Iterable

from barpoint.coach.reasons.comparison import Comparison, Reason, Topic
from barpoint.coach.replies import equity_after
from barpoint.engine.answers import RankedPlay
from barpoint.engine.engine import Engine
from barpoint.rules.plays import stepped
from barpoint.rules.position import BAR, Position, pips

_DEPTH = 1
# Steps do several things at once, so the measured worth may move a guessed weight only this far.
_LEAST_SHARE, _MOST_SHARE = 0.42, 1.6
_LEAST_SHARE_OF_A_HIT = 0.6
_PIP_WORTH, _OPEN_RACE = 0.6, 25


async def reweighted(engine: Engine, both: Comparison, reasons: Iterable[Reason]) -> list[Reason]:
    """The reasons, with weights that follow what the engine finds their steps to be worth."""
    known: dict[Position, float] = {}
    # Any step gains pips, so their worth is taken off while the race is close.
    per_pip = _PIP_WORTH if abs(both.best.lead) < _OPEN_RACE else 0

    async def gained_by(play: RankedPlay, other: RankedPlay, points: Collection[int], hits: bool) -> float | None:
        without = _taken_back(both.state.position, play, other, points)
        # A hit would swamp anything else that its step does.
        if without == play.position or (without.opponent != play.position.opponent and not hits):
            return None
        for position in {play.position, without} - known.keys():
            known[position] = await equity_after(engine, both.state, position, _DEPTH)
        return 100 * (known[play.position] - known[without]) - per_pip * (
            pips(without.mover) - pips(play.position.mover)
        )

    weighed = []
    for reason in reasons:
        benefit = await gained_by(both.better, both.worse, reason.helped_points, reason.topic is Topic.HIT)
        harm = await gained_by(both.worse, both.better, reason.harmed_points, False)
        if benefit is not None or harm is not None:
            found = (benefit or 0) - (harm or 0)
            least = _LEAST_SHARE_OF_A_HIT if reason.topic is Topic.HIT else _LEAST_SHARE
            reason = reason._replace(weight=min(max(found, least * reason.weight), _MOST_SHARE * reason.weight))
        weighed.append(reason)
    return weighed


def _taken_back(position: Position, play: RankedPlay, other: RankedPlay, points: Collection[int]) -> Position:
    """The play without those of its steps to or from the points that the other play lacks. Entering stays."""
    own = Counter(play.steps) - Counter(other.steps)
    for step in play.steps:
        if own[step] and step.source != BAR and (step.source in points or step.target in points):
            own[step] -= 1
        elif position.mover[step.source]:
            position = stepped(position, step)
    return position
