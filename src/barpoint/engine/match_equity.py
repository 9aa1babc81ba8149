"""Match winning chances, and what a game's results are worth at a score."""

from math import erfc, sqrt

from barpoint.engine.kazaross_xg2 import LEADER, POST_CRAWFORD, SIZE
from barpoint.rules import State

# Past the table, a trailer facing match point keeps this share of their chance for each two points more.
_DECAY = POST_CRAWFORD[SIZE] / POST_CRAWFORD[SIZE - 2]
_LEAST_SWING = 1e-9


def match_winning_chance(away: int, opponent_away: int, post_crawford: bool = False) -> float:
    """The chance, as a game begins, of a player who needs `away` points.

    Where one player needs a single point, it is the Crawford game unless `post_crawford`.
    """
    if away <= 0 or opponent_away <= 0:
        return float(away <= 0)
    if away == opponent_away:
        return 0.5
    trailing = _trailers_chance(min(away, opponent_away), max(away, opponent_away), post_crawford)
    return trailing if away > opponent_away else 1 - trailing


def _trailers_chance(leader: int, trailer: int, post_crawford: bool) -> float:
    if leader == 1:
        pairs_beyond = max(trailer - SIZE + 1, 0) // 2
        listed = trailer - 2 * pairs_beyond
        return (POST_CRAWFORD[listed] if post_crawford else 1 - LEADER[1, listed]) * _DECAY**pairs_beyond
    if trailer <= SIZE:
        return 1 - LEADER[leader, trailer]
    # Past the table the score is a random walk, with the spread that the table has at its nearest edge.
    edge = min(leader, SIZE - 1)
    return erfc(_inverse_erfc(2 * (1 - LEADER[edge, SIZE])) * _lead(leader, trailer) / _lead(edge, SIZE)) / 2


def _lead(leader: int, trailer: int) -> float:
    return (trailer - leader) / sqrt(trailer + leader)


def _inverse_erfc(value: float) -> float:
    low, high = 0.0, 4.0
    for _ in range(30):
        middle = (low + high) / 2
        low, high = (middle, high) if erfc(middle) > value else (low, middle)
    return low


class Worth:
    """What the results of the present game are worth to one player, by default the one on turn."""

    def __init__(self, state: State, player: int | None = None) -> None:
        player = state.turn if player is None else player
        length, self._cube = state.settings.length, state.cube.value
        self._is_match = length > 0
        self._away = (length - state.scores[player], length - state.scores[1 - player])
        self._post_crawford = 1 in self._away or not state.settings.crawford
        if self._is_match and self.raw(self._cube) - self.raw(-self._cube) < _LEAST_SWING:
            # In a hopelessly long match every result rounds to the same chance; play as at the table's edge.
            self._away = (min(self._away[0], SIZE), min(self._away[1], SIZE))
        self._win, self._loss = self.raw(self._cube), self.raw(-self._cube)

    def raw(self, points: int) -> float:
        """The match winning chance after winning so many points, or losing them if negative. For money, the points."""
        if not self._is_match:
            return points
        away, opponent_away = self._away
        return match_winning_chance(away - max(points, 0), opponent_away + min(points, 0), self._post_crawford)

    def equity(self, points: int) -> float:
        """The same on the scale where a single win at the present cube is 1, and a single loss -1."""
        return (2 * self.raw(points) - self._win - self._loss) / (self._win - self._loss)

    def from_equity(self, equity: float) -> float:
        return (self._win + self._loss + equity * (self._win - self._loss)) / 2


def equity_to_winning_chance(state: State, equity: float, player: int | None = None) -> float:
    """The match winning chance that an equity stands for; for money, the points. It is the turn's unless `player`."""
    return Worth(state, player).from_equity(equity)


def take_point(state: State) -> float:
    """The winning chance needed to take a double from the player on turn, leaving out gammons and redoubles."""
    taker, cube = Worth(state, 1 - state.turn), state.cube.value
    return (taker.equity(-cube) - taker.equity(-2 * cube)) / (taker.equity(2 * cube) - taker.equity(-2 * cube))
