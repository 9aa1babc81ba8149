"""The engine's evidence about a play: what each side's next roll would do, and what that is worth."""

from dataclasses import dataclass

from barpoint.coach.replies import Reply, Tactic, on_roll, replies_from
from barpoint.engine.engine import Engine
from barpoint.rules.dice import Dice
from barpoint.rules.position import Position
from barpoint.rules.state import State

_SLIGHT = 0.03
_MOST_NAMED = 3


@dataclass(frozen=True, slots=True)
class RollStats:
    """One player's 21 rolls."""

    replies: tuple[Reply, ...]

    def doing(self, tactic: Tactic) -> list[Reply]:
        return [reply for reply in self.replies if tactic in reply.tactics]

    def ways(self, tactic: Tactic) -> int:
        return sum(reply.ways for reply in self.doing(tactic))

    def worth(self, tactic: Tactic) -> float:
        """What being able to do it gains on the average roll, in hundredths of a point."""
        return self._worth(self.doing(tactic), Tactic.HIT if tactic is Tactic.POINT_ON_BLOT else tactic)

    def hitting(self, point: int) -> list[Reply]:
        return [reply for reply in self.replies if point in reply.hits]

    def worth_of_hitting(self, point: int) -> float:
        return self._worth(self.hitting(point), Tactic.HIT)

    def ahead_of(self, other: "RollStats", tactic: Tactic) -> list[Dice]:
        """The few rolls that do it here and not there, and gain most by that."""
        gains = {
            here.dice: here.ways * (here.equity - there.equity)
            for here, there in zip(self.replies, other.replies, strict=False)
            if tactic in here.tactics and tactic not in there.tactics and here.equity > there.equity + _SLIGHT
        }
        return sorted(sorted(gains, key=gains.__getitem__)[-_MOST_NAMED:], reverse=True)

    def _worth(self, replies: list[Reply], tactic: Tactic) -> float:
        # Where a roll leaves no choice, it is measured against the rolls that do not do it.
        others = [reply for reply in self.replies if tactic not in reply.tactics] or self.replies
        usual = sum(reply.ways * reply.equity for reply in others) / (sum(reply.ways for reply in others) or 1)
        gains = ((reply, reply.tactics[tactic]) for reply in replies)
        return sum(each.ways * (max(each.equity - usual, 0) if gain is None else gain) for each, gain in gains) / 0.36


async def next_rolls_after(engine: Engine, state: State, position: Position) -> tuple[RollStats, RollStats]:
    """The opponent's, then those of the player on turn."""
    theirs = await replies_from(engine, on_roll(state, position, 1 - state.turn))
    return RollStats(theirs), RollStats(await replies_from(engine, on_roll(state, position, state.turn)))
