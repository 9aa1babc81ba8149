import random
import re
from dataclasses import replace

import pytest

from barpoint.coach import explain_play
from barpoint.coach.decisions import judge
from barpoint.coach.explain import _strongest, candidates, compared, reweighted, sentences_for
from barpoint.coach.reasons.comparison import Outcome, Reason, Topic
from barpoint.coach.reasons.hitting import _purposes
from barpoint.coach.reasons.safety import why_be_bold
from barpoint.engine import Chances, RankedPlay
from barpoint.formats import parse_id, parse_play
from barpoint.rules import START, Phase, Play, Settings, State, legal_plays
from barpoint.rules.plays import played
from tests.coach.claims import keys_in
from tests.coach.helpers import engine, scattered_position, sloppy_match
from tests.coach.play_claims import PLAY_CLAIMS, seen_plays
from tests.engine.helpers import at_score, run
from tests.rules.helpers import position

EVEN = Chances(0.5, 0.1, 0, 0.1, 0)


def ranked(state, text, equity=0.0, chances=EVEN):
    steps = parse_play(state.position, state.dice, text)
    return RankedPlay(steps, played(state.position, state.dice, steps), equity, chances, 2)


def explained(state, worse, better, worse_chances=EVEN):
    return explain_play(state, ranked(state, worse, 0.0, worse_chances), ranked(state, better, 0.1))


def grounded(state, worse, better):
    """With the engine's evidence, whichever of the two plays the engine prefers."""
    decision = run(judge(engine(), state, Play(ranked(state, worse).steps), 0))
    best = next(option for option in decision.options if option.play.position == ranked(state, better).position)
    return " ".join(run(replace(decision, options=(best,)).explain_with(engine())))


def to_play(board, dice, length=0):
    return State(Settings(length), board, phase=Phase.PLAY, dice=dice)


