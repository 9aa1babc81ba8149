"""The words and marks of a lesson."""

from collections.abc import Collection
from dataclasses import replace

from barpoint.features.learn.model import LESSONS, Lesson, steps_left
from barpoint.rules.plays import Steps
from barpoint.rules.position import HOME
from barpoint.text import t
from barpoint.ui.icons import tool
from barpoint.ui.markup import Markup, button, h, join
from barpoint.ui.scene import Arrows, Scene
from barpoint.ui.views import Page

FIRST_GAME = "new=computer&level=beginner"


def guided(scene: Scene, lesson: Lesson, made: Steps, shows_answer: bool) -> Scene:
    """The first lesson lights up the home board. Arrows show what is left of the answer, while it is being followed."""
    home = frozenset(range(1, HOME + 1) if lesson is LESSONS[0] else ())
    return replace(scene, spotlight=home, arrows=(Arrows(steps_left(lesson, made)),) if shows_answer else ())


def lesson_card(index: int, is_passed: bool) -> Markup:
    lesson = LESSONS[index]
    steps = (h("li", class_="reached" if each < index + is_passed else None) for each in range(len(LESSONS)))
    text = h("p.praise", lesson.praise) if is_passed else join(h("p", lesson.rule), h("p.task", lesson.task))
    return h("div.lesson", h("ol.course", steps, aria_hidden="true"), h("h2", lesson.title), text, tabindex=0)


def lesson_tools(can_show: bool) -> Markup:
    return join(
        can_show and tool("hint", t("Show me"), "show_me", aria_keyshortcuts="h"),
        tool("moves", t("All lessons"), "list"),
        h("a.button.quiet", t("Skip"), href=f"#{FIRST_GAME}", aria_label=t("Skip the lessons and play")),
    )


def lesson_list(passed: Collection[str], current: int) -> Page:
    def row(index: int, lesson: Lesson) -> Markup:
        mark = h(
            "span.tick", lesson.key in passed and (h("span", "✓", aria_hidden="true"), h("span.unseen", t("Passed")))
        )
        return button((mark, lesson.title), "lesson", index, aria_current="step" if index == current else None)

    return Page(t("All lessons"), h("div.menu", (row(index, lesson) for index, lesson in enumerate(LESSONS))))


def onward(index: int) -> Markup:
    is_last = index + 1 == len(LESSONS)
    label = t("Play your first game") if is_last else t("Next lesson")
    return h("div.row", button(label, "next", kind="primary", aria_keyshortcuts="n"))
