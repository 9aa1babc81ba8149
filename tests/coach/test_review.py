import asyncio
import json
import statistics
from dataclasses import replace
from pathlib import Path

import pytest

from barpoint.cli.review import _luck_and_skill
from barpoint.coach import Rating, Review, review_match
from barpoint.coach.decisions import cube_decision, judge, offers_a_choice
from barpoint.coach.findings import examine
from barpoint.coach.summary import figures
from barpoint.coach.terms import Stage, grade
from barpoint.engine import Chances, CubeVerdict
from barpoint.errors import BarpointError
from barpoint.formats import parse_link, parse_play
from barpoint.formats.match_file import read_all
from barpoint.rules import ROLLS, START, Beaver, Double, Drop, Match, Play, Roll, Rules, Settings, SetUp, State, Take
from barpoint.rules.match import Moment
from tests.coach.helpers import engine, reviewed, sloppy_match
from tests.engine.helpers import run
from tests.rules.helpers import match_from, random_match

FROZEN = Path(__file__).parents[1] / "frozen" / "coach-v1.json"
GOOD, BAD = (Play(parse_play(START, (3, 1), text)) for text in ("8/5 6/5", "6/2"))
OPENING = Match.new(Settings(0), [Roll(1, (3, 1))])
AT_START = Match.new(Settings(0), [SetUp(START, 1)])


def test_doubling_from_the_starting_position_is_marked_wrong():
    [decision] = run(review_match(engine(), AT_START.after(Double(), Take()))).mistakes().values()
    assert (decision.player, decision.grade, decision.name_of(decision.best)) == (1, "blunder", "No double")
    assert decision.explain()[-1].startswith("Do not double")


def test_a_pass_at_the_start_is_the_takers_blunder():
    review = reviewed(AT_START.after(Double(), Drop()))
    assert review.cube_rating(0).decisions == 1 and review.cube_rating(0).equity_lost > 0.8
    assert review.winning_chances[2] == 0


def test_a_beaver_is_right_against_a_double_from_behind():
    match = match_from("6x15", "24x2 23x2", Settings(0, beavers=True)).after(Double())
    assert reviewed(match.after(Beaver(), Take())).rating(0) == Rating(1, 0)
    assert reviewed(match.after(Take())).rating(0).equity_lost > 1


def test_a_rating_comes_with_its_count_so_an_abandoned_match_is_not_called_terrible():
    rows = {label: texts for label, *texts in figures(reviewed(OPENING.after(BAD)))}
    assert rows["PR"][0] == "no decisions"
    assert rows["PR"][1].endswith("(1 decision)")
    assert rows["Level"] == ["too few decisions"] * 2


def test_ratings_are_500_times_the_loss_per_decision_and_pool_by_decisions():
    assert (Rating(10, 0.2) + Rating(90, 0.2)).pr == pytest.approx(2)
    assert [Rating(100, pr / 5).band for pr in (2.4, 2.5, 29.9, 31)] == [
        *("Grandmaster", "World class", "Beginner", "Starting out")
    ]
    assert [grade(loss) for loss in (0.019, 0.02, 0.079, 0.08)] == ["", "error", "error", "blunder"]


@pytest.mark.parametrize(
    ("mover", "opponent", "dice", "play", "decisions"),
    [
        ("24 1x14", "13x2 22x13", (6, 5), "24/18", 0),  # Forced.
        ("6x2 5x2", "24", (2, 1), "6/3", 0),  # Lost whatever is played.
        ("6 5 2 1", "19x2 20x2", (2, 1), "6/3", 1),
    ],
)
def test_only_a_real_choice_is_a_decision(mover, opponent, dice, play, decisions):
    match = match_from(mover, opponent, Settings(1)).after(Roll(1, dice))
    match = match.after(Play(parse_play(match.state.position, dice, play)))
    assert reviewed(match).rating(1).decisions == decisions


@pytest.mark.parametrize(
    ("no_double", "double_take", "action", "counts"),
    [
        (0.5, 0.31, None, True),
        (0.5, 0.29, None, False),
        (1.25, 2.0, None, False),
        (-0.95, -1.0, None, False),
        (-0.99, -0.95, None, True),
        (0.0, -0.4, Double(), True),
        (0.9, 1.8, Double(), True),
    ],
)
def test_which_cube_actions_count(no_double, double_take, action, counts):
    verdict = CubeVerdict(no_double, double_take, 1.0, Chances(0.5, 0, 0, 0, 0))
    assert cube_decision(AT_START.state, action, verdict).is_rated == counts


