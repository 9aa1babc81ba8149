import math
from dataclasses import replace
from random import Random

import pytest

from barpoint.engine import EngineError
from barpoint.engine.local import LocalKernel
from barpoint.engine.wire import Task, make_request
from barpoint.formats import make_play, parse_id
from barpoint.rules import OFF, ROLLS, Position, legal_plays
from barpoint.rules.plays import played
from tests.engine.helpers import CUBELESS, at_score, run, state_of
from tests.rules.helpers import reference

ODD_POSITIONS = {
    "deep back game": ("24x4 23x4 22x3 bar 13x3", "21x2 20x3 19x3 18x3 17x2 16x2"),
    "15 on one point": ("24x15", "1x15"),
    "15 on the midpoints": ("13x15", "12x15"),
    "all on the bar": ("barx15", "barx15"),
    "both on the bar": ("barx2 6x3 5x2 4x2 3x2 2x2 13x2", "barx3 19x2 20x2 21x2 22x2 23x2 12x2"),
    "both closed out": ("bar 6x4 5x2 4x2 3x2 2x2 1x2", "bar 19x4 20x2 21x2 22x2 23x2 24x2"),
    "the most plays": (" ".join(map(str, range(9, 24))), "1x15"),
    "one checker each": ("24", "1"),
}


def best(engine, state, depth=2):
    return make_play(state.position, run(engine.rank_plays(state, depth))[0].steps)


def assert_same_plays_as_the_rules(engine, state):
    plays = run(engine.rank_plays(state, 0))
    legal = {play.position for play in legal_plays(state.position, state.dice)}
    assert len(plays) == len(legal) and {play.position for play in plays} == legal, state
    assert all(played(state.position, state.dice, play.steps) == play.position for play in plays), state


def test_plays_equal_the_rules_on_every_reference_position(engine, shared):
    for case in reference(shared, "legal_plays"):
        assert_same_plays_as_the_rules(engine, parse_id(case["xgid"]))


def test_plays_equal_the_rules_on_scattered_positions(engine):
    rng = Random(1)
    for _ in range(1500):
        sides = [[0] * 26, [0] * 26]
        for side, other in (sides, sides[::-1]):
            points = rng.sample(range(1, rng.choice([7, 9, 26, 26])), rng.randint(1, 6))
            for point in rng.choices(points, k=rng.randint(1, 15)):
                side[point] += point == 25 or not other[25 - point]
        if all(map(any, sides)):
            state = state_of(dice=rng.choice(ROLLS)[0])
            assert_same_plays_as_the_rules(engine, replace(state, position=Position.checked(*sides)))


@pytest.mark.parametrize("depth", [0, 1, 2])
def test_the_five_clear_opening_plays(engine, depth):
    book = {(3, 1): "8/5 6/5", (4, 2): "8/4 6/4", (5, 3): "8/3 6/3", (1, 6): "13/7 8/7", (6, 5): "24/13"}
    assert {dice: best(engine, state_of(dice=dice), depth) for dice in book} == book


@pytest.mark.parametrize("name", ODD_POSITIONS)
def test_odd_positions_get_sound_answers(engine, name):
    for dice in ((1, 1), (6, 5)):
        state = state_of(*ODD_POSITIONS[name], dice)
        assert_same_plays_as_the_rules(engine, state)
        plays = run(engine.rank_plays(state))
        equities = [play.equity for play in plays]
        assert equities == sorted(equities, reverse=True) and all(-3 <= equity <= 3 for equity in equities)
        assert not plays or plays[0].depth == 2
    verdict = run(engine.judge_cube(replace(state, dice=None)))
    assert math.isfinite(verdict.double_take)
    for chances in (verdict.chances, verdict.chances.turned()):
        assert 0 <= chances.win_backgammon <= chances.win_gammon <= chances.win + 1e-6


@pytest.mark.parametrize(
    ("mover", "opponent", "dice", "point", "checkers"),
    [
        pytest.param("2 1", "bar 24x14", (2, 1), OFF, 15, id="finishes the game"),
        pytest.param("7 6x14", "24x2", (6, 1), OFF, 1, id="saves the gammon"),
        pytest.param("19 6x14", "24x2", (2, 1), 19, 0, id="saves the backgammon"),
        pytest.param("12 11 8 7 6x5 5x3 4x3", "24x4 23x2", (6, 5), 6, 7, id="wastes no pips to save a gammon"),
        pytest.param("6x2 5x2 4x2 3x2 2x2 7x2 8x3", "1 24x14", (2, 1), 7, 2, id="keeps a full prime"),
    ],
)
def test_obvious_plays(engine, mover, opponent, dice, point, checkers):
    left = run(engine.rank_plays(state_of(mover, opponent, dice)))[0].position.mover[point]
    assert left == checkers or left > checkers > 0


def test_a_last_shot_is_hit(engine):
    assert "*" in best(engine, state_of("bar 6x2 5x2 4x2 3x2 2x2 8x4", "22 24x2", (3, 2)))


@pytest.mark.parametrize("opponent", ["24", "19x14"])
def test_a_decided_race_is_still_borne_off_naturally(engine, opponent):
    state = at_score(state_of("6 5 4 3x2" if opponent == "19x14" else "6x3 5x3 4x3 3x3", opponent, (4, 3)), 1, 1)
    assert best(engine, state) == "4/off 3/off"


def test_an_included_play_is_searched_in_full(engine):
    state = state_of(dice=(3, 1))
    worst = run(engine.rank_plays(state))[-1]
    assert worst.depth == 0
    again = run(engine.rank_plays(state, include=[worst.position]))
    assert [play.depth for play in again if play.position == worst.position] == [2]


def test_a_roll_is_worth_its_best_play_and_the_rolls_average_to_the_position(engine):
    state = state_of(settings=CUBELESS)
    equities = run(engine.roll_equities(state))
    assert equities[3, 1] == run(engine.rank_plays(replace(state, dice=(1, 3)), 0))[0].equity
    mean = sum(ways * equities[dice] for dice, ways in ROLLS) / 36
    assert mean == pytest.approx(run(engine.judge_cube(state, 1)).no_double, abs=0.003)


def test_answers_do_not_depend_on_what_was_asked_before(engine):
    state = state_of(dice=(4, 3))
    first = run(engine.rank_plays(state))
    run(engine.rank_plays(at_score(state, 1, 2, crawford=True)))
    assert run(engine.rank_plays(state)) == first


def test_bad_questions_are_refused(engine):
    with pytest.raises(EngineError, match="dice"):
        run(engine.rank_plays(state_of()))
    with pytest.raises(EngineError, match="depth"):
        run(engine.judge_cube(state_of(), 5))
    with pytest.raises(EngineError, match="cannot judge"):
        run(engine.judge_cube(replace(state_of(), position=Position((9,) * 26, (9,) * 26))))


def test_the_kernel_refuses_requests_of_the_wrong_length():
    kernel, request = LocalKernel(), make_request(Task.JUDGE_CUBE, state_of(), 0)
    for wrong in (b"", request[:-1], request + b"\0", request + bytes(52 * 1000)):
        with pytest.raises(EngineError):
            run(kernel(wrong))
    assert run(kernel(request))


def test_damaged_weights_are_named(tmp_path):
    (tmp_path / "weights.bin").write_bytes(b"not weights")
    with pytest.raises(EngineError, match="could not be read"):
        LocalKernel(tmp_path / "weights.bin")
