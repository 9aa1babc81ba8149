"""A lesson on the rules: a small task on the board."""

from dataclasses import dataclass, replace
from typing import assert_never

from barpoint.components import question
from barpoint.components.question import Question
from barpoint.msg import Msg
from barpoint.rules.position import HOME
from barpoint.rules.referee import apply
from barpoint.rules.state import State
from barpoint.runtime.effects import go, say
from barpoint.runtime.screen import Next, Screen, Shared, Start
from barpoint.screens.learn.lessons import course
from barpoint.screens.learn.lessons.basics import BASICS, LEARNER, BasicLesson, along_arrows, steps_left
from barpoint.session.pending_play import Tap
from barpoint.text import joined, sentences, t
from barpoint.ui.dock import turn_buttons
from barpoint.ui.icons import tool
from barpoint.ui.markup import h, join
from barpoint.ui.question import question_scene
from barpoint.ui.scene import Arrows
from barpoint.ui.views import BoardView

_KEYS = list(BASICS)


@dataclass(frozen=True, slots=True)
class Model:
    lesson: BasicLesson
    question: Question
    shows_answer: bool = False
    has_missed: bool = False
    outcome: State | None = None
    """After the action that passed the lesson."""


class ShowMe(Msg): ...


Message = ShowMe | course.GoOn | question.Answer | question.Message


def start(key: str) -> Start:
    lesson = BASICS[key]
    spoken = say(sentences(joined("", lesson.title, "."), lesson.rule, lesson.task))
    model = Model(lesson, Question.of(lesson.state), shows_answer=key == _KEYS[0])
    return Screen(update, view).start(model, spoken, course.remember(key))


def update(model: Model, message: Message, shared: Shared) -> Next[Model, Message]:
    lesson, play = model.lesson, model.question.input.mode
    if isinstance(message, course.GoOn):
        is_last = lesson.key == _KEYS[-1]
        return model, [go(course.FIRST_GAME if is_last else f"learn={course.following(lesson.key)}", replace=True)]
    if model.outcome:
        return model, []
    if isinstance(message, ShowMe):
        return Model(lesson, Question.of(lesson.state), True), [say(t("Play {dice}.", dice=lesson.answer))]
    if isinstance(message, question.Message):
        if isinstance(message, Tap) and play and model.shows_answer:
            message = along_arrows(lesson, play, message)
        asked, effects = question.update(model.question, message)
        return replace(model, question=asked), effects
    if isinstance(message, question.Answer):
        action = model.question.action(message)
        if action and lesson.is_passed_by(action):
            passed = course.remember(course.following(lesson.key), lesson.key)
            return replace(model, outcome=apply(lesson.state, action)), [say(lesson.praise), passed]
        return Model(lesson, Question.of(lesson.state), True, True), [say(sentences(lesson.advice, t("Try again.")))]
    assert_never(message)


def view(model: Model, shared: Shared) -> BoardView:
    lesson, play, index = model.lesson, model.question.input.mode, _KEYS.index(model.lesson.key)
    title = t("Lesson {number} of {lessons}", number=index + 1, lessons=len(_KEYS))
    board = replace(question.view(model.question, shared.preferences, title), panel_shown=True, back="learn")
    heading = h("h2", lesson.title)
    if model.outcome:
        onward = t("Play your first game") if lesson.key == _KEYS[-1] else course.NEXT_LESSON
        return replace(
            board,
            state=model.outcome,
            scene=replace(question_scene(model.outcome, LEARNER), near_on_turn=True),
            status="",
            panel=course.lesson_card(index + 1, len(_KEYS), heading, h("p.praise", lesson.praise), kind="basic"),
            dock=h("div.row", course.go_on_button(onward)),
            tools=course.list_tool(),
            reach=None,
        )
    arrows = (Arrows(steps_left(lesson, play.turn.steps)),) if play and model.shows_answer else ()
    task = h("p.task.missed", lesson.advice) if model.has_missed else h("p.task", lesson.task)
    return replace(
        board,
        scene=replace(board.scene, spotlight=frozenset(() if index else range(1, HOME + 1)), arrows=arrows),
        status=board.status if play else "",
        panel=course.lesson_card(index, len(_KEYS), heading, h("p", lesson.rule), task, kind="basic"),
        dock=turn_buttons(lesson.state, play),
        tools=join(bool(play) and tool("hint", t("Show me"), ShowMe(), aria_keyshortcuts="h"), course.list_tool()),
    )
