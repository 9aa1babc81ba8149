import asyncio
import json
import math
from dataclasses import replace
from itertools import islice

import pytest

from barpoint.engine import EngineError, Rollout, threaded_engine
from barpoint.engine.intervals import _share_below, _span_of_95_percent
from barpoint.engine.stored_rollout import MOST_CHARACTERS
from barpoint.errors import Remedy
from barpoint.formats import make_play
from barpoint.rules import START, Double, Drop, Settings, apply
from tests.engine.helpers import CUBELESS, at_score, in_a_loop, rolls_each, run, state_of
from tests.needs import ROOT
from tools.bench.engine_honesty import coverage
from tools.bench.exact_bearoffs import close_bear_offs

SHOT = state_of("bar 6x2 5x2 4x2 3x2 2x2 8x4", "22 24x2", (3, 2))
RACE = state_of("6x2 5 4x2 2", "19x2 20x2 22x2", (4, 1))
FROZEN = {
    name: sample
    for path in sorted(ROOT.glob("tests/frozen/rollouts-v*.json"))
    for name, sample in json.loads(path.read_text("utf-8")).items()
}


def rolled(engine, state, plays=(), **options):
    rollout = run(Rollout.begin(engine, state, plays, **options))
    run(rollout.finish(engine))
    return rollout


def every_play(engine, state):
    return [play.position for play in run(engine.rank_plays(state, 0))]


def test_the_best_opening_play_wins_surely_and_with_the_luck_taken_out(engine):
    rollout = rolled(engine, state_of(dice=(3, 1)), trials=72)
    best, second = rollout.plays
    assert make_play(START, best.steps) == "8/5 6/5" and rollout.certainty > 0.99 and rollout.cube is None
    # With its luck left in, a trial would vary by about 0.5, and this interval would be over 0.1.
    assert best.equity == pytest.approx(0.22, abs=0.06) and best.margin < 0.05 and second.trials == 72
    assert best.chances.win == pytest.approx(0.55, abs=0.02)


def test_about_95_percent_of_intervals_hold_the_exact_equity(engine):
    """Half the width must hold it far less often, or the intervals would be honest only by being wide."""
    held, held_by_half = run(coverage(engine, list(islice(close_bear_offs(1, 3), 100)), trials=216))
    assert held >= 0.91 and 0.55 < held_by_half < 0.87


def test_students_t_is_as_in_the_tables():
    spans = [_span_of_95_percent(freedom) for freedom in (1, 2, 5, 10, 120)]
    assert spans == pytest.approx([12.706, 4.303, 2.571, 2.228, 1.980], abs=1e-3)
    assert _share_below(-2.764, 10) == pytest.approx(0.01, abs=1e-4)


def test_a_full_rollout_plays_to_the_end_at_the_score(engine):
    gammon = state_of("6x3 5x3 4x3 3x2 2x2 1x2", "barx4 12x5 17x3 19x3", settings=CUBELESS)
    money, last_game = (
        rolled(engine, each, full=True, trials=72).cube.verdict for each in (gammon, at_score(gammon, 1, 1))
    )
    assert money.no_double > 1.6 and money.chances.win_gammon > 0.7
    assert last_game.no_double == pytest.approx(2 * last_game.chances.win - 1, abs=1e-3)


def test_the_cube_is_turned_within_trials(engine):
    state = rolls_each(4, cube=(2, 1))
    live, dead = (rolled(engine, each).cube for each in (state, replace(state, settings=CUBELESS)))
    searched = run(engine.judge_cube(state))
    assert live.verdict.no_double == pytest.approx(searched.no_double, abs=2 * live.no_double_margin)
    assert live.verdict.double_take == pytest.approx(searched.double_take, abs=2 * live.double_take_margin)
    assert live.verdict.no_double > dead.verdict.no_double + 0.1 and not dead.verdict.available


def test_a_pending_double_is_rolled_out_for_the_doubler(engine):
    before, after = (rolled(engine, each, trials=72) for each in (rolls_each(2), apply(rolls_each(2), Double())))
    assert before.cube == after.cube and not after.cube.verdict.should_take and after.certainty > 0.99


def test_hopeless_plays_are_dropped_but_two_go_on(engine):
    plays = rolled(engine, SHOT, every_play(engine, SHOT), trials=144).plays
    assert "*" in make_play(SHOT.position, plays[0].steps)
    assert [play.trials for play in plays[:2]] == [144, 144] and plays[-1].trials < 144
    assert [play.equity for play in plays] == sorted((play.equity for play in plays), reverse=True)


def test_a_standard_rollout_stops_once_it_is_sure_and_can_go_on(engine):
    rollout = run(Rollout.begin(engine, rolls_each(2)))
    most = rollout.trials
    rollout = Rollout.load(rollout.dump())
    run(rollout.finish(engine))
    assert rollout.played == rollout.trials < most and rollout.certainty > 0.99
    rollout.extend(most)
    run(rollout.finish(engine))
    assert rollout.dump() == rolled(engine, rolls_each(2), trials=most).dump()


