import re

import pytest

from barpoint.coach.drills import Card, make_drill_link
from barpoint.coach.starter import STARTER
from barpoint.coach.take_points import take_points
from barpoint.components.deck import next_round
from barpoint.errors import BarpointError
from barpoint.rules import pips
from barpoint.screens.train.take_points import QUESTIONS
from barpoint.storage.drills import read_deck, save_card
from barpoint.text.figures import DAY
from tests.screens.fakes import START_MS
from tests.screens.monkey import run_monkey
from tests.screens.training import OPENING, answer, with_library
from tests.screens.window import Window

OWN = "-b----E-C---eE---c-e----B-:0:0:1:53:0:0:0:0:10"


def deck(window):
    return {card.xgid: card for card in with_library(window, lambda library: read_deck(library, ()))}


def test_a_round_ends_with_its_misses_and_their_retry_moves_no_schedule():
    window = Window("drills")
    assert window.route == "train" and window.app._surroundings.is_front_page
    assert "Beginner puzzles: 0/40" in window.text
    window.click("Start a round")
    for number in range(10):
        answer(window, right=number not in (1, 4))
        window.click("Finish" if number == 9 else "Next drill")
    assert "8 of 10 right" in window.text and window.text.count("You chose") == 2
    before = deck(window)
    window.click("Retry the 2 misses")
    assert window.view.title == "Drill 1 of 2" and Card.of(window.view.state).xgid == STARTER[1]
    for right, onward in ((True, "Next drill"), (False, "Finish")):
        answer(window, right)
        window.click(onward)
    assert "1 of 2 right" in window.text and "Retry the miss" in window.labels and deck(window) == before
    window.wait(601)
    window.click("Done")
    assert "2 drills due" in window.text and "10/40" in window.text


def test_only_the_first_try_counts_and_a_removal_can_be_undone():
    window = Window(f"drill={make_drill_link(Card(OWN))}")
    answer(window, right=False)
    window.click("Try again")
    answer(window, right=True)
    assert "comes back in 10 minutes" in window.text and deck(window)[OWN].answers == ((START_MS, False),)
    window.click("Remove this drill")
    assert window.route == "train" and not deck(window)
    window.click("Undo")
    assert deck(window)[OWN].tries == 1


@pytest.mark.parametrize("right", [True, False])
def test_a_removed_drill_comes_back_only_if_it_is_missed_again(right):
    window = Window(route := f"drill={make_drill_link(Card(OWN))}")
    answer(window, right=False)
    window.click("Remove this drill")
    window.wait(1)
    window.go(route)
    answer(window, right)
    assert (OWN in deck(window), "comes back" in window.text) == (not right, not right)


def test_a_shared_drill_opens_the_same_question():
    window = Window("practice")
    window.click("Share this drill")
    assert Window(window.device.clipboard.partition("#")[2]).view.state == window.view.state


def test_a_round_takes_repeats_then_the_costliest_mistakes_and_only_with_none_due_beginner_puzzles():
    repeat, damaged = Card(OPENING).answered(False, 0), Card("junk").answered(False, 0)
    cards = next_round([Card(OWN, 0.3), damaged, repeat, Card(STARTER[0]).answered(True, DAY)], DAY)
    assert [card.xgid for card in cards] == [OPENING, OWN]
    assert [card.xgid for card in next_round([Card(STARTER[0]).answered(True, DAY)], DAY)] == list(STARTER[1:11])
    resting = [Card(xgid).answered(True, DAY - at) for at, xgid in enumerate(STARTER)]
    assert next_round(resting, DAY)[0] == resting[-1]


@pytest.mark.parametrize(("route", "words"), [("openings=replies", "Your opponent opened with"), ("cubes", "?")])
def test_a_trainers_position_joins_the_drills_only_if_it_is_missed(route, words):
    window = Window(route)
    assert words in window.text
    answer(window, right=True)
    window.click("Next drill")
    assert window.view.title == "Drill 2 of 10" and not deck(window)
    answer(window, right=False)
    assert list(deck(window)) == [Card.of(window.view.state).xgid]


def test_the_cube_trainer_begins_with_what_is_due():
    window, card = Window("train"), next(Card(xgid) for xgid in STARTER if Card(xgid).is_cube)
    with_library(window, lambda library: save_card(library, card.answered(False, 0)))
    window.click("Cube actions")
    assert window.view.state == card.state


def test_drills_go_on_where_nothing_can_be_stored():
    window = Window("train")

    async def refuse():
        raise BarpointError("Storage is switched off.")

    window.app.store.library = refuse
    window.go("train")
    window.click("Start a round")
    answer(window, right=True)
    assert "Right!" in window.text and "switched off" in window.toast


def test_pips_are_marked_in_any_digits():
    window = Window("pips")
    near, far = pips(window.view.scene.position.mover), pips(window.view.scene.position.opponent)
    window.fill("near", "many")
    window.fill("far", str(far))
    window.submit()
    assert "whole number" in window.toast
    window.fill("near", str(near).translate(str.maketrans("0123456789", "۰۱۲۳۴۵۶۷۸۹")))
    window.wait(12)
    window.submit()
    assert "Right! · 12 seconds" in window.text
    window.click("Next")
    window.fill("near", "0")
    window.submit()
    assert "You said 0." in window.text and "1 of 2 right" in window.text


def test_each_take_point_is_marked_and_its_working_ends_in_the_answer():
    window = Window("takepoints")
    for number in range(len(QUESTIONS)):
        expected = round(100 * take_points(window.model.state).real)
        window.fill("guess", str(expected + (2, -3)[number % 2]))
        assert '"true">?<' in window.view.body
        window.click("Check")
        assert ("Right!", "Not quite")[number % 2] in window.text
        assert re.findall(r"(?:must win|lowers that to) (\d+)%", window.text)[-1] == str(expected)
        window.click("Next")


def test_the_take_point_at_two_away_two_away_is_the_published_one():
    (state,) = [each for each in QUESTIONS if each.scores == (5, 5)]
    assert round(100 * take_points(state).real) == 32


@pytest.mark.parametrize("route", ["train", "practice", "openings", "pips", "takepoints"])
def test_monkey(route):
    run_monkey(Window(route), seed=3, steps=30, stays_on=route)
