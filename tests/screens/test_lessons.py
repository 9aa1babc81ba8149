from itertools import chain

import pytest

from barpoint.coach.lessons import LESSONS as PLANS
from barpoint.formats import parse_play
from barpoint.rules import OFF, ROLLS, Double, Drop, Play, Take, legal_plays
from barpoint.screens.learn.lessons.basics import BASICS, LEARNER, along_arrows, steps_left
from barpoint.screens.learn.lessons.positions import POSITIONS
from barpoint.session.pending_play import Tap, pending_play_for
from barpoint.text import t
from barpoint.ui.glossary import terms_in
from tests.screens.monkey import run_monkey
from tests.screens.window import Window

LESSONS = list(BASICS.values())
CUBE_ANSWERS = {"double": (Double(), None), "take": (Take(), Drop())}


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.key)
def test_a_lesson_is_passed_by_its_answer_and_not_by_everything(lesson):
    state = lesson.state
    assert state.actor == LEARNER
    if state.dice:
        right = Play(parse_play(state.position, state.dice, lesson.answer))
        others = [Play(play.steps) for play in legal_plays(state.position, state.dice)]
    else:
        right, *others = CUBE_ANSWERS[lesson.answer]
    assert lesson.is_passed_by(right)
    assert lesson.key == "enter" or not all(map(lesson.is_passed_by, others))  # Entering is forced.


@pytest.mark.parametrize("lesson", LESSONS[-2:], ids=lambda lesson: lesson.key)
def test_the_cube_lessons_count_their_rolls_rightly(lesson):
    position = lesson.state.position
    wins = sum(ways for dice, ways in ROLLS if any(p.position.mover[OFF] == 15 for p in legal_plays(position, dice)))
    assert f"{wins} of 36 rolls" in lesson.task


@pytest.mark.parametrize("lesson", [lesson for lesson in LESSONS if lesson.state.dice], ids=lambda lesson: lesson.key)
@pytest.mark.parametrize("pick", [min, max])
def test_tapping_along_the_arrows_passes_in_any_order(lesson, pick):
    play = pending_play_for(lesson.state)
    while left := [step for step in steps_left(lesson, play.turn.steps) if step in play.turn.legal_steps]:
        play = play.after(along_arrows(lesson, play, Tap(pick(left).source)))
    assert lesson.is_passed_by(Play(play.turn.steps))


def test_the_course_can_be_read_in_well_under_five_minutes():
    words = sum(len(f"{lesson.rule} {lesson.task} {lesson.praise}".split()) for lesson in LESSONS)
    assert words < 3.5 * 200


def answer(window, action):
    labels = {"double": "Double", "roll": "No double", "take": "Take", "pass": "Pass"}
    if action not in labels:
        window.type_moves(action)
    window.click(labels.get(action, "Done"))


def test_a_newcomer_goes_through_the_rules_into_an_easy_game():
    window = Window("learn")
    window.click("Start")
    for lesson in LESSONS:
        assert lesson.rule in window.text and lesson.task in window.text
        answer(window, lesson.answer)
        assert lesson.praise in window.text
        window.click("Play your first game" if lesson is LESSONS[-1] else "Next lesson")
    assert window.route.startswith(("new=computer&level=beginner", "play="))
    window.back()
    assert window.route == "learn" and "11 of 11" in window.text
    window.click("Continue")
    assert window.view.title == "The opening"


def test_a_miss_keeps_the_rule_in_sight_and_shows_the_way():
    window, lesson = Window("learn=dice"), BASICS["dice"]
    assert not window.view.scene.arrows
    answer(window, "24/20")
    assert lesson.rule in window.text and lesson.advice in window.text and window.view.scene.arrows
    window.tap(6)
    window.tap(8)
    window.click("Done")
    assert lesson.praise in window.text


@pytest.mark.parametrize("route", ["learn=hit", "learn=anchors&position=2"])
def test_lessons_go_on_where_the_player_left_off(route):
    left = Window(route)
    left.close()
    window = Window("learn", left.profile)
    window.click("Continue")
    assert window.route == route


def test_lessons_passed_in_an_earlier_release_still_count():
    window = Window("learn")
    window.do(window.app.set_preferences, {"lessons_passed": "direction dice"})
    assert "2 of 11" in window.text
    window.click("Continue")
    assert window.route == "learn=doubles"


def test_a_lesson_on_playing_well_asks_three_positions_and_another_window_follows():
    window = Window("learn=cube")
    other = Window("learn", window.profile)
    for line, onward in zip(POSITIONS["cube"], ["Next position", "Next position", "Next lesson"], strict=True):
        assert PLANS["cube"].principle in window.text and "0 of 12" in other.text
        answer(window, line.split(" ", 1)[1])
        assert "Right!" in window.text
        window.click(onward)
    assert (window.route, "1 of 12" in other.text) == ("learn=score", True)


def test_every_lesson_on_playing_well_marks_its_answers_right_and_the_last_leads_to_the_puzzle():
    window = Window("learn=opening")
    for line in chain(*POSITIONS.values()):
        answer(window, line.split(" ", 1)[1])
        assert "Right!" in window.text
        window.key("n")
    assert window.route == "daily"
    window.go("learn")
    assert "12 of 12" in window.text


def test_an_unknown_lesson_leads_to_the_list():
    window = Window("learn=nonsense")
    assert (window.route, window.view.title) == ("learn", "Learn") and "no such lesson" in window.toast


def test_a_term_is_explained_from_a_lesson():
    window = Window("learn=anchors")
    window.click("Anchor")
    assert "opponent’s home board" in window.text
    assert terms_in([t("The best play slots the {point} point, and leaves a blot.", point="5")]) == ["slot", "blot"]


@pytest.mark.parametrize("route", ["learn", "learn=off", "learn=take", "learn=blitz", "rules", "glossary"])
def test_monkey(route):
    run_monkey(Window(route), seed=1, stays_on=route)
