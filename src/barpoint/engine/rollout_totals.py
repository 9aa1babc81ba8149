"""A rollout's running totals: all that is stored of it."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass, field
from math import prod

from barpoint.engine.answers import Chances, CubeVerdict
from barpoint.engine.deep import possible_chances, verdict_of
from barpoint.engine.intervals import chance_of_positive, mean
from barpoint.engine.plans import GROUPS, ROUND, Plan
from barpoint.rules import Position, State, Step

TRIALS_A_GROUP = ROUND // GROUPS

# Totals are whole millionths, so the order in which they are added up and stored cannot change them.
_MILLION = 1_000_000
_ROUNDS_BEFORE_DROPPING = 3
_HOPELESS = 0.002
_ALWAYS_KEPT = 2
_SURE = 0.995


@dataclass
class Candidate:
    """One play, or one side of a cube decision."""

    guess: tuple[float, ...]
    """The search's equity and five chances, which stand until a round is complete."""
    steps: tuple[Step, ...] = ()
    position: Position | None = None
    played: int = 0
    group_totals: list[int] = field(default_factory=list)
    chance_totals: list[int] = field(default_factory=lambda: [0] * 5)

    def add(self, equity: float, *chances: float) -> None:
        if self.played % TRIALS_A_GROUP == 0:
            self.group_totals.append(0)
        self.played += 1
        self.group_totals[-1] += round(equity * _MILLION)
        for outcome, chance in enumerate(chances):
            self.chance_totals[outcome] += round(chance * _MILLION)

    @property
    def samples(self) -> list[float]:
        """The mean equity of each group, in the complete rounds."""
        return [total / (TRIALS_A_GROUP * _MILLION) for total in self.group_totals[: self.played // ROUND * GROUPS]]

    @property
    def equity(self) -> float:
        return mean(self.samples) if self.played >= ROUND else self.guess[0]

    @property
    def chances(self) -> Chances:
        if self.played < ROUND:
            return possible_chances(*self.guess[1:])
        return possible_chances(*(total / self.played / _MILLION for total in self.chance_totals))

    def chance_of_beating(self, rival: "Candidate") -> float:
        """Both met the same dice, so their difference is steadier than either."""
        return chance_of_positive([ours - theirs for ours, theirs in zip(self.samples, rival.samples, strict=False)])


@dataclass
class RolloutTotals:
    state: State
    plan: Plan
    fewest: int
    trials: int
    engine: str
    candidates: list[Candidate]
    """The plays or, where the state has no dice, no double and then double and take."""
    dropped: list[int] = field(default_factory=list)

    @property
    def played(self) -> int:
        return max(candidate.played for candidate in self.candidates)

    @property
    def live(self) -> list[int]:
        return [index for index in range(len(self.candidates)) if index not in self.dropped]

    @property
    def ranking(self) -> list[int]:
        return sorted(
            range(len(self.candidates)), key=lambda index: (index in self.dropped, -self.candidates[index].equity)
        )

    @property
    def verdict(self) -> CubeVerdict:
        held, taken = self.candidates
        return verdict_of(self.state, held.equity, taken.equity, *astuple(held.chances))

    @property
    def certainty(self) -> float:
        if self.state.dice:
            best, *others = (self.candidates[index] for index in self.ranking)
            return prod(best.chance_of_beating(other) for other in others)
        verdict, (held, taken) = self.verdict, (candidate.samples for candidate in self.candidates)
        if not verdict.available and not self.state.offers:
            return 1.0
        passing = chance_of_positive([equity - verdict.double_pass for equity in taken])
        answered = [verdict.double_pass] * len(taken)
        if verdict.should_take:
            answered = [equity * (1 + verdict.should_beaver) for equity in taken]
        doubling = chance_of_positive([after - before for after, before in zip(answered, held, strict=True)])
        return max(passing, 1 - passing) * max(doubling, 1 - doubling)

    def add_trial(self, outcomes: dict[int, Sequence[float]]) -> None:
        """The next trial's outcome for each candidate. Those of candidates that were dropped meanwhile are ignored."""
        for index in self.live:
            self.candidates[index].add(*outcomes[index])
        if self.played % ROUND:
            return
        if self.played >= _ROUNDS_BEFORE_DROPPING * ROUND and len(self.live) > _ALWAYS_KEPT:
            ranking = self.ranking[: len(self.live)]
            leader = self.candidates[ranking[0]]
            self.dropped += [
                index
                for index in ranking[_ALWAYS_KEPT:]
                if self.candidates[index].chance_of_beating(leader) < _HOPELESS
            ]
        if self.fewest <= self.played < self.trials and self.certainty >= _SURE:
            self.trials = self.played
