"""A lesson on playing well: its principle, and one of its three positions."""

from dataclasses import dataclass, replace

from barpoint.coach.lessons import LESSONS
from barpoint.components import puzzle
from barpoint.components.puzzle import Puzzle
from barpoint.formats.ids.xgid import parse_xgid
from barpoint.runtime.effects import go, say
from barpoint.runtime.screen import Next, Screen, Shared, Start
from barpoint.screens.learn.lessons import course
from barpoint.screens.learn.lessons.positions import POSITIONS
from barpoint.text import t
from barpoint.ui.glossary import term_buttons
from barpoint.ui.markup import h
from barpoint.ui.question import stakes, task
from barpoint.ui.views import BoardView


@dataclass(frozen=True, slots=True)
class Model:
    key: str
    number: int
    """Of the position, from 1."""
    puzzle: Puzzle

    @property
    def is_last(self) -> bool:
        return self.number == len(POSITIONS[self.key])

    @property
    def following(self) -> str:
        return course.following(self.key) if self.is_last else _address(self.key, self.number + 1)


Message = course.GoOn | puzzle.Message


def _address(key: str, number: int) -> str:
    return f"{key}&position={number}"


def start(key: str, position: str) -> Start:
    number = int(position) if position in ("2", "3") else 1
    asked, effects = puzzle.start(parse_xgid(POSITIONS[key][number - 1].split()[0]))
    remembered = course.remember(_address(key, number))
    return Screen(update, view).start(Model(key, number, asked), say(LESSONS[key].advice), *effects, remembered)


def update(model: Model, message: Message, shared: Shared) -> Next[Model, Message]:
    if isinstance(message, course.GoOn):
        return model, [go(f"learn={model.following}" if model.following else "daily", replace=True)]
    asked, effects = puzzle.update(model.puzzle, message, shared)
    if isinstance(message, puzzle.Marked):
        effects = [*effects, course.remember(model.following, model.key if model.is_last else "")]
    return replace(model, puzzle=asked), effects


def view(model: Model, shared: Shared) -> BoardView:
    lesson, state, count = LESSONS[model.key], model.puzzle.state, len(POSITIONS[model.key])
    onward = (
        t("Next position") if not model.is_last else course.NEXT_LESSON if model.following else t("Puzzle of the day")
    )
    board = puzzle.view(model.puzzle, shared.preferences, lesson.title, course.go_on_button(onward))
    subtitle = t("Position {number} of {count}", number=model.number, count=count)
    board = replace(board, subtitle=subtitle, tools=course.list_tool(), back="learn")
    if model.puzzle.analysis:
        return board
    asked = h("p.task", task(state), not state.dice and h("small", " ", stakes(state)))
    body = h("h2", lesson.principle), h("p", lesson.advice), asked, term_buttons(lesson)
    return replace(board, panel=h("div.study.puzzle", course.lesson_card(model.number - 1, count, body)))
