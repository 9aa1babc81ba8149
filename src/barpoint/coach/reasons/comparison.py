"""Two plays side by side, and the form that a reason for one of them takes."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from barpoint.coach.facts import Facts
from barpoint.coach.reasons.roll_stats import RollStats
from barpoint.engine.answers import Chances, RankedPlay
from barpoint.rules.dice import Dice
from barpoint.rules.position import Position
from barpoint.rules.state import State
from barpoint.text import Message, listed

_NO_ROLLS = RollStats(())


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

    @property
    def chances(self) -> Chances:
        return self.play.chances


@dataclass(frozen=True)
class Comparison:
    state: State
    worse: RankedPlay
    better: RankedPlay
    next_rolls: Mapping[Position, tuple[RollStats, RollStats]] | None = None
    """After each play, the opponent's rolls and the player's own."""

    @cached_property
    def played(self) -> Outcome:
        return self._outcome(self.worse)

    @cached_property
    def best(self) -> Outcome:
        return self._outcome(self.better)

    def _outcome(self, play: RankedPlay) -> Outcome:
        rolls = self.next_rolls[play.position] if self.next_rolls else ()
        return Outcome(self.state.position, play.position, self.state, play, bool(rolls), *rolls)


def points_listed(points: Iterable[int]) -> str:
    return listed(map(str, sorted(points, reverse=True)))


def rolls_listed(rolls: Iterable[Dice]) -> str:
    return listed(f"{high}-{low}" for high, low in rolls)
