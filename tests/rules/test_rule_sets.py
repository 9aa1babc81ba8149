import pytest

from barpoint import BarpointError
from barpoint.rules import START, Accept, Double, Match, NextGame, Play, Resign, Roll, Rules, Settings, State, Step
from barpoint.rules.rolling import roll_from
from tests.rules.helpers import match_from, position, random_match

AT_HOME = Rules.TAVLA, Rules.PORTES


def won(settings, loser, scores=(0, 0)):
    """Player 1 bears off the last checker."""
    return match_from("1", loser, settings, scores=scores).after(Roll(1, (2, 1)), Play((Step(1, 2),)))


@pytest.mark.parametrize("rules", Rules)
def test_tavla_and_portes_have_no_cube_unless_asked_and_any_match_can_do_without(rules):
    def may_double(cube):
        return match_from("13x15", "12x15", Settings.of(rules, 5, cube)).state.can_double

    assert (may_double(None), may_double(True), may_double(False)) == (rules not in AT_HOME, True, False)
    with pytest.raises(BarpointError, match="without a cube"):
        match_from("13x15", "12x15", Settings.of(rules, 5, False)).after(Double())


@pytest.mark.parametrize("rules", Rules)
def test_under_tavla_and_portes_the_starter_rolls_afresh(rules):
    match = Match.new(Settings.of(rules, 5))
    thrown = roll_from(match.state, [(4, 4), (2, 5), (6, 6)])
    if rules in AT_HOME:
        assert thrown == (Roll(0, (6, 6)), ((4, 4), (2, 5)))
        assert match.after(thrown.roll).state.dice == (6, 6)
    else:
        assert thrown == (Roll(0, (2, 5)), ((4, 4),))
        with pytest.raises(BarpointError, match="doubles"):
            match.after(Roll(0, (6, 6)))


@pytest.mark.parametrize("rules", Rules)
def test_a_gammon_is_two_points_and_only_tavla_and_portes_have_no_triple(rules):
    settings, most = Settings.of(rules, 7), 2 if rules in AT_HOME else 3
    assert [won(settings, loser).state.result.points for loser in ("19x14", "12x15", "2x15")] == [1, 2, most]
    assert Match.new(settings, [Resign(0, 3), Accept()]).state.totals == (0, most)


@pytest.mark.parametrize("rules", Rules)
@pytest.mark.parametrize("winner", [0, 1])
def test_only_under_portes_the_winner_starts_the_next_game(rules, winner):
    match = Match.new(Settings.of(rules, 5), [Resign(1 - winner, 1), Accept(), NextGame()])
    if rules is Rules.PORTES:
        assert roll_from(match.state, [(3, 3)]) == (Roll(winner, (3, 3)), ())
        with pytest.raises(BarpointError, match="other player’s turn"):
            match.after(Roll(1 - winner, (2, 1)))
    else:
        assert match.after(Roll(1 - winner, (2, 1))).state.turn == 1 - winner


def test_every_game_of_nackgammon_starts_with_four_back():
    start = position("24x2 23x2 13x4 8x3 6x4", "1x2 2x2 12x4 17x3 19x4")
    match = Match.new(Settings.of(Rules.NACKGAMMON, 5))
    assert match.state.position == match.after(Resign(0, 1), Accept(), NextGame()).state.position == start
    assert State(Settings.of(Rules.TAVLA, 5)).position == START


@pytest.mark.parametrize(
    ("settings", "scores", "level"),
    [
        (Settings(1), (0, 0), 1),
        (Settings(5), (0, 4), 1),
        (Settings(5), (4, 3), 2),
        (Settings(5), (4, 2), 3),
        (Settings(0, jacoby=True), (0, 0), 1),
        (Settings(0), (9, 9), 3),
    ],
)
def test_a_gammon_that_counts_for_nothing_is_not_announced(settings, scores, level):
    assert won(settings, "2x15", scores).state.level_won == level


@pytest.mark.parametrize("rules", Rules)
def test_a_random_match_ends(rules):
    assert max(random_match(1, Settings.of(rules, 3)).state.totals) >= 3


def test_unknown_rules_are_named():
    assert Settings(rules="portes").rules is Rules.PORTES
    with pytest.raises(BarpointError, match="standard, tavla"):
        Settings(rules="plakoto")
