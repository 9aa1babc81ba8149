"""How each of the 21 rolls would be played from a position, and what those plays do."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum

from barpoint.coach.facts import FAR_BAR_POINT, ZONE, back_checkers, points_hit
from barpoint.engine.answers import RankedPlay
from barpoint.engine.deep import on_roll
from barpoint.engine.engine import Engine
from barpoint.rules.dice import ROLLS, Dice
from barpoint.rules.position import BAR, Position, across
from barpoint.rules.state import Phase, State


class Tactic(StrEnum):
    """What a play does. `tactics_of` defines each."""

    HIT = "hit"
    POINT_ON_BLOT = "point-on-blot"
    ANCHOR = "anchor"
    ESCAPE = "escape"
    MAKE_POINT = "make-point"


@dataclass(frozen=True, slots=True)
class Reply:
    """The best play of one roll. All its figures are for the player who rolls it."""

    dice: Dice
    ways: int
    play: RankedPlay | None
    """None where no checker can move."""
    equity: float
    hits: tuple[int, ...]
    """The points hit, as the owner of the blots numbers them."""
    tactics: Mapping[Tactic, float | None]
    """What the play does, each with the equity that it gains on the best play that does not; None if all do."""


async def replies_from(engine: Engine, state: State, depth: int = 0) -> tuple[Reply, ...]:
    """In the order of `ROLLS`, for the player on roll, with the cube left where it is. Empty if the game is over."""
    before, replies, unmoved = state.position, [], None
    for dice, ways in () if before.is_finished else ROLLS:
        if plays := await engine.rank_plays(replace(state, phase=Phase.PLAY, dice=dice), depth):
            best = plays[0]
            hits = tuple(across(point) for point in points_hit(before, best.position))
            tactics = {tactic: _gain(before, plays, tactic) for tactic in tactics_of(before, best.position)}
            replies.append(Reply(dice, ways, best, best.equity, hits, tactics))
        else:
            unmoved = unmoved or await engine.judge_cube(on_roll(state, before, 1 - state.turn), depth)
            replies.append(Reply(dice, ways, None, -unmoved.equity, (), {}))
    return tuple(replies)


def tactics_of(before: Position, after: Position) -> list[Tactic]:
    """A play that hits is said only to hit, so that one gain is not put down to two causes."""
    was, now = before.mover, after.mover
    if after.opponent[BAR] > before.opponent[BAR]:
        return [Tactic.HIT] + [Tactic.POINT_ON_BLOT] * any(now[point] > 1 for point in points_hit(before, after))
    tactics = []
    made = [point for point in range(1, BAR) if was[point] < 2 <= now[point]]
    if made and made[-1] >= FAR_BAR_POINT:
        tactics.append(Tactic.ANCHOR)
    elif back_checkers(now) < back_checkers(was):
        tactics.append(Tactic.ESCAPE)
    return tactics + [Tactic.MAKE_POINT] * bool(made and made[0] <= ZONE)


def _gain(before: Position, plays: tuple[RankedPlay, ...], tactic: Tactic) -> float | None:
    without = next((play for play in plays if tactic not in tactics_of(before, play.position)), None)
    return plays[0].equity - without.equity if without else None
