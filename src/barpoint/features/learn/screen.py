"""Learn to play: a small task on the board for each rule."""

from dataclasses import replace

from barpoint.browser.asking import AskingScreen
from barpoint.browser.screen import PlainDialog
from barpoint.features.learn import view
from barpoint.features.learn.model import LEARNER, LESSONS, along_arrows
from barpoint.rules.events import Event
from barpoint.rules.referee import apply
from barpoint.session.pending_play import Move
from barpoint.text import joined, sentences, t
from barpoint.ui.dock import turn_buttons
from barpoint.ui.prompts import prompt
from barpoint.ui.question import question_scene
from barpoint.ui.views import BoardView


class LearnScreen(AskingScreen):
    """`#learn`, which goes on at the first lesson not yet passed, or `#learn=<a lesson's key>`."""

    _index = 0
    _passed_by: Event | None = None
    _shows_answer = False

    async def open(self, argument: str) -> None:
        keys = [lesson.key for lesson in LESSONS]
        wanted = argument if argument in keys else next((key for key in keys if key not in self._passed), keys[0])
        self._begin(keys.index(wanted))

    @property
    def _passed(self) -> list[str]:
        return self.shell.preferences.lessons_passed.split()

    def move(self, move: Move) -> None:
        super().move(along_arrows(LESSONS[self._index], self.hand, move) if self.hand and self._shows_answer else move)

    def view(self) -> BoardView:
        lesson, hand, is_passed = LESSONS[self._index], self.hand, self._passed_by is not None
        state = apply(self.state, self._passed_by) if self._passed_by else self.state
        scene = replace(question_scene(state, LEARNER, hand), near_on_turn=True)
        if hand:
            scene = view.guided(scene, lesson, hand.turn.steps, self._shows_answer)
        return BoardView(
            t("Lesson {number} of {lessons}", number=self._index + 1, lessons=len(LESSONS)),
            state,
            self.seating,
            scene,
            status="" if is_passed else self.refusal or (prompt(state, hand, self.seating) if hand else ""),
            alert=bool(self.refusal),
            dock=view.onward(self._index) if is_passed else turn_buttons(state, hand),
            panel=view.lesson_card(self._index, is_passed),
            panel_shown=True,
            tools=view.lesson_tools(hand is not None),
        )

    def answer(self, action: Event | None) -> None:
        lesson = LESSONS[self._index]
        if lesson.is_passed_by(action):
            self._passed_by, self.hand, self.refusal = action, None, ""
            self.shell.say(lesson.praise)
            self.shell.set_preferences({"lessons_passed": " ".join(dict.fromkeys([*self._passed, lesson.key]))})
        else:
            self.ask(lesson.state)
            self.refusal, self._shows_answer = lesson.advice, True
            self.shell.say(sentences(lesson.advice, t("Try again.")))

    def do_show_me(self, _: str) -> None:
        self.ask(self.state)
        self._shows_answer = True
        self.shell.say(t("Play {dice}.", dice=LESSONS[self._index].answer))

    def do_next(self, _: str) -> None:
        if self._index + 1 == len(LESSONS):
            self.shell.go(view.FIRST_GAME)
        elif self._passed_by:
            self._begin(self._index + 1)

    def do_list(self, _: str) -> None:
        self.shell.show_dialog(PlainDialog(self.shell, lambda: view.lesson_list(self._passed, self._index)))

    def do_lesson(self, index: str) -> None:
        self.shell.close_dialog()
        self._begin(int(index))

    def _begin(self, index: int) -> None:
        lesson = LESSONS[index]
        self._index, self._passed_by, self._shows_answer = index, None, index == 0
        self.ask(lesson.state)
        self.shell.set_address(f"learn={lesson.key}")
        self.shell.say(sentences(joined("", lesson.title, "."), lesson.rule, lesson.task))