def test_intervals_narrow_and_the_seed_matters(engine):
    rollout = run(Rollout.begin(engine, RACE, trials=72))
    assert (rollout.played, rollout.plays[0].margin, rollout.certainty < 0.6) == (0, math.inf, True)
    run(rollout.finish(engine))
    early = rollout.plays[0]
    assert rolled(engine, RACE, trials=72, seed=2).plays[0].equity != early.equity
    rollout.extend(700)
    run(rollout.finish(engine))
    assert rollout.played == 720 and rollout.plays[0].margin < early.margin / 1.5


@in_a_loop
async def test_one_seed_gives_one_result_with_any_jobs_and_across_stops(engine):
    plays, threaded = every_play(engine, RACE), threaded_engine(3)
    whole = rolled(engine, RACE, plays, trials=216, seed=5)
    assert min(play.trials for play in whole.plays) < 216

    rollout, stops = await Rollout.begin(threaded, RACE, plays, trials=72, seed=5), 0
    rollout.extend(216)
    while not rollout.is_finished:
        abandoned = asyncio.ensure_future(rollout.advance(threaded))
        await asyncio.sleep(0)
        abandoned.cancel()
        rollout, stops = Rollout.load(rollout.dump()), stops + 1
        await asyncio.gather(*[rollout.advance(threaded if stops % 2 else engine) for _ in range(2)])
    assert stops > 1 and rollout.dump() == whole.dump()


@pytest.mark.parametrize("name", FROZEN)
def test_stored_rollouts_still_open(engine, name):
    sample = FROZEN[name]
    rollout = Rollout.load(json.dumps(sample["rollout"]))
    figures = [[play.equity, play.margin] for play in rollout.plays] or [
        [rollout.cube.verdict.double_take, rollout.cube.double_take_margin]
    ]
    assert [[round(figure, 4) for figure in pair] for pair in figures] == sample["figures"]
    state = sample["rollout"]["state"]
    upgraded = {"version": 2, "state": state | {"settings": {"rules": "standard"} | state["settings"]}}
    assert json.loads(rollout.dump()) == sample["rollout"] | upgraded and not rollout.is_finished
    with pytest.raises(EngineError, match="engine has changed"):
        run(rollout.advance(engine))


def damaged(value):
    """Copies with one part, at any depth, replaced by junk or left out."""
    yield from (None, "x", -1, 0.5, 10**30, [], {}, math.nan)
    if isinstance(value, dict):
        for key in value:
            yield {other: part for other, part in value.items() if other != key}
            yield from ({**value, key: junk} for junk in damaged(value[key]))
    elif isinstance(value, list) and value:
        yield value[1:]
        yield from ([junk, *value[1:]] for junk in damaged(value[0]))


@pytest.mark.parametrize("name", FROZEN)
def test_a_damaged_rollout_is_refused_or_else_works(engine, name):
    record, refused = {**FROZEN[name]["rollout"], "engine": run(engine.identity())}, 0
    for junk in damaged(record):
        try:
            rollout = Rollout.load(json.dumps(junk))
        except EngineError:
            refused += 1
        else:
            assert rollout.dump() and (rollout.plays or rollout.cube) and 0 <= rollout.certainty <= 1
    assert refused > 200
    for text in ("", "[" * 100_000, " " * MOST_CHARACTERS + json.dumps(record)):
        with pytest.raises(EngineError, match="damaged"):
            Rollout.load(text)
    with pytest.raises(EngineError, match="newer") as refusal:
        Rollout.load(json.dumps({**record, "version": 3}))
    assert refusal.value.remedy is Remedy.UPDATE


@pytest.mark.parametrize(
    ("state", "options", "words"),
    [
        (RACE, {"trials": 0}, "trials"),
        (RACE, {"trials": 10**9}, "trials"),
        (RACE, {"seed": -1}, "seed"),
        (RACE, {"depth": 3}, "depth"),
        (RACE, {"plays": [START]}, "legal plays"),
        (state_of(), {"plays": [START]}, "dice"),
        (state_of("bar 6x14", "19x15", (6, 6)), {}, "No checker"),
        (apply(apply(state_of(settings=Settings(5)), Double()), Drop()), {}, "over"),
    ],
)
def test_bad_requests_are_refused(engine, state, options, words):
    with pytest.raises(EngineError, match=words):
        run(Rollout.begin(engine, state, **options))


def test_a_game_that_cannot_end_is_cut_off(engine):
    stuck = state_of("bar 6x4 5x2 4x2 3x2 2x2 1x2", "bar 19x4 20x2 21x2 22x2 23x2 24x2")
    assert math.isfinite(rolled(engine, stuck, full=True, trials=72).cube.no_double_margin)
