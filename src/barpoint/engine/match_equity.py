"""Match winning chances, and what a game's results are worth at a score."""

from math import erfc, sqrt

from barpoint.engine.kazaross_xg2 import LEADER, POST_CRAWFORD, SIZE
from barpoint.engine.no_cube_table import last_winners_chance
from barpoint.rules import Rules, Settings, State

# Past the table, a trailer facing match point keeps this share of their chance for each two points more.
_DECAY = POST_CRAWFORD[SIZE] / POST_CRAWFORD[SIZE - 2]
_LEAST_SWING = 1e-9


def match_winning_chance(
    away: int, opponent_away: int, post_crawford: bool = False, settings: Settings | None = None
) -> float:
    """The chance, as a game begins, of a player who needs `away` points. By default the match has a cube.

    Where one player needs a single point, it is the Crawford game unless `post_crawford`.
    """
    if away <= 0 or opponent_away <= 0:
        return float(away <= 0)
    if away == opponent_away:
        return 0.5
    leader, trailer = sorted((away, opponent_away))
    if settings and not settings.has_cube:
        trailing = _trailer_without_cube(leader, trailer, settings.rules)
    else:
        trailing = _trailer_with_cube(leader, trailer, post_crawford)
    return trailing if away > opponent_away else 1 - trailing


def _trailer_with_cube(leader: int, trailer: int, post_crawford: bool) -> float:
    if leader == 1:
        pairs_beyond = max(trailer - SIZE + 1, 0) // 2
        listed = trailer - 2 * pairs_beyond
        return (POST_CRAWFORD[listed] if post_crawford else 1 - LEADER[1, listed]) * _DECAY**pairs_beyond
    if trailer <= SIZE:
        return 1 - LEADER[leader, trailer]
    return _past_the_table(leader, trailer, 1 - LEADER[min(leader, SIZE - 1), SIZE])


def _trailer_without_cube(leader: int, trailer: int, rules: Rules) -> float:
    """The mean of having won the last game and having lost it."""
    if trailer > SIZE:
        return _past_the_table(leader, trailer, _trailer_without_cube(min(leader, SIZE - 1), SIZE, rules))
    return (last_winners_chance(trailer, leader, rules) + 1 - last_winners_chance(leader, trailer, rules)) / 2


def _past_the_table(leader: int, trailer: int, at_edge: float) -> float:
    """The score as a random walk, with the spread that gives the trailer's chance at the table's nearest edge."""
    return erfc(_inverse_erfc(2 * at_edge) * _lead(leader, trailer) / _lead(min(leader, SIZE - 1), SIZE)) / 2


def _lead(leader: int, trailer: int) -> float:
    return (trailer - leader) / sqrt(trailer + leader)


def _inverse_erfc(value: float) -> float:
    low, high = 0.0, 4.0
    for _ in range(30):
        middle = (low + high) / 2
        low, high = (middle, high) if erfc(middle) > value else (low, middle)
    return low


class Payoffs:
    """What the results of the present game are worth to one player, by default the one on turn."""

    def __init__(self, state: State, player: int | None = None) -> None:
        player = state.turn if player is None else player
        self._settings, length, cube = state.settings, state.settings.length, state.cube.value
        self._away = (length - state.scores[player], length - state.scores[1 - player])
        self._post_crawford = 1 in self._away or not state.settings.crawford
        if length and self.after(cube) - self.after(-cube) < _LEAST_SWING:
            # In a hopelessly long match every result rounds to the same chance; play as at the table's edge.
            self._away = (min(self._away[0], SIZE), min(self._away[1], SIZE))
        self._win, self._loss = self.after(cube), self.after(-cube)

    def after(self, points: int) -> float:
        """The match winning chance after winning so many points, or losing them if negative. For money, the points."""
        settings = self._settings
        if not settings.length:
            return points
        away, opponent_away = self._away[0] - max(points, 0), self._away[1] + min(points, 0)
        if not settings.has_cube and max(self._away) <= SIZE:
            if points > 0:
                return last_winners_chance(away, opponent_away, settings.rules)
            return 1 - last_winners_chance(opponent_away, away, settings.rules)
        return match_winning_chance(away, opponent_away, self._post_crawford, settings)

    def equity(self, stake: int, level: int = 1) -> float:
        """Of a single game, gammon or backgammon (`level` 1 to 3) won for this stake, or lost if it is negative.

        A single win at the present cube is 1, and a single loss -1.
        """
        points = stake * min(level, self._settings.rules.highest_level)
        return (2 * self.after(points) - self._win - self._loss) / (self._win - self._loss)

    def from_equity(self, equity: float) -> float:
        """The match winning chance that an equity stands for; for money, the points."""
        return (self._win + self._loss + equity * (self._win - self._loss)) / 2
