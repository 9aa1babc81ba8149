from dataclasses import replace
from itertools import pairwise
from random import Random
from statistics import mean

import pytest

from barpoint.engine.levels import LEVELS
from barpoint.engine.opponent import choose
from barpoint.rules import OFF, Accept, Beaver, Double, Drop, Play, Refuse, Resign, Settings, Take, apply
from tests.engine.helpers import MONEY, at_score, rolls_each, run, state_of
from tools.train.exam_positions import CUBELESS, positions
from tools.train.games import Player, duel, play_match

WEAKEST, STRONGEST = LEVELS[0], LEVELS[-1]
NO_NOISE = replace(STRONGEST, depth=2)
BEAVERS = Settings(0, beavers=True)


def action(engine, state, level=NO_NOISE, seed=0, **options):
    return run(choose(engine, state, level, Random(seed), **options))


def test_levels_run_from_weak_to_strong():
    ratings = [level.rating for level in LEVELS]
    assert len(LEVELS) == 7 and ratings == sorted(ratings, reverse=True)


def test_each_level_loses_less_than_the_one_below_and_the_expert_beats_the_beginner(engine):
    lost = {level: 0.0 for level in LEVELS if not level.depth}
    for seed, state in enumerate(run(positions(engine, "ordinary", 150))):
        equities = {play.steps: play.equity for play in run(engine.rank_plays(state, 0))}
        for level in lost:
            lost[level] += max(equities.values()) - equities[action(engine, state, level, seed).steps]
    assert len(lost) == 5 and all(weaker > stronger for weaker, stronger in pairwise(lost.values()))
    results = [run(duel(Player(engine, LEVELS[4]), Player(engine, WEAKEST), CUBELESS, seed)) for seed in range(3)]
    assert mean(without_luck for _, without_luck in results) > 0


def test_the_top_level_looks_deeper_at_close_choices(engine, monkeypatch):
    asked, depths = [], [2, 3, 4]
    for name in ("rank_plays", "judge_cube"):
        search = getattr(engine, name)
        monkeypatch.setattr(engine, name, lambda state, depth, ask=search: asked.append(depth) or ask(state, depth))

    def depths_for(state):
        asked.clear()
        action(engine, state, STRONGEST, may_resign=False)
        return list(asked)

    assert depths_for(state_of("6x2 5 4x2 2", "24", (2, 1))) == depths
    assert depths_for(rolls_each(5)) == depths_for(apply(state_of("6", "24"), Double())) == depths
    assert depths_for(state_of(dice=(4, 3))) == [2, 3]
    assert depths_for(state_of(dice=(3, 1))) == depths_for(state_of()) == [2]


@pytest.mark.parametrize("settings", [MONEY, Settings(0, jacoby=True, beavers=True), Settings(1), Settings(5)])
def test_whole_games_are_legal_and_repeat_with_their_seed(engine, settings):
    players = [Player(engine, level) for level in LEVELS[:2]]
    first, again = (run(play_match(players, settings, seed=1)) for _ in range(2))
    assert first.events == again.events and first.state.result


def test_cube_actions(engine):
    assert action(engine, state_of()) is None
    assert action(engine, rolls_each(4)) == Double()
    assert action(engine, apply(rolls_each(4), Double())) == Take()
    assert action(engine, apply(rolls_each(2), Double())) == Drop()
    assert action(engine, at_score(rolls_each(2), 1, 3)) is None


def test_beavers_are_made_and_answered(engine):
    rash = apply(state_of(settings=BEAVERS), Double())
    assert action(engine, rash) == Beaver()
    assert action(engine, apply(rash, Beaver())) == Take()
    hopeless = apply(apply(state_of("1x10", "24x2", settings=BEAVERS), Double()), Beaver())
    assert action(engine, hopeless) == Drop()
    assert action(engine, apply(apply(rolls_each(4, settings=BEAVERS), Double()), Beaver())) == Beaver()


def test_a_roll_that_cannot_move_is_an_empty_play(engine):
    assert action(engine, state_of("bar 6x14", "19x15", (6, 6))) == Play()


@pytest.mark.parametrize(
    ("mover", "opponent", "level"),
    [
        ("1x5", "24x2", 1),
        ("1x4", "24x2", None),  # Doubles win.
        ("1x15", "24x2", 1),
        ("6x15", "24x2", None),  # The gammon is still open.
        ("13x15", "24x2", 2),
        ("23x15", "24x2", 3),
        ("23 13x14", "24x2", None),  # So is the backgammon.
        ("bar 13x14", "24x2", None),  # Contact.
    ],
)
def test_only_a_certain_loss_is_resigned(engine, mover, opponent, level):
    state = state_of(mover, opponent)
    assert action(engine, state) == (level and Resign(1, level))
    assert action(engine, state, may_resign=False) is None
    if level:
        assert action(engine, apply(state, Resign(1, level))) == Accept()


def test_a_resignation_is_refused_while_more_can_be_won(engine):
    gammon = state_of("1x4", "12x15")
    assert action(engine, apply(gammon, Resign(0, 1))) == Refuse()
    assert action(engine, apply(gammon, Resign(0, 2))) == Accept()
    assert action(engine, apply(at_score(gammon, 1, 5), Resign(0, 1))) == Accept()
    assert action(engine, apply(state_of("12x15", "24x4", (2, 1)), Resign(1, 1))) == Refuse()
    assert action(engine, apply(state_of(), Resign(1, 1))) == Accept()


def test_the_weakest_level_errs_but_not_absurdly(engine):
    assert len({action(engine, state_of(dice=(4, 3)), WEAKEST, seed) for seed in range(20)}) > 2
    racing = state_of("6x3 5x3 4x3 3x3", "19x6 20x6", (4, 3))
    for seed in range(20):
        assert apply(racing, action(engine, racing, WEAKEST, seed)).position.opponent[OFF] == 5
        assert action(engine, state_of(), WEAKEST, seed) is None
        assert action(engine, apply(state_of(), Double()), WEAKEST, seed) == Take()
