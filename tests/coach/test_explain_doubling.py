import random
from dataclasses import replace

from barpoint.coach import explain_cube
from barpoint.coach.explain_doubling import explain_cube_with
from barpoint.coach.reasons.cube_figures import market_figures
from barpoint.coach.reasons.cube_question import CubeQuestion, Market, market_of
from barpoint.engine import Chances, CubeVerdict
from barpoint.formats import parse_id
from barpoint.rules import ROLLS, Cube, Double, Phase, Settings, apply
from tests.coach.claims import keys_in
from tests.coach.cube_claims import CUBE_CLAIMS, Asked, is_true_of_cube
from tests.coach.helpers import engine, sloppy_match
from tests.engine.helpers import at_score, rolls_each, run, state_of


def doubled(state):
    return apply(state, Double())


def questions(rng):
    """Any verdict must be explained truly, so they are made up."""
    states = [each.before for seed in range(4) for each in sloppy_match(seed, 0).moments() if each.before.can_double]
    states += [rolls_each(3), state_of("13x5 7x2 6x4 5x2 4x2", "bar 1 19x13"), state_of("13x9 6x6", "9 11 19x13")] * 8
    for state in states * 2:
        state = replace(state, cube=rng.choice([Cube(), Cube(), Cube(2, state.turn)]), scores=(0, 0))
        if rng.random() < 0.8:
            state = at_score(state, rng.randint(2, 7), rng.randint(1, 6))
        else:
            state = replace(state, settings=Settings(0, jacoby=True, beavers=True))
        win = rng.uniform(0.45, 0.85)
        chances = Chances(win, win * rng.choice([0, 0.2, 0.4]), 0, (1 - win) * rng.choice([0, 0.2]), 0)
        take = rng.choice([rng.uniform(-0.2, 1), rng.uniform(1, 1.5)])
        no_double = min(take, 1) + rng.choice([-0.2, -0.1, -0.1, 0, 0.1, 0.2])
        verdict = CubeVerdict(no_double, take, 1.0, chances, state.can_double, state.settings.beavers)
        yield state, verdict
        if state.can_double:
            yield doubled(state), verdict


def test_every_sentence_about_the_cube_is_true_and_agrees_with_the_verdict():
    seen = set()
    for state, verdict in questions(random.Random(4)):
        sentences = explain_cube(state, verdict)
        assert 1 <= len(sentences) <= 4
        for sentence in sentences:
            assert is_true_of_cube(sentence, state, verdict), (sentence, state, verdict)
            seen.add(sentence.key)
    keys = keys_in("explain_doubling.py", "reasons/cube_*.py")
    assert {key for key in keys - seen if "market" not in key} == set(), "every kind of sentence should come up"
    assert {CUBE_CLAIMS.words_for(key) for key in keys} == set(CUBE_CLAIMS)


def test_every_sentence_about_the_market_is_true():
    early, right = (CubeVerdict(no_double, 0.7, 1.0, Chances(0.7, 0, 0, 0, 0)) for no_double in (0.8, 0.6))
    said = []
    # In a bear-off the engine's answers do not depend on its weights.
    for state, verdict in (
        (rolls_each(4), right),
        (state_of("4 1x7", "24x6"), early),
        (state_of("1x10", "24x4"), early),
    ):
        said += [each for each in run(explain_cube_with(engine(), state, verdict)) if "market" in each]
        assert is_true_of_cube(said[-1], state, verdict)
    asked = Asked(rolls_each(4), right)
    asked.market = dict.fromkeys(((a, b) for a in range(1, 7) for b in range(1, 7)), 9)
    said.append(market_figures(CubeQuestion(asked.state, right, Market({dice: 9 for dice, _ in ROLLS}))))
    assert CUBE_CLAIMS.holds(said[-1], asked)
    assert {each.key for each in said} == {key for key in keys_in("reasons/cube_figures.py") if "market" in key}


def test_in_a_last_roll_position_the_market_is_lost_by_the_rolls_that_win():
    market = run(market_of(engine(), state_of("5 2", "24")))
    assert (market.ways, market.share) == (19, 19 / 36)


def test_after_the_crawford_game_the_score_is_the_reason():
    state = parse_id("-aB---D-B---fE---c-e----B-:0:0:1:00:1:4:0:5:10")
    verdict = CubeVerdict(0.898, 1.024, 1.0, Chances(0.508, 0.155, 0.004, 0.103, 0.005))
    first, second, _ = explain_cube(state, verdict)
    assert first.startswith("After the Crawford game, double at once") and "free drop" in second
    assert explain_cube(doubled(state), verdict)[0].startswith("This is your free drop")


def test_a_pass_with_many_wins_is_put_down_to_gammons_at_the_score():
    state = parse_id("-bb--BC-C--AbC---bbcA-AAb-:0:0:1:00:0:2:0:5:10")
    verdict = CubeVerdict(0.882, 1.063, 1.0, Chances(0.683, 0.242, 0.019, 0.082, 0.004))
    assert explain_cube(doubled(state), verdict)[:2] == (
        "At this score a gammon costs you more than usual.",
        "You win 31.7% of games, but lose a gammon in 24%. That raises your take point to 33.0%.",
    )
    assert "your gammons count for more than usual" in explain_cube(state, verdict)[0]


def test_a_take_point_that_the_search_denies_is_not_quoted():
    verdict = CubeVerdict(0.8, 1.2, 1.0, Chances(0.7, 0, 0, 0, 0))
    assert explain_cube(doubled(state_of()), verdict)[0] == "Your equity is −1.200 if you take and −1.000 if you pass."


def test_without_the_cube_the_rule_is_given():
    crawford = at_score(state_of(), 3, 1, crawford=True)
    assert crawford.phase is Phase.ROLL
    verdict = run(engine().judge_cube(crawford, 0))
    assert run(explain_cube_with(engine(), crawford, verdict)) == ("Nobody can double in the Crawford game.",)
