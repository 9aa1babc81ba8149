"""What is known of each of two plays, and the form that a reason for one of them takes."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from barpoint.coach.facts import Facts
from barpoint.coach.replies import Reply, Tactic, replies_from
from barpoint.engine.answers import Chances, RankedPlay
from barpoint.engine.deep import on_roll
from barpoint.engine.engine import Engine
from barpoint.rules.dice import Dice
from barpoint.rules.state import State
from barpoint.text import Message, listed

_SLIGHT = 0.03
_MOST_NAMED = 3


class RollStats(NamedTuple):
    """What each of one player's 21 rolls would do, and what the engine finds that to be worth."""

    replies: tuple[Reply, ...] = ()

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


_NO_ROLLS = RollStats()


class Topic(StrEnum):
    """Only the strongest reason on a topic is said."""

    HIT = "hit"
    SAFETY = "safety"
    POINTS = "points"
    KEPT = "kept"
    BACK = "back"
    THREAT = "threat"
    PLAN = "plan"
    SHAPE = "shape"
    RACE = "race"
    OFF = "off"


class Reason(NamedTuple):
    weight: float
    """What the difference is worth, in hundredths of a point. It is a guess unless the engine has measured it."""
    topic: Topic
    sentence: Message
    helped_points: Collection[int] = ()
    """The points at which the best play does the good that the sentence names, so that the engine can test it."""
    harmed_points: Collection[int] = ()
    """The same for harm done by the other play."""
    detail: Message | None = None
    """Said after the sentence, if there is no other reason to give."""


Reasons = Iterator[Reason]


@dataclass(frozen=True)
class Outcome(Facts):
    """The facts of one play, with the engine's figures for it."""

    state: State
    play: RankedPlay
    has_rolls: bool = False
    """Whether the engine has been asked about the next rolls."""
    their_rolls: RollStats = _NO_ROLLS
    my_rolls: RollStats = _NO_ROLLS
    """As if the opponent stood still."""

    @classmethod
    def of(cls, state: State, play: RankedPlay) -> "Outcome":
        return cls(state.position, play.position, state, play)

    async def with_rolls(self, engine: Engine) -> "Outcome":
        state = self.state
        theirs = await replies_from(engine, on_roll(state, self.after, 1 - state.turn))
        mine = await replies_from(engine, on_roll(state, self.after, state.turn))
        return replace(self, has_rolls=True, their_rolls=RollStats(theirs), my_rolls=RollStats(mine))

    @property
    def chances(self) -> Chances:
        return self.play.chances


def points_listed(points: Iterable[int]) -> str:
    return listed(map(str, sorted(points, reverse=True)))


def rolls_listed(rolls: Iterable[Dice]) -> str:
    return listed(f"{high}-{low}" for high, low in rolls)