# What chance seldom brings up: both sides, the roll, the worse play and the better.
RARE = [
    ("24x2 6x13", "17x2 18x2 19x2 20x2 21x2 12x5", (2, 1), "6/3", "24/22 6/5"),
    ("20 13x2 2x12", "12x2 17x4 18x4 19x5", (6, 5), "20/9", "13/7 13/8"),
    ("13x3 10 8x2 7 6x3 3x2 2x3", "5x2 19x13", (3, 1), "10/7 8/7", "13/10 7/6"),
    ("13x3 10 8x2 7 6x3 3x2 2x3", "1 19x14", (3, 1), "10/7 8/7", "13/10 7/6"),
    ("24x2 9 8 6x2 5 4x2 3x2 2x2 1x2", "bar 19x14", (2, 1), "9/6", "8/5"),
    ("24x2 13x2 8x5 6x6", "5 1 19x13", (5, 3), "13/10 6/1*", "13/8 8/5*"),
    ("24x2 13x5 8x3 6x5", "5 19x14", (5, 3), "13/8 13/10", "13/8 8/5*"),
    ("24x2 13x5 8x3 6x5", "4 2 12x5 17x3 19x5", (2, 1), "24/21", "6/4* 24/23"),
    ("24x2 13x5 8x3 6x5", "4 3x2 12x4 17x3 19x5", (2, 1), "24/21", "6/4* 24/23"),
    ("24x2 13x5 8x3 6x5", "20 9 1x2 19x11", (4, 1), "13/9* 24/23", "24/20* 24/23"),
    ("13x2 9x2 8x2 6x5 5x4", "3x2 19x13", (2, 1), "9/8 9/7", "6/5 6/4"),
    ("13x2 9x2 8x2 6x5 5x4", "3x2 19x13", (5, 1), "6/1 6/5", "13/8 6/5"),
    ("13x2 6x3 5x2 4x2 3x2 2x2 1x2", "7x2 19x13", (2, 1), "6/3", "13/10"),
    ("6x3 5x3 4x3 3x2 2x2 1x2", "bar 19x14", (6, 1), "6/off 5/4", "6/off 6/5"),
    ("8x3 6x4 5x4 4x4", "1x2 19x13", (2, 1), "6/3", "8/5"),
    ("24 22 13x5 8x3 6x5", "17x2 18x2 19x3 20x2 12x4 1x2", (2, 1), "13/10", "22/21 13/11"),
    ("24 13x6 8x3 6x5", "18x2 19x5 20x2 12x4 1x2", (2, 1), "13/10", "24/21"),
    ("24 13x6 8x3 6x5", "17x3 19x5 12x5 1x2", (2, 1), "13/10", "24/21"),
    ("13x5 8x3 6x7", "5 7 19x13", (3, 2), "13/8", "13/11 8/5*"),
    ("13x5 8x3 6x7", "5 19x14", (3, 1), "13/9", "8/5* 6/5"),
    ("13x5 8x3 6x7", "9 4 19x13", (4, 2), "13/9*/7", "13/9* 6/4*"),
    ("13x5 8x3 6x7", "bar 2 19x13", (4, 1), "13/8", "13/12 6/2*"),
    ("13x5 8x3 6x7", "bar 5 19x13", (3, 2), "13/8", "13/11 8/5*"),
    ("13x5 8x3 6x7", "5 4 2 12x4 17x3 19x5", (3, 1), "13/9", "8/5*/4*"),
    ("24x2 23 20 13x3 8x3 6x5", "12x5 17x5 19x5", (2, 1), "13/10", "23/20"),
    ("8x2 6x4 5x4 4x5", "1x2 19x13", (3, 2), "6/3 5/3", "8/5 8/6"),
    ("6x3 5x2 4x4 3x3 2x3", "1x2 19x13", (6, 1), "6/off 4/3", "6/off 6/5"),
    ("6x4 5x2 4x3 3x3 2x3", "1x2 19x13", (2, 1), "6/3", "6/4 6/5"),
    ("4x4 3x2 2x3 1x3", "bar 19x14", (4, 2), "4/off 2/off", "4/off 4/2"),
    ("11 10 9 6x6 5x6", "8 19x14", (2, 1), "6/3", "11/9 6/5"),
    ("13x5 8x3 6x7", "17x3 19x5 14 12x4 1x2", (2, 1), "13/10", "6/3"),
]
# The same, for sentences that the engine has no part in.
RARE_AND_PLAIN = [
    ("10x2 8x3 7x2 6x3 5x3 4x2", "3x2 19x13", (4, 1), "8/4 6/5", "10/9 8/4"),
    ("13x2 8x3 6x3 4x2 2 1x4", "7x2 19x13", (3, 2), "8/5 6/4", "8/5 4/2"),
    ("20x3 13 12 10x2 8 6x3 4x2 3x2", "1 23x2 24x5", (5, 2), "20/18 6/1*", "20/18 20/15"),
    ("18x3 8x2 5x4 4x2 3x2 1x2", "12x2 13x2 19x11", (1, 1), "8/6 5/3", "18/17(3) 8/7"),
    ("24x2 13x5 8x3 6x5", "1 2 12x4 17x4 19x5", (6, 3), "24/18 13/10", "24/15"),
    ("19 6x4 2x5 1x5", "12 20x3 21 22x5 23x2 24x2", (6, 3), "19/13 6/3", "19/10"),
    ("7x2 5x4 4x4 3 1x4", "2x2 8 19x11 20", (3, 1), "4/3 4/1", "7/3"),
]


def some_chances(rng):
    win = rng.uniform(0.475, 0.525)
    won, lost = rng.uniform(0.1, 0.2), rng.uniform(0.1, 0.2)
    return Chances(win, won, 0, lost, lost * rng.choice([0, 0, 0.5]))


def pairs_of_plays(rng):
    """Any pair must give true sentences, so they are chosen, with their figures, without the engine."""
    states = [moment.before for seed in range(4) for moment in sloppy_match(seed, 0).moments() if moment.before.dice]
    scattered = (board for _ in range(200) if not (board := scattered_position(rng)).is_finished)
    states += [to_play(board, (rng.randint(1, 6), rng.randint(1, 6))) for board in scattered]
    for number, state in enumerate(states):
        if len(plays := legal_plays(state.position, state.dice)) > 1:
            state = rng.choice([state, at_score(state, rng.randint(1, 4), rng.randint(1, 4))])
            worse, better = (RankedPlay(*play, 0, some_chances(rng), 2) for play in rng.sample(plays, 2))
            yield state, worse, better, number % 16 == 0
    for asks, cases in ((False, RARE + RARE_AND_PLAIN), (True, RARE)):
        for mine, theirs, dice, worse, better in cases:
            state = to_play(position(mine, theirs), dice)
            yield state, ranked(state, worse), ranked(state, better), asks


def outcomes(state, *plays):
    return [Outcome.of(state, play) for play in plays]


