"""Take points and gammon values at a score, from the match equity table."""

from typing import NamedTuple

from barpoint.engine.answers import Chances
from barpoint.engine.match_equity import Payoffs
from barpoint.rules.state import State

CUBE_EFFICIENCY = 0.68
"""How much of a perfectly timed redouble's worth a player usually gets."""
HIGH_GAMMON_VALUE = 0.65
"""Well above the 0.5 of money play."""
NO_GAMMONS = Chances(0.5, 0, 0, 0, 0)

_MOST_REDOUBLES = 10
_TINY = 1e-9


class TakePoints(NamedTuple):
    """The winning chances that a take needs."""

    dead: float
    """If the cube is never turned again."""
    live: float
    """If every redouble comes exactly when it must be passed."""
    real: float
    """Between the two, by the cube's efficiency, unless redoubling at once does better."""


def gammon_value(state: State, player: int, cube: int | None = None, level: int = 2) -> float:
    """What the player gains by a gammon rather than a plain win, where turning a loss into a win gains 1.

    It is 0.5 for money, whatever the Jacoby rule says. At level 3 it is the same for a backgammon against a gammon.
    """
    payoffs, cube = Payoffs(state, player), cube or state.cube.value
    swing = payoffs.equity(cube) - payoffs.equity(-cube)
    return (payoffs.equity(cube, level) - payoffs.equity(cube, level - 1)) / max(swing, _TINY)


def take_points(state: State, chances: Chances = NO_GAMMONS, efficiency: float = CUBE_EFFICIENCY) -> TakePoints:
    """For a double by the player on turn. Their `chances` say what share of each side's wins are gammons."""
    taker, cube = _Taker(state, 1 - state.turn, chances.turned()), state.cube.value
    dead, live = taker.dead(cube, 2 * cube), taker.live(cube, _MOST_REDOUBLES)
    # Equity is a mix of two straight lines that start from the same sure loss, so their slopes are what is mixed.
    real = dead * live / max(efficiency * dead + (1 - efficiency) * live, _TINY)
    if efficiency and can_redouble(state, taker.player, 2 * cube):
        real = min(real, taker.dead(cube, 4 * cube))
    return TakePoints(dead, live, real)


def can_redouble(state: State, player: int, cube: int) -> bool:
    """Whether a cube of this value is of any use to its owner."""
    return cube < state.settings.cube_limit and not 0 < state.settings.length <= state.scores[player] + cube


class _Taker:
    def __init__(self, state: State, player: int, chances: Chances) -> None:
        self._state, self.player, self._chances, self._payoffs = state, player, chances, Payoffs(state, player)

    def dead(self, cube: int, stake: int) -> float:
        """Where passing costs `cube`, and the game is played to its end for `stake`."""
        return self._share(cube, self._mean(-stake), self._mean(stake))

    def live(self, cube: int, redoubles: int) -> float:
        if not (redoubles and can_redouble(self._state, self.player, 2 * cube)):
            return self.dead(cube, 2 * cube)
        other = _Taker(self._state, 1 - self.player, self._chances.turned())
        cash_point = 1 - other.live(2 * cube, redoubles - 1)
        return cash_point * self._share(cube, self._mean(-2 * cube), self._payoffs.equity(2 * cube))

    def _share(self, cube: int, losing: float, winning: float) -> float:
        return min(max((self._payoffs.equity(-cube) - losing) / max(winning - losing, _TINY), 0.0), 1.0)

    def _mean(self, stake: int) -> float:
        """The average worth of a win for this stake, or of a loss if it is negative."""
        chances = self._chances if stake > 0 else self._chances.turned()
        single, gammon, backgammon = (self._payoffs.equity(stake, level) for level in (1, 2, 3))
        extra = chances.win_gammon * (gammon - single) + chances.win_backgammon * (backgammon - gammon)
        return single + extra / max(chances.win, chances.win_gammon, _TINY)
