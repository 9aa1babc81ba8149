import pytest

from barpoint.features.learn.model import LEARNER, LESSONS, along_arrows, steps_left
from barpoint.formats import parse_play
from barpoint.rules import OFF, ROLLS, Double, Drop, Play, Take, legal_plays
from barpoint.session.pending_play import Tap, pending_play_for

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
    hand = pending_play_for(lesson.state)
    while left := [step for step in steps_left(lesson, hand.turn.steps) if step in hand.turn.legal_steps]:
        hand = hand.after(along_arrows(lesson, hand, Tap(pick(left).source)))
    assert lesson.is_passed_by(Play(hand.turn.steps))


def test_the_course_can_be_read_in_well_under_five_minutes():
    words = sum(len(f"{lesson.rule} {lesson.task} {lesson.praise}".split()) for lesson in LESSONS)
    assert words < 3.5 * 200