def test_a_hinted_play_is_not_counted_but_what_it_lost_is():
    assert reviewed(OPENING.after(GOOD)).rating(1) == Rating(1, 0)
    assert reviewed(OPENING.after(GOOD), hinted=[1]).rating(1) == Rating(0, 0)
    assert reviewed(OPENING.after(BAD), hinted=[1]).rating(1).equity_lost > 0.2


def test_a_retaken_action_is_rated_by_the_first_try():
    blunder = reviewed(OPENING.after(BAD)).rating(1)
    assert reviewed(OPENING.after(GOOD), first_tries=[(1, BAD), (1, GOOD)], hinted=[1]).rating(1) == blunder
    assert reviewed(AT_START.after(Roll(1, (3, 1))), first_tries=[(1, Double())]).cube_rating(1).equity_lost > 0.1
    assert reviewed(AT_START.after(Double(), Take()), first_tries=[(2, Drop())]).cube_rating(0).equity_lost > 0.8
    last_roll = match_from("4 1", "24").after(Double())
    assert reviewed(last_roll).rating(1) == Rating(1, 0)
    assert reviewed(last_roll, first_tries=[(2, None)]).rating(1).equity_lost > 0.3


def test_after_a_retake_the_move_that_stands_has_its_own_grade():
    review = reviewed(OPENING.after(GOOD), first_tries=[(1, BAD)])
    assert (review.decisions[1].chosen.action, review.decisions[1].grade) == (BAD, "blunder")
    assert (review.retakes[1].loss, review.grades()) == (0, {})
    assert review.winning_chances == reviewed(OPENING.after(GOOD)).winning_chances
    stood = reviewed(OPENING.after(BAD), first_tries=[(1, BAD)])
    assert (stood.retakes, stood.grades()) == ({}, {1: "blunder"})
    rolled = reviewed(AT_START.after(Roll(1, (3, 1))), first_tries=[(1, Double())])
    assert (rolled.retakes[1].chosen.action, list(rolled.mistakes()), rolled.grades()) == (None, [1], {})


def test_luck_averages_to_nothing_over_all_rolls():
    start = match_from("6 2", "24")
    lucks = {dice: reviewed(start.after(Roll(1, dice))).luck(1) for dice, _ in ROLLS}
    assert sum(lucks[dice] * ways for dice, ways in ROLLS) == pytest.approx(0, abs=1e-4)
    assert lucks[6, 6] > 0.3 and lucks[2, 1] < -0.3
    assert reviewed(OPENING).luck(1) > 0.1  # Winning the opening roll with 3-1.


@pytest.mark.parametrize(("rules", "starter"), [(Rules.TAVLA, None), (Rules.PORTES, 0), (Rules.NACKGAMMON, None)])
def test_the_luck_of_a_first_roll_averages_to_nothing_under_any_rules(rules, starter):
    state = State(Settings.of(rules, 5), scores=(1, 0), starter=starter)
    rolls = [(dice, ways) for dice, ways in ROLLS if ways == 2 or rules.rolls_afresh]
    total = 0.0
    for player in (0, 1) if starter is None else (starter,):
        for dice, ways in rolls:
            moment = Moment(0, state, Roll(player, dice), state)
            total += ways * (1 - 2 * player) * run(examine(engine(), moment, None, 0)).luck
    assert total == pytest.approx(0, abs=1e-3)


@pytest.mark.parametrize(("name", "counts"), [("xg-06.xg", [156, 161]), ("xg-14.xg", [28, 41])])
def test_on_extreme_gammons_own_equities_our_rule_gives_its_counts(shared, name, counts):
    [found], counted = read_all(name, (shared / "xg" / name).read_bytes()), [0, 0]
    for index, before, event, _ in found.match.moments():
        if isinstance(event, Play):
            counted[before.actor] += offers_a_choice(found.annotations.candidates(index))
        elif cube := found.annotations.cube(index - isinstance(event, Take | Drop)):
            verdict = CubeVerdict(*cube[:3], Chances(*cube.chances))
            counted[before.actor] += cube_decision(before, None if isinstance(event, Roll) else event, verdict).is_rated
    assert counted == counts


def test_our_count_differs_from_extreme_gammons_only_at_the_edge_of_the_rule(shared):
    [found] = read_all("xg-15.xg", (shared / "xg/xg-15.xg").read_bytes())
    review = run(review_match(engine(), found.match))
    for index, before, event, _ in found.match.moments():
        is_counted = index in review.decisions and review.decisions[index].is_rated
        if isinstance(event, Play):
            equities = [each.equity for each in found.annotations.candidates(index)] or [0]
            spread = max(equities) - min(equities)
            assert is_counted == (spread > 0) or spread < 0.0003, index
        elif isinstance(event, Roll) and (cube := found.annotations.cube(index)):
            verdict = CubeVerdict(*cube[:3], Chances(*cube.chances))
            is_at_the_edge = verdict.no_double - verdict.doubled == pytest.approx(0.2, abs=0.03)
            assert is_counted == cube_decision(before, None, verdict).is_rated or is_at_the_edge, index
    assert sum(review.rating(player).decisions for player in (0, 1)) == pytest.approx(119 + 131, rel=0.025)


