"""Two plays side by side, and the form that a reason for one of them takes."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from barpoint.coach.facts import Facts
from barpoint.coach.reasons.roll_stats import NextRolls
from barpoint.engine.answers import RankedPlay
from barpoint.rules.dice import Dice
from barpoint.rules.state import State
from barpoint.text import Message, listed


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
class Comparison:
    state: State
    worse: RankedPlay
    better: RankedPlay
    next_rolls: tuple[NextRolls, NextRolls] | None = None
    """What the next rolls do after the worse play and after the better, where the engine has been asked."""

    @cached_property
    def played(self) -> Facts:
        return Facts(self.state.position, self.worse.position)

    @cached_property
    def best(self) -> Facts:
        return Facts(self.state.position, self.better.position)


def points_listed(points: Iterable[int]) -> str:
    return listed(map(str, sorted(points, reverse=True)))


def rolls_listed(rolls: Iterable[Dice]) -> str:
    return listed(f"{high}-{low}" for high, low in rolls)
