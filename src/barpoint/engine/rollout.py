"""Rollouts: plays or a cube decision, judged by playing the game out many times."""

from collections.abc import Iterable, Sequence
from dataclasses import astuple, dataclass, replace
from math import ceil

from barpoint.engine.answers import Chances, CubeVerdict, EngineError, RankedPlay
from barpoint.engine.engine import Engine
from barpoint.engine.intervals import margin
from barpoint.engine.plans import (
    FULL,
    LONGEST_TRIAL,
    MOST_CANDIDATES,
    PICKING_DEPTH,
    ROUND,
    SHORT_FOR_CUBES,
    SHORT_FOR_PLAYS,
    adjusted,
    whole_rounds,
)
from barpoint.engine.rollout_totals import Candidate, RolloutTotals
from barpoint.engine.stored_rollout import make_rollout, parse_rollout
from barpoint.engine.wire import TRIALS, Task, make_request, parse_numbers
from barpoint.rules import Phase, Position, State, Step
from barpoint.text import t

_MOST_CONTENDERS, _CONTENDING_MARGIN = 5, 0.04


@dataclass(frozen=True, slots=True)
class RolledPlay:
    """How the mover stands after a play. `position` is not turned round."""

    steps: tuple[Step, ...]
    position: Position
    equity: float
    margin: float
    """Half the width of the equity's 95% interval. It is infinite until 72 trials are played."""
    chances: Chances
    trials: int
    """Fewer than the rollout has played, if the play was dropped as hopeless."""


@dataclass(frozen=True, slots=True)
class RolledCube:
    verdict: CubeVerdict
    no_double_margin: float
    double_take_margin: float


class Rollout:
    """Make one with `begin` or `load`. One seed gives one result, with any number of jobs and across any stops."""

    def __init__(self, totals: RolloutTotals) -> None:
        self._totals = totals

    @classmethod
    async def begin(
        cls,
        engine: Engine,
        state: State,
        plays: Iterable[Position] = (),
        *,
        full: bool = False,
        trials: int | None = None,
        seed: int = 1,
        depth: int | None = None,
    ) -> "Rollout":
        """Of the plays that lead to `plays`, or else the search's contenders; without dice, of the cube decision.

        A short rollout judges each trial after a few turns, and a `full` one plays it to the end. `trials` is rounded
        up to a multiple of 36; without it, a short rollout stops once it is sure. With `depth`, every turn of a trial
        is played at that depth.
        """
        preset = FULL if full else SHORT_FOR_PLAYS if state.dice else SHORT_FOR_CUBES
        plan, fewest, most = adjusted(preset, trials, seed, depth)
        if state.phase is Phase.OVER or state.position.is_finished:
            raise EngineError(t("That game is over, so there is nothing to decide."))
        phase = Phase.PLAY if state.dice else Phase.DOUBLED if state.offers else Phase.ROLL
        state = replace(state, phase=phase, game=0, resignation=None)
        candidates = await _candidates(engine, state, set(plays))
        return cls(RolloutTotals(state, plan, fewest, most, await engine.identity(), candidates))

    @classmethod
    def load(cls, text: str) -> "Rollout":
        """What `dump` wrote, in this release or an earlier one."""
        return cls(parse_rollout(text))

    def dump(self) -> str:
        return make_rollout(self._totals)

    async def advance(self, engine: Engine) -> None:
        """Play the next batch of trials: under a second's worth at depth 0. Cancelling it loses only that batch."""
        totals = self._totals
        if await engine.identity() != totals.engine:
            raise EngineError(t("The engine has changed since this rollout began. Start it again."))
        first, live, plan = totals.played, totals.live, totals.plan
        step, shares = plan.batch(len(live))
        end = min(first + step * shares * engine.jobs, totals.trials)
        task = Task.PLAY_TRIALS if totals.state.dice else Task.CUBE_TRIALS
        positions = [position for index in live if (position := totals.candidates[index].position)]
        requests = [
            make_request(task, totals.state, 0, positions, trials=TRIALS.pack(*plan, start, min(step, end - start)))
            for start in range(first, end, step)
        ]
        numbers = parse_numbers(b"".join(await engine._call_all(requests)))
        outcomes = (numbers[start : start + 6] for start in range(0, len(numbers), 6))
        if totals.played == first:  # Another caller may have been quicker.
            while totals.played < min(end, totals.trials):
                totals.add_trial({index: next(outcomes) for index in live})

    async def finish(self, engine: Engine) -> None:
        while not self.is_finished:
            await self.advance(engine)

    def extend(self, trials: int) -> None:
        """Go on to so many trials in all. The result is that of a rollout which was begun with them."""
        self._totals.fewest = self._totals.trials = max(ceil(self.played / ROUND) * ROUND, whole_rounds(trials))

    @property
    def state(self) -> State:
        return self._totals.state

    @property
    def engine_identity(self) -> str:
        """Only an engine with this identity can go on with it."""
        return self._totals.engine

    @property
    def seed(self) -> int:
        return self._totals.plan.seed

    @property
    def is_full(self) -> bool:
        return self._totals.plan.turns == LONGEST_TRIAL

    @property
    def trials(self) -> int:
        """The most that it will play. This falls to `played` if it stops early."""
        return self._totals.trials

    @property
    def played(self) -> int:
        return self._totals.played

    @property
    def is_finished(self) -> bool:
        return self.played == self.trials

    @property
    def plays(self) -> tuple[RolledPlay, ...]:
        """Best first; none for a cube decision."""
        rolled: list[RolledPlay] = []
        for candidate in (self._totals.candidates[index] for index in self._totals.ranking):
            if candidate.position:
                # A dropped play met fewer dice, and may have been lucky in them.
                equity = min(candidate.equity, rolled[-1].equity) if rolled else candidate.equity
                rolled.append(
                    RolledPlay(
                        candidate.steps,
                        candidate.position,
                        equity,
                        margin(candidate.samples),
                        candidate.chances,
                        candidate.played,
                    )
                )
        return tuple(rolled)

    @property
    def cube(self) -> RolledCube | None:
        if self.state.dice:
            return None
        return RolledCube(self._totals.verdict, *(margin(candidate.samples) for candidate in self._totals.candidates))

    @property
    def certainty(self) -> float:
        """The chance that endless trials would choose the same play, or the same cube actions for both players."""
        return self._totals.certainty


def contenders(plays: Sequence[RankedPlay]) -> list[Position]:
    """The plays of a ranking that a standard rollout takes: the best two, and a few more if they are close."""
    return [
        play.position
        for rank, play in enumerate(plays[:_MOST_CONTENDERS])
        if rank < 2 or play.equity >= plays[0].equity - _CONTENDING_MARGIN
    ]


async def _candidates(engine: Engine, state: State, chosen: set[Position]) -> list[Candidate]:
    if not state.dice and not chosen:
        verdict = await engine.judge_cube(state)
        return [Candidate((equity, *astuple(verdict.chances))) for equity in (verdict.no_double, verdict.double_take)]
    if len(chosen) > MOST_CANDIDATES:
        raise EngineError(t("At most {most} plays can be singled out.", most=MOST_CANDIDATES))
    ranked = await (engine.rank_plays(state, include=chosen) if chosen else engine.rank_plays(state, PICKING_DEPTH))
    chosen = chosen or set(contenders(ranked))
    plays = [play for play in ranked if play.position in chosen]
    if not plays or len(plays) < len(chosen):
        raise EngineError(t("Only legal plays can be rolled out.") if chosen else t("No checker can move."))
    return [Candidate((play.equity, *astuple(play.chances)), play.steps, play.position) for play in plays]
