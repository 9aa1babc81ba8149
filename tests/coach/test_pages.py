import re
from dataclasses import replace
from functools import cache

import pytest

from barpoint.coach import review_match
from barpoint.features.replay.model import stops_of
from barpoint.features.review import analysis_view as analysing
from barpoint.features.review import view as review_page
from barpoint.features.review.model import Sieve, review_stops
from barpoint.rules import Match, Roll, Settings
from barpoint.ui import verdict
from barpoint.ui.markup import join
from barpoint.ui.seating import Seating
from tests.coach.helpers import engine, sloppy_match
from tests.engine.helpers import run
from tests.rules.helpers import match_from, random_match

HOSTILE = ("<script>x</script>", '"><img src=x>')


@cache
def reviewed(match):
    return run(review_match(engine(), match, 0))


def test_the_board_is_numbered_for_the_player_whose_move_is_shown():
    decisions = reviewed(random_match(3, Settings(7))).decisions.values()
    assert any(decision.state.offers for decision in decisions)
    for decision in decisions:
        for bottom in (0, 1):
            scene = verdict.verdict_scene(decision, bottom)
            assert scene.near_on_turn == (decision.player == bottom)
            assert scene.position == decision.state.seen_by(bottom)


def test_a_mistake_shows_the_played_and_the_best_move_and_any_alternative_on_request():
    decision = next(each for each in reviewed(sloppy_match(1)).mistakes().values() if each.chosen in each.options[2:])
    played = (decision.chosen.action.steps, "played")
    for shown in (0, 1):
        assert verdict.verdict_scene(decision, 1, shown).arrows == (
            played,
            (decision.options[shown].action.steps, "best"),
        )


def test_a_missed_double_has_a_stop_and_a_line_in_the_move_list():
    match = match_from("4 1", "24").after(Roll(1, (2, 1)))
    review = reviewed(match)
    assert review_stops(stops_of(match), review)[-1].state.can_double
    assert [entry.text for entry in analysing.with_no_doubles([], review, review.mistakes())] == ["No double"]


def test_a_no_double_that_was_right_has_a_stop_only_when_it_is_asked_for():
    review = reviewed(sloppy_match(1))
    place = next(place for place, each in review.decisions.items() if each.verdict and not each.grade)
    for asked_for in ([], [place]):
        stops = review_stops(stops_of(review.match), review, asked_for)
        assert [stop.number for stop in stops if stop.number == place] == asked_for


@pytest.mark.parametrize("settings", [Settings(1), Settings(2), Settings(0, jacoby=True, beavers=True)])
def test_every_page_can_be_drawn_for_any_match_and_names_stay_text(settings):
    for match in (Match.new(settings), random_match(5, settings, money_games=1)):
        review, seating = reviewed(replace(match, players=HOSTILE)), Seating(HOSTILE)
        pages = [
            review_page.overview(review, seating, "id", Sieve(), review_page.claim_question(seating)),
            *(
                sentence
                for place in review.decisions
                for sentence in map(join, analysing.asides(review, place, seating))
            ),
        ]
        assert not any(text in page for page in pages for text in ("<script", "<img", "nan"))
        assert "&lt;script&gt;" in pages[0]


def test_mistakes_are_sorted_by_size_and_cut_to_blunders():
    review = reviewed(sloppy_match(1))

    def listed(**choices):
        page = review_page.overview(review, Seating(("a", "b")), "id", Sieve(0, **choices))
        return [review.decisions[int(place)] for place in re.findall(r'<li><a href="#analysis=id&amp;at=(\d+)', page)]

    own = list(review.mistakes(0).values())
    assert listed() == own != listed(by_size=True) == sorted(own, key=lambda each: -each.loss)
    assert own != listed(only_blunders=True) == [each for each in own if each.grade == "blunder"]
