import zlib

import pytest

from barpoint.assets import static_file
from barpoint.engine import Engine, EngineError, deep, threaded_engine
from barpoint.engine.local import LocalKernel
from barpoint.formats import make_play
from barpoint.rules import ROLLS, Settings
from tests.engine.helpers import CUBELESS, at_score, in_a_loop, run, state_of
from tools.bench.exact_bearoffs import exact_equities

HOLDING = ("bar 6x3 5x2 4x2 3x2 8x2 13x3", "19x3 20x2 21x2 22x2 23x2 12x2 7x2")
RACE = ("7 6x2 3x4 2x4 1x4", "18 19x2 22x4 23x4 24x4")


@pytest.mark.parametrize(("depth", "state"), [(3, state_of(dice=(4, 3))), (4, state_of(*RACE, (2, 1)))])
def test_a_deep_ranking_has_every_play_in_order_and_the_best_at_full_depth(engine, depth, state):
    shallow = run(engine.rank_plays(state, 0))
    plays = run(engine.rank_plays(state, depth, include=[shallow[-1].position]))
    assert sorted(play.steps for play in plays) == sorted(play.steps for play in shallow)
    assert [play.equity for play in plays] == sorted((play.equity for play in plays), reverse=True)
    assert plays[0].depth == depth == next(play.depth for play in plays if play.position == shallow[-1].position)
    assert plays[0].equity == pytest.approx(run(engine.rank_plays(state))[0].equity, abs=0.08)


@pytest.mark.parametrize("state", [state_of(*HOLDING, (6, 1)), at_score(state_of(*RACE, (2, 1), cube=(2, 0)), 5, 3)])
def test_a_play_is_worth_the_same_from_the_opponents_side(engine, state):
    """Deeper rankings rely on this."""
    best = run(engine.rank_plays(state))[0]
    assert -run(engine.judge_cube(deep.on_roll(state, best.position, 1 - state.turn))).equity == pytest.approx(
        best.equity, abs=1e-5
    )


def test_each_depth_is_the_mean_of_the_one_below(engine):
    state = state_of("6x2 5 4x2 2", "19x2 20x2 22x2", settings=CUBELESS)
    for depth in (2, 3):
        equities = run(engine.roll_equities(state, depth))
        mean = sum(ways * equities[dice] for dice, ways in ROLLS) / 36
        assert mean == pytest.approx(run(engine.judge_cube(state, depth + 1)).no_double, abs=0.001)


def test_sampling_the_last_roll_stays_near_the_whole_search(engine):
    state = state_of(*HOLDING, settings=CUBELESS)
    equities = run(engine.roll_equities(state, 2))
    mean = sum(ways * equities[dice] for dice, ways in ROLLS) / 36
    assert mean == pytest.approx(run(engine.judge_cube(state, 3)).no_double, abs=0.01)


def test_a_roll_that_cannot_move_has_a_deep_equity_too(engine):
    closed = state_of("bar", "19x2 20x2 21x2 22x2 23x2 24x2", settings=CUBELESS)
    equities = run(engine.roll_equities(closed, 3))
    assert len(equities) == 21 and len(set(equities.values())) == 1 and -1 <= equities[6, 6] <= 1


@pytest.mark.parametrize("depth", [2, 3, 4])
def test_short_bear_offs_are_exact(engine, depth):
    state = state_of("5 3 1x2", "21 22 23x2")
    verdict = run(engine.judge_cube(state, depth))
    assert (verdict.no_double, verdict.double_take) == pytest.approx(exact_equities(state), abs=0.001)


@pytest.mark.parametrize("depth", [3, 4])
def test_decided_games_are_finished_naturally(engine, depth):
    lost = at_score(state_of("6x3 5x3 4x3 3x3", "24", (4, 3)), 1, 1)
    assert make_play(lost.position, run(engine.rank_plays(lost, depth))[0].steps) == "4/off 3/off"
    last = run(engine.rank_plays(state_of("2 1", "bar 24x14", (2, 1)), depth))[0]
    assert last.position.is_finished and last.equity == pytest.approx(3)
    jacoby = state_of("2 1", "bar 24x14", (2, 1), settings=Settings(0, jacoby=True))
    assert run(engine.rank_plays(jacoby, depth))[0].equity == pytest.approx(1)


@in_a_loop
async def test_threads_give_the_same_answers(engine):
    threaded, state = threaded_engine(3), at_score(state_of(*HOLDING, (6, 1)), 4, 6)
    assert await threaded.rank_plays(state, 3) == await engine.rank_plays(state, 3)
    assert await threaded.judge_cube(state, 3) == await engine.judge_cube(state, 3)
    assert await threaded.identity() == await engine.identity()
    with pytest.raises(EngineError, match="jobs"):
        threaded_engine(0)


def test_the_identity_changes_with_one_bit_of_the_weights_or_with_a_filter(engine, tmp_path, monkeypatch):
    weights = bytearray(zlib.decompress(static_file("engine/weights.bin").read_bytes()))
    weights[1000] ^= 1
    (tmp_path / "weights.bin").write_bytes(zlib.compress(weights, 1))
    identities = [run(each.identity()) for each in (engine, Engine(LocalKernel(tmp_path / "weights.bin")))]
    monkeypatch.setitem(deep.FILTERS, 3, deep.Filter(9, 0.5))
    identities.append(run(Engine(engine._kernel).identity()))
    assert len(set(identities)) == 3 and {len(identity) for identity in identities} == {12}
