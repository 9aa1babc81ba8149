import re
from dataclasses import replace
from functools import cache, partial

import pytest

from barpoint.engine import match_winning_chance
from barpoint.engine.match_equity import Payoffs
from barpoint.engine.no_cube_table import BACKGAMMON_RATE, GAMMON_RATE, STARTERS_CHANCE
from barpoint.engine.opponent import certain_loss
from barpoint.rules import Cube, Rules, Settings
from tests.engine.helpers import CUBELESS, at_score, run, state_of
from tools.train.exam_positions import positions


def test_the_table_is_the_published_one(shared):
    table, post_crawford = re.findall(r"```\n(.*?)```", (shared / "design/tables.md").read_text(), re.DOTALL)[:2]
    for row in table.splitlines():
        away, *chances = row.split()
        ours = [match_winning_chance(int(away), opponent) for opponent in range(1, 26)]
        assert ours == pytest.approx([float(chance) for chance in chances], abs=1e-9)
    ours = [match_winning_chance(away, 1, post_crawford=True) for away in range(1, 26)]
    assert ours == pytest.approx([float(chance) for chance in post_crawford.split()], abs=1e-9)


@pytest.mark.parametrize("settings", [None, Settings(99, cube_limit=1), Settings.of(Rules.PORTES, 99)])
def test_a_point_always_helps_in_the_table_and_past_it(settings):
    table = cache(partial(match_winning_chance, settings=settings))
    for away in range(1, 70):
        for opponent in range(1, 70):
            assert table(away, opponent) + table(opponent, away) == pytest.approx(1)
            if away >= opponent:  # The trailer's side, where tiny chances do not round away.
                assert table(away + 1, opponent) < table(away, opponent) < table(away, opponent + 1)


def test_equities_of_one_and_minus_one_are_a_single_win_and_loss():
    state = at_score(state_of(), 2, 3)
    assert [Payoffs(state).from_equity(equity) for equity in (1, -1)] == pytest.approx([0.75076, 0.5])
    assert Payoffs(state, 0).from_equity(1) == pytest.approx(0.5)
    assert Payoffs(state_of(cube=(4, 1))).from_equity(0.5) == 2


def test_the_game_after_the_crawford_game_uses_the_other_table():
    assert Payoffs(at_score(state_of(), 3, 1, crawford=True)).after(1) == pytest.approx(0.48803)


def test_a_match_with_no_cube_has_its_own_table():
    tavla = Settings.of(Rules.TAVLA, 5)
    two_away = GAMMON_RATE / 2 + (1 - GAMMON_RATE) / 4
    three_away = GAMMON_RATE / 4 + (1 - GAMMON_RATE) / 2 * two_away
    for post_crawford in (False, True):
        chances = [match_winning_chance(away, 1, post_crawford, tavla) for away in (2, 3)]
        assert chances == pytest.approx([two_away, three_away])
    assert Payoffs(state_of(settings=tavla, scores=(4, 2))).after(1) == pytest.approx(two_away)


def test_in_portes_a_win_also_gains_the_start():
    portes, tavla = (state_of(settings=Settings.of(rules, 5), scores=(4, 3)) for rules in (Rules.PORTES, Rules.TAVLA))
    assert [Payoffs(state).after(1) for state in (portes, tavla)] == pytest.approx([STARTERS_CHANCE, 0.5])
    assert Payoffs(portes, 0).after(-1) == pytest.approx(1 - STARTERS_CHANCE)


@pytest.mark.parametrize("rules", Rules)
@pytest.mark.parametrize("length", [0, 5, 25, 26, 70, 30_000])
def test_with_no_cube_more_points_are_worth_more_and_only_some_rules_pay_triple(rules, length):
    for scores in {(0, 0), (length // 3, 0), (0, length // 3)}:
        payoffs = Payoffs(state_of(settings=Settings.of(rules, length, cube=False), scores=scores))
        for stake in (1, -1):
            single, gammon, backgammon = (stake * payoffs.equity(stake, level) for level in (1, 2, 3))
            assert single == pytest.approx(1) and single < gammon
            assert backgammon > gammon if rules.highest_level == 3 else backgammon == gammon


def test_the_rates_behind_the_table_are_those_of_the_shipped_nets(engine):
    standard, nackgammon = (
        run(engine.chances(replace(state_of(settings=CUBELESS), position=rules.start), 2))
        for rules in (Rules.STANDARD, Rules.NACKGAMMON)
    )
    gammons = [each.win_gammon + each.lose_gammon for each in (standard, nackgammon)]
    assert gammons == pytest.approx([GAMMON_RATE] * 2, abs=0.01)
    assert standard.win_backgammon + standard.lose_backgammon == pytest.approx(BACKGAMMON_RATE, abs=0.003)
    assert standard.win == pytest.approx(STARTERS_CHANCE, abs=0.004)


@pytest.mark.parametrize("cube", [False, True])
def test_the_search_pays_a_backgammon_as_the_rules_do(engine, cube):
    for rules, points in ((Rules.STANDARD, 3), (Rules.TAVLA, 2), (Rules.PORTES, 2), (Rules.NACKGAMMON, 3)):
        state = state_of("1x2", "barx5 24x10", settings=Settings.of(rules, 0, cube))
        equities = [run(engine.judge_cube(state, depth)).no_double for depth in (1, 2)]
        assert equities == pytest.approx([points] * 2, abs=1e-3)
        assert run(engine.judge_cube(state, 0)).no_double < points + 1e-3


def test_a_player_with_nothing_to_lose_doubles_unless_too_good(engine):
    for state in run(positions(engine, "ordinary", 12)):
        for away in (2, 3, 5):
            verdict = run(engine.judge_cube(at_score(replace(state, cube=Cube(), dice=None), away, 1)))
            assert verdict.should_double or verdict.too_good


def test_no_more_is_resigned_than_the_rules_and_the_score_pay(engine):
    tavla = Settings.of(Rules.TAVLA, 5)
    for mover, settings, level in (("23x15", tavla, 2), ("23 13x14", tavla, 2), ("6x15", Settings(1), 1)):
        assert run(certain_loss(engine, state_of(mover, "24x2", settings=settings))) == level
