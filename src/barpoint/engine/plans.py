"""How a rollout's trials are played, and how many there are."""

from math import ceil
from typing import NamedTuple

from barpoint.engine.answers import EngineError
from barpoint.text import t

ROUND = 36
"""In a round of trials, each turn meets every throw of the dice once. Rounds are independent of each other."""
GROUPS = 6
"""The parts of a round whose totals are kept."""
LONGEST_TRIAL = 600
MOST_TRIALS = ROUND**3
MOST_CANDIDATES = 32
MOST_SEED = 2**32 - 1
PLAY_DEPTHS = (0, 1, 2)

# A request takes as long as about this many turns at depth 0.
_TURNS_A_REQUEST = 150
_TURNS_IN_A_GAME = 50
_COST_OF_DEPTH = (1, 3, 40)


class Plan(NamedTuple):
    """src/kernel/rollout.h has the same fields."""

    seed: int
    turns: int
    early_turns: int
    early_depth: int
    depth: int
    last_depth: int

    def batch(self, candidates: int) -> tuple[int, int]:
        """The trials that make a short request, and the requests that make a worker's share of a batch."""
        work = candidates * max(min(self.turns, _TURNS_IN_A_GAME), 1) * _COST_OF_DEPTH[self.depth]
        trials = min(ceil(_TURNS_A_REQUEST / work), ROUND)
        return trials, ceil(12 * _TURNS_A_REQUEST / max(trials * work, _TURNS_A_REQUEST))


class Preset(NamedTuple):
    """It stops between `fewest` and `most` trials, as soon as it is sure of its choice."""

    plan: Plan
    fewest: int
    most: int


# Much of what the nets misjudge is the same for every play, and cancels. A cube decision needs to see further.
SHORT_FOR_PLAYS = Preset(Plan(seed=1, turns=9, early_turns=3, early_depth=1, depth=0, last_depth=1), 144, 1080)
SHORT_FOR_CUBES = Preset(Plan(seed=1, turns=17, early_turns=3, early_depth=1, depth=0, last_depth=1), 144, 648)
FULL = Preset(Plan(seed=1, turns=LONGEST_TRIAL, early_turns=3, early_depth=1, depth=0, last_depth=0), 1296, 1296)
PICKING_DEPTH = 3


def adjusted(preset: Preset, trials: int | None, seed: int, depth: int | None) -> Preset:
    if type(seed) is not int or not 0 <= seed <= MOST_SEED:
        raise EngineError(t("A seed is a whole number from 0 to {most}.", most=MOST_SEED))
    plan = preset.plan._replace(seed=seed)
    if depth is not None:
        if depth not in PLAY_DEPTHS:
            raise EngineError(t("A rollout plays at a depth from 0 to 2, not {depth}.", depth=str(depth)))
        plan = plan._replace(early_turns=0, depth=int(depth))
    return preset._replace(plan=plan) if trials is None else Preset(plan, *[whole_rounds(trials)] * 2)


def whole_rounds(trials: int) -> int:
    """An interval needs two."""
    if type(trials) is not int or not 1 <= trials <= MOST_TRIALS:
        raise EngineError(t("A rollout has from 1 to {most} trials.", most=MOST_TRIALS))
    return max(ceil(trials / ROUND), 2) * ROUND