def test_every_sentence_that_could_be_said_of_a_play_is_true_and_favours_the_best():
    seen = set()
    for state, worse, better, asks_engine in pairs_of_plays(random.Random(3)):
        both = run(compared(engine(), state, worse, better)) if asks_engine else outcomes(state, worse, better)
        reasons, sides = candidates(*both), seen_plays(state, worse, better)
        said = [
            *sentences_for(*both, []),
            why_be_bold(*both),
            *(each for r in reasons for each in (r.sentence, r.detail)),
        ]
        for sentence in filter(None, said):
            assert PLAY_CLAIMS.holds(sentence, *sides), (sentence, state, worse, better)
            seen.add(sentence.key)
        assert not asks_engine or 1 <= len(explain_play(state, worse, better)) <= 3
    # Which purpose of a hit is given turns on slight differences, which other weights would see otherwise.
    state = to_play(position("13x5 6x6 5x2 4x2", "bar 2 19x13"), (4, 1))
    gammonish = Chances(0.5, 0.3, 0, 0.1, 0)
    both = outcomes(state, ranked(state, "13/8"), ranked(state, "13/12 6/2*", chances=gammonish))
    for sentence, _ in _purposes(*both, 2):
        assert PLAY_CLAIMS.holds(sentence, *seen_plays(state, both[0].play, both[1].play))
        seen.add(sentence.key)
    keys = keys_in("explain.py", "reasons/*.py") - keys_in("reasons/cube_*.py")
    assert not keys - seen, f"the positions should bring out every kind of sentence: {keys - seen}"
    assert {PLAY_CLAIMS.words_for(key) for key in keys} == set(PLAY_CLAIMS)


def test_no_sentence_leaves_out_words_that_a_translation_would_need():
    elliptical = re.compile(r"\byours\b|, (not|against|with|by) \{\w+\}\.|[;,] (and )?the best play,? \{|gain is")
    assert elliptical.search("The gain is in wins: {best} of games with the best play, against {played}.")
    assert not [key for key in keys_in("explain*.py", "reasons/*.py") if elliptical.search(key)]


def test_a_false_sentence_would_be_noticed():
    state = to_play(position("13 6x7 5x7", "1 20x14"), (4, 1))
    worse, better = ranked(state, "13/12 6/2"), ranked(state, "13/8")
    sentence = explain_play(state, worse, better)[0]
    assert sentence == "After your play, your opponent can hit with 13 of 36 rolls. The best play cuts that to 6."
    assert not PLAY_CLAIMS.holds(sentence.fill(count=7), *seen_plays(state, worse, better))
    assert not PLAY_CLAIMS.holds(sentence, *seen_plays(state, better, worse))


@pytest.mark.parametrize(
    ("xgid", "worse", "better", "point"),
    [
        (
            "baCBBdCB----AA---A-bbbb---:1:-1:1:32:2:0:0:5:6",
            "13/10 12/10",
            "6/1*",
            "stop your opponent making a second anchor",
        ),
        (
            "a-BB-bCAB-A-bC--b-bbb-bA--:0:0:1:13:2:0:0:5:6",
            "10/7 8/7",
            "13/10 7/6",
            "keeps the 8 point and makes the 10 point",
        ),
        (
            "----CCBdCB---A------bAadd-:1:1:1:65:0:0:0:3:10",
            "13/2",
            "9/3 8/3",
            "3 point, for a stronger home board: 4 points",
        ),
    ],
)
def test_the_point_of_a_play_is_given_with_and_without_the_engine(xgid, worse, better, point):
    state = parse_id(xgid)
    plain = " ".join(explained(state, worse, better))
    assert point in plain.partition(".")[0]
    assert not any(word in plain + grounded(state, worse, better) for word in ("attack", "entering"))
    # A trial cannot bring it under the bar. Whether another true reason outweighs it depends on the engine's weights.
    both = run(compared(engine(), state, ranked(state, worse), ranked(state, better)))
    assert any(
        point in each.sentence and each.weight > 1.5 for each in run(reweighted(engine(), *both, candidates(*both)))
    )


