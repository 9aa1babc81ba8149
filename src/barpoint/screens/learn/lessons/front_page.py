"""The Learn front page: where to go on, and every lesson."""

from collections.abc import Collection
from typing import Never

from barpoint.coach.lessons import LESSONS
from barpoint.runtime.screen import Next, Screen, Shared, Start
from barpoint.runtime.services import Services
from barpoint.screens.learn.lessons import basic_screen, plan_screen
from barpoint.screens.learn.lessons.basics import BASICS
from barpoint.screens.learn.lessons.course import FIRST_GAME, TITLES
from barpoint.text import t
from barpoint.ui.icons import icon
from barpoint.ui.markup import Child, Markup, h
from barpoint.ui.views import Page


async def open_learn(services: Services, argument: str) -> Start:
    """`#learn`, `#learn=<key>`, or `#learn=<key>&position=2` in a lesson on playing well."""
    key, _, position = argument.partition("&position=")
    if key in BASICS:
        return basic_screen.start(key)
    if key in LESSONS:
        return plan_screen.start(key, position)
    if argument:
        services.history.replace("learn")
        services.toast(t("There is no such lesson. Here are all of them."))
    return Screen(update, view).start(None)


def update(model: None, message: Never, shared: Shared) -> Next[None, Never]:
    return model, []


def view(model: None, shared: Shared) -> Page:
    passed, last_open = set(shared.preferences.lessons_passed.split()), shared.preferences.last_lesson
    is_known = last_open.partition("&")[0] in TITLES
    current = last_open if is_known else next((key for key in TITLES if key not in passed), "")
    key = current.partition("&")[0]
    reference = (
        h("a.button", icon("rules"), t("Rules"), href="#rules"),
        h("a.button", icon("moves"), t("Glossary"), href="#glossary"),
    )
    skip = not shared.preferences.has_played and h(
        "a.button.quiet", t("Skip the lessons and play"), href=f"#{FIRST_GAME}"
    )
    courses = (
        _course(t("Learn the rules"), BASICS, passed, key, skip),
        _course(t("Learn to play well"), LESSONS, passed, key),
    )
    onward = _onward(current, is_new=not passed and key == next(iter(BASICS)))
    return Page(
        t("Learn", context="place"),
        h("div.learn", onward, h("div.row", reference), courses[:: -1 if key in LESSONS else 1]),
    )


def _onward(current: str, is_new: bool) -> Markup:
    def card(heading: str, about: str, label: str, route: str, more: Child = None) -> Markup:
        buttons = h("div.row", h("a.button.primary", label, href=f"#{route}"), more)
        return h("section.card.onward", h("div", h("h2", heading), h("p.muted", about)), buttons)

    key, route = current.partition("&")[0], f"learn={current}"
    if is_new:
        shortcut = h("a.button", t("I know the rules"), href=f"#learn={next(iter(LESSONS))}")
        return card(t("Learn to play"), t("The rules in five minutes, on the board."), t("Start"), route, shortcut)
    if key:
        return card(TITLES[key], BASICS[key].rule if key in BASICS else LESSONS[key].principle, t("Continue"), route)
    return card(t("You have finished every lesson"), "", t("Puzzle of the day"), "daily")


def _course(title: str, keys: Collection[str], passed: Collection[str], current: str, more: Child = None) -> Markup:
    def row(number: int, key: str) -> Markup:
        mark = h("span.mark.passed", icon("tick")) if key in passed else h("span.mark", number, aria_hidden="true")
        words = TITLES[key], key in passed and h("span.unseen", " ", t("Passed"))
        return h("li", h("a", mark, h("span", words), href=f"#learn={key}", aria_current=key == current and "step"))

    done = t("{done} of {count}", done=sum(key in passed for key in keys), count=len(keys))
    rows = (row(number, key) for number, key in enumerate(keys, 1))
    return h("section.lessons", h("h2", title, " ", h("small", done)), h("ol", rows), more)
