from dataclasses import replace

import pytest

from barpoint.engine import EngineError
from barpoint.rules import Double, Settings, apply
from tests.engine.helpers import CUBELESS, at_score, rolls_each, run, state_of
from tests.rules.helpers import position

CLOSED_OUT = ("6x3 5x3 4x3 3x2 2x2 1x2", "barx4 12x5 17x3 19x3")


@pytest.mark.parametrize(
    ("home", "mean"),
    [
        ("1x2 2x2 3x2 4x2 5x2 6x2", 6.36032),
        ("1x2 2x2 3x2 4x3 5x3 6x3", 8.13892),
        ("4x3 5x5 6x7", 10.53905),
        ("1x15", 6.97959),
        ("6x15", 12.26619),
        ("6", 1.25),
    ],
)
def test_mean_rolls_to_bear_off(engine, home, mean):
    assert run(engine.bearoff_rolls(position(home, "24"))) == pytest.approx(mean, abs=1e-5)


def test_a_bear_off_needs_every_checker_home(engine):
    with pytest.raises(EngineError, match="home"):
        run(engine.bearoff_rolls(position("7", "24")))


@pytest.mark.parametrize("depth", [0, 2])
def test_chances_with_n_rolls_each(engine, depth):
    wins = [run(engine.chances(rolls_each(rolls), depth)).win for rolls in range(2, 8)]
    assert wins == pytest.approx([0.8611, 0.7878, 0.7453, 0.7175, 0.6975, 0.6823], abs=1e-4)


def test_gammons_in_a_bear_off_are_exact(engine):
    # Fifteen on the 6 point get a checker off with 17 rolls in 36.
    assert run(engine.chances(state_of("6x15", "24"))).lose_gammon == pytest.approx(19 / 36)
    assert run(engine.chances(state_of("1x3", "19x15"))).win_gammon == pytest.approx(1 / 6 + 5 / 6 * 19 / 36)


@pytest.mark.parametrize(
    ("rolls", "double", "redouble", "take"),
    [(2, True, True, False), (3, True, True, False), (4, True, True, True), (5, True, False, True)],
)
def test_published_cube_actions_with_n_rolls_each(engine, rolls, double, redouble, take):
    centred, owned = (run(engine.judge_cube(rolls_each(rolls, cube=cube))) for cube in ((1, None), (2, 1)))
    assert (centred.should_double, owned.should_double, centred.should_take) == (double, redouble, take)


def test_on_the_last_roll_the_cube_has_no_later_use(engine):
    for depth in (0, 2):
        verdict = run(engine.judge_cube(state_of("5 2", "24"), depth))  # 19 rolls in 36 win.
        assert (verdict.no_double, verdict.double_take) == pytest.approx((2 / 36, 4 / 36), abs=1e-5)
        assert verdict.should_double


def test_a_sure_gammon_is_too_good_except_under_the_jacoby_rule(engine):
    plain = run(engine.judge_cube(state_of(*CLOSED_OUT)))
    assert plain.too_good and not plain.should_double and not plain.should_take
    jacoby = run(engine.judge_cube(state_of(*CLOSED_OUT, settings=Settings(0, jacoby=True))))
    assert jacoby.should_double and not jacoby.too_good


def test_an_underdog_is_beavered_only_where_beavers_are_allowed(engine):
    behind = ("1x8", "24x4")
    assert run(engine.judge_cube(state_of(*behind, settings=Settings(0, beavers=True)))).should_beaver
    assert not run(engine.judge_cube(state_of(*behind))).should_beaver


def test_owning_the_cube_is_worth_something(engine):
    mine, centred, theirs = (run(engine.judge_cube(state_of(cube=(2, owner)))) for owner in (1, None, 0))
    assert mine.no_double > centred.no_double + 0.05 > theirs.no_double + 0.1
    assert mine.double_take == pytest.approx(2 * theirs.no_double, abs=1e-3)
    assert not theirs.available


def test_without_a_cube_equity_is_the_cubeless_sum(engine):
    verdict = run(engine.judge_cube(state_of(*CLOSED_OUT, settings=CUBELESS)))
    c = verdict.chances
    cubeless = c.win - c.lose + c.win_gammon + c.win_backgammon - c.lose_gammon - c.lose_backgammon
    assert verdict.no_double == pytest.approx(cubeless, abs=1e-4) and not verdict.should_double


def test_at_double_match_point_only_wins_count(engine):
    verdict = run(engine.judge_cube(at_score(state_of(*CLOSED_OUT), 1, 1)))
    assert verdict.no_double == pytest.approx(2 * verdict.chances.win - 1, abs=1e-4) and not verdict.available


def test_the_trailer_doubles_at_once_after_the_crawford_game_and_nobody_in_it(engine):
    assert run(engine.judge_cube(at_score(state_of(), 4, 1))).should_double
    assert not run(engine.judge_cube(at_score(rolls_each(2), 1, 4))).should_double
    assert not run(engine.judge_cube(at_score(rolls_each(2), 4, 1, crawford=True))).should_double


def test_the_leader_has_a_free_drop_only_when_the_trailer_needs_an_even_number(engine):
    assert not run(engine.judge_cube(at_score(rolls_each(7), 2, 1))).should_take
    assert run(engine.judge_cube(at_score(rolls_each(2), 3, 1))).should_take


def test_two_away_each_needs_a_third_to_take(engine):
    assert not run(engine.judge_cube(at_score(rolls_each(6), 2, 2))).should_take  # 30.3%
    assert run(engine.judge_cube(at_score(state_of(), 2, 2))).should_take


def test_a_pending_double_is_judged_for_the_doubler(engine):
    assert run(engine.judge_cube(apply(rolls_each(4), Double()))) == run(engine.judge_cube(rolls_each(4)))


def test_either_seat_gets_the_same_answer(engine):
    state = at_score(state_of(cube=(2, 1)), 7, 3)
    mirrored = replace(state, turn=0, scores=state.scores[::-1], cube=replace(state.cube, owner=0))
    assert run(engine.judge_cube(mirrored)) == run(engine.judge_cube(state))


@pytest.mark.parametrize(("away", "opponent_away"), [(26, 25), (64, 64), (40, 30), (32767, 32767)])
def test_long_matches_are_much_like_money(engine, away, opponent_away):
    money = run(engine.judge_cube(rolls_each(5)))
    match = run(engine.judge_cube(at_score(rolls_each(5), away, opponent_away, length=32767)))
    assert match.double_take == pytest.approx(money.double_take, abs=0.15)


@pytest.mark.parametrize("cube", [(1, None), (4, 0), (1024, 1)])
def test_every_kind_of_score_gives_equities_in_range(engine, cube):
    scores = (1, 2, 3, 4, 7, 24, 25, 26, 27, 60, 500, 32767)
    for away in scores:
        for opponent_away in scores:
            state = at_score(state_of(cube=cube), away, opponent_away, length=32767)
            assert -1.5 < run(engine.judge_cube(state, 0)).no_double < 2.5, (away, opponent_away)
