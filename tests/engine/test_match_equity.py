import re

import pytest

from barpoint.engine import match_winning_chance
from barpoint.engine.match_equity import equity_to_winning_chance, take_point
from tests.engine.helpers import at_score, state_of


def test_the_table_is_the_published_one(shared):
    table, post_crawford = re.findall(r"```\n(.*?)```", (shared / "design/tables.md").read_text(), re.DOTALL)[:2]
    for row in table.splitlines():
        away, *chances = row.split()
        ours = [match_winning_chance(int(away), opponent) for opponent in range(1, 26)]
        assert ours == pytest.approx([float(chance) for chance in chances], abs=1e-9)
    ours = [match_winning_chance(away, 1, post_crawford=True) for away in range(1, 26)]
    assert ours == pytest.approx([float(chance) for chance in post_crawford.split()], abs=1e-9)


def test_a_point_always_helps_in_the_table_and_past_it():
    for away in range(1, 70):
        for opponent in range(1, 70):
            chance = match_winning_chance(away, opponent)
            assert chance + match_winning_chance(opponent, away) == pytest.approx(1)
            assert match_winning_chance(away + 1, opponent) < chance < match_winning_chance(away, opponent + 1)


def test_take_points():
    assert take_point(state_of()) == 0.25
    assert take_point(at_score(state_of(), 2, 2)) == pytest.approx(0.32264)
    assert take_point(at_score(state_of(), 3, 1)) == pytest.approx(0.01197 / 0.5)


def test_equities_of_one_and_minus_one_are_a_single_win_and_loss():
    state = at_score(state_of(), 2, 3)
    assert [equity_to_winning_chance(state, equity) for equity in (1, -1)] == pytest.approx([0.75076, 0.5])
    assert equity_to_winning_chance(state, 1, player=0) == pytest.approx(0.5)
    assert equity_to_winning_chance(state_of(cube=(4, 1)), 0.5) == 2


def test_the_game_after_the_crawford_game_uses_the_other_table():
    assert equity_to_winning_chance(at_score(state_of(), 3, 1, crawford=True), 1) == pytest.approx(0.48803)
