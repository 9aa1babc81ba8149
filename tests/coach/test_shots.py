import random

import pytest

from barpoint.coach import count_shots
from barpoint.coach.shots import shots_by_roll
from barpoint.rules import Position
from tests.coach.helpers import hitting_rolls_by_brute_force, scattered_position
from tests.rules.helpers import position

PUBLISHED = {1: 11, 2: 12, 3: 14, 4: 15, 5: 15, 6: 17, 7: 6, 8: 6, 9: 5, 10: 3, 11: 2, 12: 3}  # OEIS A055100
PUBLISHED |= dict.fromkeys((15, 16, 18, 20, 24), 1)


@pytest.mark.parametrize("distance", range(1, 25))
def test_shots_with_nothing_in_the_way_match_the_published_table(distance):
    assert count_shots(Position.of({distance: 1}, {25: 1})) == PUBLISHED.get(distance, 0)


def test_a_closed_point_on_the_way_takes_shots_away():
    assert count_shots(position("9", "1 20x14")) == 6
    assert count_shots(position("9 5x2", "1 20x14")) == 4  # Neither 4-4 nor 2-2 gets through.


def test_a_hit_with_the_smaller_die_is_no_shot_where_only_the_larger_may_be_played():
    board = Position.of({2: 1, 8: 2}, {24: 1, 1: 14})
    assert (6, 1) not in hitting_rolls_by_brute_force(board)
    assert count_shots(board) == 9


def test_shots_match_brute_force_over_the_rules():
    rng, with_shots = random.Random(1), 0
    for _ in range(250):
        board = scattered_position(rng)
        expected = hitting_rolls_by_brute_force(board)
        found = [sorted(points) for ways, points in shots_by_roll(board) for _ in range(ways)]
        assert sorted(found) == sorted(map(sorted, expected.values())), board
        with_shots += bool(expected)
    assert with_shots > 60
