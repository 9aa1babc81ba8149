from dataclasses import replace
from functools import cache
from itertools import product

import pytest

from barpoint.coach import reference
from barpoint.coach.decisions import cube_decision
from barpoint.coach.reference import (
    CubeAction,
    cube_action,
    cube_grid,
    effective_pips,
    keith_count,
    keith_pips,
    lead_share,
    reply_grid,
    score_figures,
)
from barpoint.coach.replies import Tactic
from barpoint.coach.take_points import take_points
from barpoint.engine import Chances
from barpoint.formats import parse_play
from barpoint.rules import ROLLS, START, Double, Position, Rules, Settings, legal_plays
from barpoint.rules.plays import played
from tests.coach.helpers import engine
from tests.engine.helpers import CUBELESS, at_score, rolls_each, run, state_of
from tests.rules.helpers import position


def after(state, *texts):
    return [played(state.position, state.dice, parse_play(state.position, state.dice, text)) for text in texts]


@pytest.mark.parametrize(
    ("state", "texts"),
    [
        (state_of(dice=(2, 1), settings=CUBELESS), ("13/11 6/5", "24/23 13/11")),
        (state_of("13x5 8x2 6x4 5x2 4x2", "bar 3 19x13", (5, 3), CUBELESS), ("8/3* 6/3", "13/5")),
    ],
)
def test_a_plays_mean_over_the_36_replies_is_its_equity_one_depth_deeper(state, texts):
    positions = after(state, *texts)
    grid = run(reply_grid(engine(), state, *positions, depth=0))
    deeper = {play.position: play.equity for play in run(engine().rank_plays(state, 1, positions))}
    means = [sum(pair.equities[side] for pair in grid.values()) / 36 for side in (0, 1)]
    assert len(grid) == 36 and means == pytest.approx([deeper[each] for each in positions], abs=0.01)


def test_the_grid_says_what_each_reply_does():
    state = state_of(dice=(2, 1))
    grid = run(reply_grid(engine(), state, *after(state, "13/11 6/5", "24/23 13/11")))
    assert 5 in grid[3, 4].first.hits and grid[3, 4].edge < -0.1 < 0 < grid[6, 5].edge + 0.1
    assert Tactic.POINT_ON_BLOT in grid[4, 4].first.tactics and Tactic.ESCAPE in grid[6, 5].first.tactics
    assert grid[3, 4].first.tactics[Tactic.HIT] > 0.1
    last = state_of("2 1", "24x3", (2, 1))
    assert run(reply_grid(engine(), last, *after(last, "2/off 1/off", "2/1 1/off"))) == {}


def whole_grid(state, longest):
    async def gather():
        return {score: each async for row in cube_grid(engine(), state, longest, 2) for score, each in row.items()}

    return run(gather())


def test_a_cube_decision_is_judged_at_every_score_at_which_the_cube_lives():
    grid = whole_grid(state_of("5 2", "24"), 5)  # The last roll: 19 wins in 36.
    assert set(grid) == {(away, other) for away in range(2, 6) for other in range(1, 6)}
    actions = [cube_action(grid[score]) for score in ((2, 2), (4, 2), (2, 1), (3, 1))]
    assert actions == [CubeAction.DOUBLE_TAKE, CubeAction.NO_DOUBLE, CubeAction.DOUBLE_PASS, CubeAction.DOUBLE_TAKE]
    assert min(whole_grid(rolls_each(2, cube=(2, 1)), 4)) == (3, 1)
    assert whole_grid(rolls_each(2, cube=(2, 0)), 5) == {}


@pytest.mark.parametrize("state", [state_of(), rolls_each(4), state_of("6x15", "24x2")])
def test_a_tie_after_the_crawford_game_is_a_double_in_the_grid_the_review_and_the_reasons(state):
    for away in (3, 5, 7):
        asked = reference.at_score(state, (away, 1))
        verdict = run(engine().judge_cube(asked, 2))
        tie = replace(verdict, no_double=verdict.doubled)
        assert cube_action(verdict) is cube_action(tie) is CubeAction.DOUBLE_TAKE
        for action in (None, Double()):
            decision = cube_decision(asked, action, tie)
            assert (decision.best.action, decision.loss) == (Double(), 0)
            assert decision.explain()[-1].startswith("Double:")


