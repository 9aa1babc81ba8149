"""The Learn front page: where to go on, and every lesson."""

from collections.abc import Collection
from contextlib import suppress

from barpoint.coach.lessons import LESSONS
from barpoint.errors import BarpointError
from barpoint.msg import Msg
from barpoint.runtime.effects import run
from barpoint.runtime.screen import Next, Screen, Shared, Start, StoreChanged
from barpoint.runtime.services import Services
from barpoint.screens.learn.lessons import basic_screen, plan_screen
from barpoint.screens.learn.lessons.basics import BASICS
from barpoint.screens.learn.lessons.course import FIRST_GAME, TITLES
from barpoint.storage.learning import LESSONS as LESSON_FACTS
from barpoint.storage.learning import Progress, read_progress
from barpoint.text import t
from barpoint.ui.icons import icon
from barpoint.ui.markup import Child, Markup, h
from barpoint.ui.views import Page


class Loaded(Msg):
    progress: Progress


Message = Loaded | StoreChanged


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
    return Screen(update, view).start((await _load(services)).progress)


async def _load(services: Services) -> Loaded:
    with suppress(BarpointError):  # The lessons work in a browser that stores nothing.
        return Loaded(await read_progress(await services.store.library()))
    return Loaded(Progress())


def update(model: Progress, message: Message, shared: Shared) -> Next[Progress, Message]:
    if isinstance(message, Loaded):
        return message.progress, []
    return model, [run(_load).named("load")] * message.changes.touch(LESSON_FACTS.store)


def view(model: Progress, shared: Shared) -> Page:
    passed = model.passed | set(shared.preferences.lessons_passed.split())
    is_known = model.last_open.partition("&")[0] in TITLES
    current = model.last_open if is_known else next((key for key in TITLES if key not in passed), "")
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
        return card(TITLES[key], BASICS[key].rule if key in BASICS else LESSONS[key][1], t("Continue"), route)
    return card(t("You have finished every lesson"), "", t("Puzzle of the day"), "daily")


def _course(title: str, keys: Collection[str], passed: Collection[str], current: str, more: Child = None) -> Markup:
    def row(number: int, key: str) -> Markup:
        mark = h("span.mark.passed", icon("tick")) if key in passed else h("span.mark", number, aria_hidden="true")
        words = TITLES[key], key in passed and h("span.unseen", " ", t("Passed"))
        return h("li", h("a", mark, h("span", words), href=f"#learn={key}", aria_current=key == current and "step"))

    done = t("{done} of {count}", done=sum(key in passed for key in keys), count=len(keys))
    rows = (row(number, key) for number, key in enumerate(keys, 1))
    return h("section.lessons", h("h2", title, " ", h("small", done)), h("ol", rows), more)
