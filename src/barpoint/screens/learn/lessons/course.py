"""The order of the lessons, and what both kinds of lesson share."""

from typing import Never

from barpoint.coach.lessons import LESSONS
from barpoint.msg import Msg
from barpoint.runtime.effects import save
from barpoint.runtime.screen import Effect
from barpoint.runtime.services import Services
from barpoint.screens.learn.lessons.basics import BASICS
from barpoint.text import t
from barpoint.ui.icons import link_tool
from barpoint.ui.markup import Child, Markup, button, h

TITLES = {key: lesson.title for lessons in (BASICS, LESSONS) for key, lesson in lessons.items()}
FIRST_GAME = "new=computer&level=beginner"
NEXT_LESSON = t("Next lesson")


class GoOn(Msg): ...


def following(key: str) -> str:
    """Empty after the last lesson."""
    keys = [*TITLES, ""]
    return keys[keys.index(key) + 1]


def remember(last_open: str, passed: str = "") -> Effect[Never]:
    return save(_remember, last_open, passed)


async def _remember(services: Services, last_open: str, passed: str) -> None:
    keys = {*services.preferences.lessons_passed.split(), *passed.split()}
    services.set_preferences({"last_lesson": last_open, "lessons_passed": " ".join(sorted(keys))})


def lesson_card(done: int, steps: int, *body: Child, kind: str = "") -> Markup:
    bars = (h("li", class_="reached" if each < done else None) for each in range(steps))
    return h("div.lesson", h("ol.course", bars, aria_hidden="true"), body, class_=kind)


def go_on_button(label: str) -> Markup:
    return button(label, GoOn(), kind="primary", aria_keyshortcuts="n")


def list_tool() -> Markup:
    return link_tool("moves", t("All lessons"), "learn")
