import random
import re
from dataclasses import replace

from barpoint.coach import explain_cube, explain_play
from barpoint.coach.facts import Facts
from barpoint.coach.reasons import board_reasons
from barpoint.engine import Chances, CubeVerdict, RankedPlay, match_winning_chance
from barpoint.formats import parse_id, parse_play
from barpoint.rules import START, Double, Phase, Settings, State, apply, pips
from barpoint.rules.plays import played
from tests.coach.claims import CLAIMS, about, check_sentence, value_of
from tests.coach.helpers import engine, scattered_position, sloppy_match
from tests.engine.helpers import run
from tests.rules.helpers import match_from, position

EVEN = Chances(0.5, 0.1, 0, 0.1, 0)


def explained(state, worse, better, worse_chances=EVEN):
    def ranked(text, equity, chances):
        steps = parse_play(state.position, state.dice, text)
        return RankedPlay(steps, played(state.position, state.dice, steps), equity, chances, 2)

    return explain_play(state, ranked(worse, 0.0, worse_chances), ranked(better, 0.1, EVEN))


def to_play(board, dice, length=0):
    return State(Settings(length), board, phase=Phase.PLAY, dice=dice)


def states_to_play():
    rng = random.Random(2)
    for seed in range(5):
        yield from (moment.before for moment in sloppy_match(seed, 0).moments() if moment.before.dice)
    behind_a_prime = position("24x2 6x13", "17x2 18x2 19x2 20x2 21x2 12x5")
    waiting_for_a_shot = position("20 13x2 2x12", "12x2 17x4 18x4 19x5")
    yield from [to_play(behind_a_prime, (2, 1)), to_play(waiting_for_a_shot, (6, 5))] * 15
    for _ in range(300):
        if not (board := scattered_position(rng)).is_finished:
            yield to_play(board, (rng.randint(1, 6), rng.randint(1, 6)))


def test_every_fact_that_an_explanation_states_is_true_and_favours_the_best_play():
    rng, seen = random.Random(3), set()
    for state in states_to_play():
        plays = run(engine().rank_plays(state, 0))
        if len(plays) > 1:
            # Any pair must give true sentences, whichever the engine prefers. Sorting frees the pair from the net.
            any_pair = rng.sample(sorted(plays, key=lambda play: repr(play.position)), 2)
            for worse, better in ((rng.choice(plays[1:6]), plays[0]), any_pair):
                sentences = explain_play(state, worse, better)
                assert 1 <= len(sentences) <= 3
                unsaid = board_reasons(*(Facts(state.position, play.position) for play in (worse, better)))
                for sentence in {*sentences, *(reason.sentence for reason in unsaid)}:
                    seen.add(check_sentence(sentence, state, worse, better))
    assert seen == set(CLAIMS), "the positions should bring out every kind of sentence"


def test_a_missed_point_is_named():
    assert (
        explained(to_play(START, (3, 1)), "24/20", "8/5 6/5")[0] == "The best play makes the 5 point; yours does not."
    )


def test_a_missed_hit_comes_first():
    state = to_play(position("24x2 13x5 8x3 6x5", "1 18 12x5 17x3 19x5"), (6, 1))
    assert explained(state, "13/7 8/7", "24/18* 24/23")[0].startswith("The best play hits on the 18 point")


def test_shots_are_counted_for_both_plays():
    state = to_play(position("13 6x7 5x7", "1 20x14"), (4, 1))
    assert explained(state, "13/12 6/2", "13/8")[0] == "After the best play, 6 of 36 rolls hit you, not 13."


def test_gammon_risk_is_no_reason_where_gammons_do_not_count():
    risky = Chances(0.45, 0.1, 0, 0.3, 0)
    assert "gammon 30%" in " ".join(explained(to_play(START, (2, 1)), "13/10", "13/11 6/5", risky))
    assert "gammon" not in " ".join(explained(to_play(START, (2, 1), length=1), "13/10", "13/11 6/5", risky))


def test_where_no_fact_explains_it_only_the_numbers_are_given():
    state = to_play(position("12x2 11x2 6x11", "19x15"), (2, 1))
    assert explained(state, "12/9", "11/8") == ("The best play has an equity of +0.100, and yours +0.000.",)


def test_the_best_play_needs_no_explanation():
    assert explained(to_play(START, (3, 1)), "8/5 6/5", "6/5 8/5") == ()


def test_a_cube_explanation_gives_the_take_point_at_this_score():
    verdict = CubeVerdict(0.7, 1.2, 1.0, Chances(0.72, 0, 0, 0, 0))
    two_away_each = match_from("13x15", "12x15", Settings(5), scores=(3, 3)).after(Double()).state
    assert explain_cube(two_away_each, verdict)[0].startswith(
        "You win 28% of games from here; at this score a take needs 32%"
    )
    assert "a take needs 25%" in explain_cube(match_from("13x15", "12x15").after(Double()).state, verdict)[0]


def test_a_pass_above_the_take_point_is_put_down_to_gammons():
    verdict = CubeVerdict(0.8, 1.2, 1.0, Chances(0.7, 0.4, 0, 0.05, 0))
    sentences = explain_cube(parse_id("XGID=-b----E-C---eE---c-e----B-:0:0:1:D:0:0:0:0:10"), verdict)
    assert sentences[1] == "But you lose a gammon 40% of the time." and sentences[2].startswith("Pass")


def needed_to_take(state):
    length, cube = state.settings.length, state.cube.value
    away, other = (length - state.scores[player] for player in (1 - state.turn, state.turn))
    passing, winning, losing = (
        match_winning_chance(away - won, other - lost) for won, lost in ((0, cube), (2 * cube, 0), (0, 2 * cube))
    )
    return (passing - losing) / (winning - losing) if length else 0.25


def test_every_figure_and_verdict_in_a_cube_explanation_is_true():
    rng, conclusions = random.Random(4), set()
    moments = [moment for seed in range(5) for moment in sloppy_match(seed, 0).moments()]
    for before in (moment.before for moment in moments if moment.before.can_double):
        rolling = replace(before, settings=Settings(rng.choice([0, 7])), scores=(rng.randrange(6), rng.randrange(6)))
        verdict = run(engine().judge_cube(rolling, 0))
        for state, chances in ((rolling, verdict.chances), (apply(rolling, Double()), verdict.chances.turned())):
            sentences = explain_cube(state, verdict)
            text, board = " ".join(sentences), state.seen_by(state.actor)
            figures = {
                "[Yy]ou win": chances.win,
                "your opponent": chances.lose,
                "a take needs": needed_to_take(state),
                "win a gammon": chances.win_gammon,
                "lose a gammon": chances.lose_gammon,
            }
            for words, chance in figures.items():
                for shown in re.findall(rf"{words} (\d+|under 1|over 99)%", text):
                    assert about(chance, value_of(shown)), sentences
                text = re.sub(rf"{words} (\d+|under 1|over 99)%", "", text)
            text = text.replace(f"have {pips(board.mover)} pips to go, against {pips(board.opponent)}.", "")
            assert not re.search(r"\d", text) and len(sentences) <= 3, sentences
            conclusion = sentences[-1]
            conclusions.add(conclusion)
            if state.offers:
                assert conclusion.startswith("Take" if verdict.double_take < 1 else "Pass")
            elif "worth the same" in conclusion:
                assert abs(min(verdict.double_take, 1) - verdict.no_double) < 0.001
            else:
                assert conclusion.startswith("Double") == (min(verdict.double_take, 1) > verdict.no_double)
                assert not re.search("(sh|w)ould " + ("pass" if verdict.double_take < 1 else "take"), conclusion)
    assert len(conclusions) >= 6