def test_luck_and_skill_account_for_the_result():
    unexplained = []
    for seed in range(10):
        review = reviewed(match := sloppy_match(seed, length=1))
        result = 0.5 if match.state.match_winner == 1 else -0.5
        unexplained.append(sum(review.edges(1)) - result)
        assert review.winning_chances[len(match.events) - 1] == 0.5 - result
    # The net's own small errors add up over a game, so one game proves little. Luck alone would leave about 0.7.
    assert statistics.fmean(gap**2 for gap in unexplained) ** 0.5 < 0.2
    favoured = int(review.edges(1)[0] > 0)
    assert _luck_and_skill(review, match.players).startswith(f"The dice favoured {match.players[favoured]} by ")


def test_every_stage_of_a_game_is_distinct_percentages():
    reviews = [reviewed(sloppy_match(seed, 0)) for seed in range(3)]
    assert {stage for review in reviews for stage, rating in review.by_stage(0).items() if rating.decisions} == {*Stage}
    assert 6 <= reviews[0].by_stage(0)[Stage.OPENING].decisions <= 10


@pytest.mark.parametrize("settings", [Settings(5), Settings(0, jacoby=True, beavers=True), Settings(1)])
def test_a_review_that_is_stored_and_resumed_ends_as_one_that_ran_through(settings):
    match = random_match(7, settings, money_games=2)
    whole, part = reviewed(match), Review(match)
    for _ in range(len(match.events) // 2):
        run(part.advance(engine(), 0))
    resumed = Review(match)
    assert len(list(resumed.restore(part.dump(5)))) == resumed.done == part.done
    while not resumed.is_complete:
        run(resumed.advance(engine(), 0))
    assert resumed.dump(9) == whole.dump(9) and resumed.decisions.keys() == whole.decisions.keys()
    for player in (0, 1):
        assert resumed.rating(player).equity_lost == pytest.approx(whole.rating(player).equity_lost, abs=1e-3)


def test_a_cancelled_step_leaves_the_review_as_it_was():
    class Cancelled:
        async def roll_equities(self, state):
            raise asyncio.CancelledError

    review = Review(OPENING)
    with pytest.raises(asyncio.CancelledError):
        run(review.advance(Cancelled()))
    assert review.done == 0
    run(review.advance(engine()))
    assert review.is_complete


def test_a_stored_review_serves_a_match_that_went_on_but_not_another():
    text = reviewed(OPENING.after(BAD)).dump(0)
    longer, other = Review(OPENING.after(BAD, Roll(0, (6, 6)))), Review(OPENING.after(GOOD))
    assert (len(list(longer.restore(text))), len(list(other.restore(text)))) == (2, 0)


@pytest.mark.parametrize(
    "damage",
    [{"luck": "much"}, {"luck": float("nan")}, {"cube": [1]}, {"plays": {"Pa1": [0] * 7}}, {"plays": []}, {"by": 5}],
)
def test_a_damaged_review_is_refused(damage):
    match = OPENING.after(BAD)
    data = json.loads(reviewed(match).dump(0))
    data["findings"][1] |= damage
    with pytest.raises(BarpointError):
        list(Review(match).restore(json.dumps(data)))


def test_a_review_stored_by_the_first_release_still_opens():
    frozen = json.loads(FROZEN.read_text())
    review = Review(parse_link(frozen["match"]))
    list(review.restore(json.dumps(frozen["review"])))
    assert review.is_complete and list(figures(review)[0][1:]) == frozen["figures"][0][1:]


def test_an_action_is_judged_before_it_stands():
    blunder = run(judge(engine(), OPENING.state, BAD))
    assert blunder.grade == "blunder" and blunder.name_of(blunder.best) == "8/5 6/5"
    assert "5 point" in " ".join(run(blunder.explain_with(engine())))
    assert not run(judge(engine(), OPENING.state, GOOD)).loss and not run(judge(engine(), AT_START.state, None)).loss
    assert run(judge(engine(), AT_START.state, Double())).best.action is None
    assert run(judge(engine(), AT_START.after(Double()).state, Drop())).best.action == Take()
    assert run(judge(engine(), match_from("4 1", "24").state, None)).best.action == Double()


def test_there_is_no_cube_decision_without_the_cube():
    crawford = replace(match_from("4 1", "24", Settings(5), scores=(4, 0)).state, crawford=True)
    assert run(judge(engine(), crawford, None)) is None