@pytest.mark.parametrize("rules", list(Rules))
@pytest.mark.parametrize("cube", [True, False])
def test_a_table_of_scores_keeps_the_rules_and_the_cube_of_its_match(rules, cube):
    state = replace(state_of(), settings=Settings.of(rules, 7, cube), scores=(2, 4))
    assert score_figures(reference.at_score(state, (3, 5)), 1) == score_figures(state, 1)


def test_take_points_for_money_are_janowskis():
    assert take_points(state_of()) == pytest.approx((0.25, 0.2, 0.5 / (2 + 0.68 / 2)), abs=1e-3)
    won, lost = 1.2, 1.4
    needed = take_points(state_of(), Chances(0.7, 0.7 * (lost - 1), 0, 0.3 * (won - 1), 0))
    assert needed == pytest.approx([(lost - 0.5) / (won + lost + share / 2) for share in (0, 1, 0.68)], abs=1e-3)


def test_take_points_and_gammon_values_follow_the_match_equity_table():
    grid = {score: score_figures(reference.at_score(state_of(), score), 1) for score in product(range(1, 6), repeat=2)}
    assert grid[2, 2].take_points == pytest.approx([0.32264] * 3)
    assert grid[4, 2].take_points.real == pytest.approx(0.18564, abs=1e-4)  # The trailer redoubles at once.
    assert grid[4, 2].take_points.dead == pytest.approx(2 * 0.18564, abs=1e-4)
    assert grid[1, 2].take_points.real == pytest.approx(0.5) and grid[2, 1].take_points is None
    assert (grid[4, 2].gammon_value_doubled, grid[2, 4].gammon_value_doubled) == pytest.approx((1, 0))
    assert (grid[2, 1].gammon_value, grid[1, 1].gammon_value) == pytest.approx((1, 0))
    assert score_figures(state_of(), 0)[1:] == (0.5, 0.5)
    assert score_figures(at_score(state_of(), 1, 3, crawford=True), 1).take_points is None


def test_the_lead_is_a_share_of_the_leaders_pips():
    board = position("10x10", "14x10")
    assert [lead_share(each) for each in (board, board.turned(), START)] == [0.1, -0.1, 0]


def test_the_keith_count_and_its_verdict():
    assert keith_pips(position("5x2 3x4 2x3 1x3", "24").mover) == 31 + 2 * 2 + 2 + 1 + 2
    home = "6x5 5x4 4x3"  # 62 pips, and 70 on roll.
    counts = [keith_count(position(home, f"{25 - extra} 19x5 20x4 21x2")) for extra in range(7, 12)]
    assert counts[0] == (70, 65)
    assert [count.action().key for count in counts] == ["no double", *["double take"] * 3, "double pass"]
    assert [count.action(is_redouble=True).key for count in counts[1:3]] == ["no double", "double take"]


@cache
def mean_rolls(side):
    if side[0] == 15:
        return 0
    alone = Position(side, position("1", "24").opponent)
    return (
        1
        + sum(ways * min(mean_rolls(play.position.mover) for play in legal_plays(alone, dice)) for dice, ways in ROLLS)
        / 36
    )


def test_the_effective_pip_count_is_exact_at_home_and_near_outside():
    def counted(text):
        return run(effective_pips(engine(), position(text, "24").mover))

    for text, published in (("6x7 5x5 4x3", 86.069), ("1x15", 57), ("6", 10.208)):
        assert counted(text).is_exact and counted(text).total == pytest.approx(published, abs=0.002)
    for text in ("14", "12 9", "10 3 2", "8 7 1"):
        truth = mean_rolls(position(text, "24").mover) * 49 / 6
        assert not counted(text).is_exact and counted(text).total == pytest.approx(truth, abs=1.2)