@pytest.mark.parametrize(
    ("xgid", "worse", "better", "said", "unsaid"),
    [
        ("-EE---D-----a------Acaebb-:1:1:1:63:0:10:1:0:10", "19/13 6/3", "19/10", "leaves no shot", "You lead"),
        (
            "-aa---E-C---dE---d-e----B-:0:0:1:63:0:0:0:0:10",
            "24/18 13/10",
            "24/15",
            "only 13 of 36",
            "point, which can be hit",
        ),
        ("-B-BBD--B--abb----Cbbcc---:1:1:1:11:0:6:1:0:10", "8/6 5/3", "18/17(3) 8/7", "sixes are blocked", "runs a"),
        (
            "---bBCCBC-B------bc-abaca-:0:0:1:41:27:10:1:0:10",
            "8/4 6/5",
            "10/9 8/4",
            "6 points in a row",
            "takes the risk",
        ),
        ("-a-BB-C-A-B-AA------C-abe-:0:0:1:52:14:29:1:0:10", "20/18 6/1*", "20/18 20/15", "contain", "runs a"),
    ],
)
def test_a_fact_that_would_mislead_gives_way_to_the_real_one(xgid, worse, better, said, unsaid):
    state, behind = parse_id(xgid), Chances(0.25, 0, 0, 0, 0)
    both = outcomes(state, ranked(state, worse, chances=behind), ranked(state, better, chances=behind))
    sayable = " ".join(reason.sentence for reason in candidates(*both))
    assert said in sayable and unsaid not in sayable


def test_beside_a_weighty_reason_a_slight_one_is_said_only_if_it_is_the_home_point_behind_the_replies():
    replies, shots = Reason(9, Topic.THREAT, ""), Reason(9, Topic.SAFETY, "")
    home, outside = (Reason(2, Topic.POINTS, "", helped_points=[point]) for point in (3, 9))
    assert _strongest([home, replies]) == [replies, home]
    assert (_strongest([outside, replies]), _strongest([home, shots])) == ([replies], [shots])


def test_a_missed_hit_comes_first():
    state = to_play(position("24x2 13x5 8x3 6x5", "1 18 12x5 17x3 19x5"), (6, 1))
    assert explained(state, "13/7 8/7", "24/18* 24/23")[0].startswith("The best play hits on the 18 point")


def test_the_engine_tells_a_shot_that_matters_from_one_that_does_not():
    # Split back checkers can be reached by far more rolls than the slot, but few rolls want to hit them.
    assert grounded(to_play(START, (2, 1)), "13/11 6/5", "24/23 24/22").startswith(
        "Your play leaves a blot on the 5 point"
    )


def test_reweighting_backs_a_fact_that_the_engine_values_and_not_one_that_it_does_not():
    state = to_play(START, (3, 1))
    both = outcomes(state, ranked(state, "24/23 13/10"), ranked(state, "8/5 6/5"))
    guesses = [
        Reason(8, Topic.POINTS, "", helped_points=[5]),
        Reason(8, Topic.KEPT, "", harmed_points=[13]),
        Reason(8, Topic.OFF, ""),
    ]
    point, midpoint, untried = (reason.weight for reason in run(reweighted(engine(), *both, guesses)))
    assert point > untried == 8 > midpoint


def test_the_gain_is_put_down_to_wins_or_gammons_by_the_score():
    def payoff(state):
        return explained(state, "13/10", "13/11 6/5", Chances(0.47, 0.1, 0, 0.3, 0))[-1]

    money = to_play(START, (2, 1))
    assert payoff(money) == "With the best play, you lose a gammon in 10% of games instead of 30%."
    assert payoff(at_score(money, 1, 2, crawford=True)).startswith("A gammon costs you extra")
    assert payoff(at_score(money, 1, 1)) == "With the best play, you win 50% of games instead of 47%."


def test_where_no_fact_explains_it_only_the_numbers_are_given():
    state = to_play(position("12x2 11x2 6x11", "19x15"), (2, 1))
    assert explained(state, "12/9", "11/8") == (
        "Your equity is +0.100 after the best play and +0.000 after your play.",
    )


def test_the_best_play_needs_no_explanation():
    assert explained(to_play(START, (3, 1)), "8/5 6/5", "6/5 8/5") == ()
    assert grounded(to_play(START, (3, 1)), "8/5 6/5", "6/5 8/5") == ""


def test_a_slot_is_not_called_safe_when_the_same_play_leaves_another_blot_in_range():
    state = to_play(position("24x2 13x3 10x3 8x3 6x4", "4x2 17x4 18x4 19x5"), (5, 3))
    assert "cannot be hit" not in " ".join(explained(state, "10/5 8/5", "10/5 6/3"))
    assert "cannot be hit" in " ".join(explained(state, "10/5 8/5", "13/8 6/3"))
