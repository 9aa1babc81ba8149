from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from barpoint.rules import (
    Accept,
    Award,
    Beaver,
    Cube,
    Double,
    Drop,
    IllegalActionError,
    Match,
    NextGame,
    Phase,
    Play,
    Refuse,
    Resign,
    Roll,
    Settings,
    Skip,
    Step,
    Take,
    match_at,
)
from barpoint.rules.dice import throws
from tests.rules.helpers import match_from, random_match

BEAR_OFF = (Roll(1, (2, 1)), Play((Step(1, 2),)))
OPEN = (Roll(1, (3, 1)), Play((Step(8, 3), Step(6, 1))))


def resigned(match, loser, level=1):
    return match.after(Resign(loser, level), Accept())


@pytest.mark.parametrize(
    ("loser", "level"), [("19x14", 1), ("19x15", 2), ("7 19x14", 2), ("6 19x14", 3), ("bar 19x14", 3), ("bar 19x13", 1)]
)
def test_a_gammon_pays_twice_the_cube_and_a_backgammon_three_times(loser, level):
    assert match_from("1", loser, cube=(4, 0)).after(*BEAR_OFF).state.totals == (0, 4 * level)


def test_a_passed_double_costs_the_old_value_wherever_the_checkers_stand():
    assert match_from("1", "bar 19x14", cube=(2, 1)).after(Double(), Drop()).state.totals == (0, 2)


def test_the_taker_owns_the_cube_and_the_doubler_rolls():
    state = match_from("13x15", "12x15").after(Double(), Take()).state
    assert (state.cube, state.actor, state.phase, state.can_double) == (Cube(2, 0), 1, Phase.ROLL, False)


def test_under_the_jacoby_rule_gammons_count_only_once_the_cube_is_turned():
    match = match_from("1", "19x15", Settings(0, jacoby=True))
    assert match.after(*BEAR_OFF).state.totals == (0, 1)
    assert match.after(Double(), Take(), *BEAR_OFF).state.totals == (0, 4)


def test_a_beaver_quadruples_and_keeps_the_cube():
    beavered = match_from("13x15", "12x15", Settings(0, beavers=True)).after(Double(), Beaver())
    assert beavered.state.actor == 1
    assert beavered.after(Take()).state.cube == Cube(4, 0)
    assert beavered.after(Drop()).state.totals == (2, 0)
    assert match_at(beavered.state).state == beavered.state
    with pytest.raises(IllegalActionError, match="not allowed"):
        match_from("13x15", "12x15").after(Double(), Beaver())


@pytest.mark.parametrize("level", [1, 2, 3])
def test_a_resignation_has_a_level_and_can_be_refused(level):
    match = match_from("13x15", "12x15", cube=(2, 0)).after(Roll(1, (6, 5)))
    assert resigned(match, 1, level).state.totals == (2 * level, 0)
    assert match.after(Resign(1, level), Refuse()).state == match.state


def test_winning_a_game_early_does_not_win_the_match():
    match = Match.new(Settings(5), [*OPEN, Double(), Drop()])
    assert (match.state.totals, match.state.match_winner) == ((1, 0), None)
    assert match.after(NextGame()).state.phase is Phase.OPENING


def test_large_cubes_and_scores_do_not_overflow():
    match = match_from("1", "bar 19x14", Settings(0, cube_limit=2**30), cube=(2**29, 1), scores=(0, 2**32))
    assert match.after(Double(), Take(), *BEAR_OFF).state.totals == (0, 2**32 + 3 * 2**30)


def test_there_is_exactly_one_crawford_game():
    match, flags = Match.new(Settings(3)), []
    for loser in (0, 0, 1, 1, 1):
        flags.append(match.state.crawford)
        if match.state.crawford:
            with pytest.raises(IllegalActionError, match="Crawford"):
                match.after(*OPEN, Double())
        match = resigned(match, loser)
        match = match if match.state.match_winner is not None else match.after(NextGame())
    assert flags == [False, False, True, False, False]
    with pytest.raises(IllegalActionError, match="match is over"):
        match.after(NextGame())


def test_a_single_game_has_no_cube():
    assert not Match.new(events=OPEN).state.can_double


def test_against_a_closed_board_a_player_need_not_roll_but_may_double():
    match = match_from("bar 6x14", "19x2 20x2 21x2 22x2 23x2 24x2")
    assert match.state.can_double
    assert match.after(Skip()).state.turn == 0


def test_a_recorded_result_replaces_the_played_one():
    assert match_from("1", "19x15").after(*BEAR_OFF, Award(1, 1)).state.totals == (0, 1)


@pytest.mark.parametrize(
    "log",
    [
        [Roll(1, (3, 3))],
        [Roll(1, (7, 1))],
        [Double()],
        [*OPEN, Roll(1, (2, 1))],
        [*OPEN, Take()],
        [*OPEN, Skip()],
        [*OPEN, NextGame()],
        [*OPEN, Accept()],
        [*OPEN, Roll(0, (2, 1)), Double()],
        [*OPEN, Resign(0, 1), Roll(0, (2, 1))],
        [*OPEN, Double(), Take(), Double()],
    ],
)
def test_actions_out_of_turn_are_refused(log):
    before = Match.new(Settings(7), log[:-1])
    with pytest.raises(IllegalActionError):
        before.after(log[-1])


def test_seeded_dice_are_fair():
    seen = Counter(next(throws("seed", number)) for number in range(36_000))
    assert len(seen) == 36
    assert sum((count - 1000) ** 2 / 1000 for count in seen.values()) < 66.6  # p = 0.001 at 35 degrees of freedom


@settings(max_examples=30)
@given(
    st.integers(0, 2**32),
    st.builds(Settings, st.integers(1, 9))
    | st.builds(Settings, st.just(0), jacoby=st.booleans(), beavers=st.booleans()),
)
def test_random_matches_keep_their_checkers_end_and_replay(seed, rules):
    match = random_match(seed, rules)
    states = [moment.after for moment in match.moments()]
    assert all(sum(state.position.mover) == sum(state.position.opponent) == 15 for state in states)
    assert len({state.game for state in states if state.crawford}) <= 1
    assert match.state.result is not None
    assert (match.state.match_winner is not None) == (rules.length > 0)
    assert Match.new(rules, match.events).state == states[-1] == match.state
