"""The `names` dialog: what the player is called in their match files."""

from collections.abc import Sequence
from typing import assert_never

from barpoint.components.stats_prompts import likely_names
from barpoint.formats.fields import MAX_NAME_CHARS
from barpoint.msg import Msg
from barpoint.runtime.effects import set_preferences
from barpoint.runtime.screen import Next, Screen, Shared, Start
from barpoint.runtime.services import Services
from barpoint.storage.summary import Summary
from barpoint.text import decimal, t
from barpoint.ui.actions import CloseDialog
from barpoint.ui.form_messages import Submit
from barpoint.ui.forms import field
from barpoint.ui.markup import Child, Markup, button, form, h, join
from barpoint.ui.views import Page

_MOST_SUGGESTED = 6


class ToggleName(Msg):
    name: str


Message = ToggleName | Submit


async def open_names(services: Services, argument: str) -> Start:
    await services.store.flush()
    return Screen(update, view).start(await (await services.store.library()).summaries())


def update(model: Sequence[Summary], message: Message, shared: Shared) -> Next[Sequence[Summary], Message]:
    names = shared.preferences.screen_names
    match message:
        case ToggleName(name):
            others = [each for each in names if each != name]
            return model, [set_preferences({"screen_names": others if name in names else [name, *others]})]
        case Submit(fields):
            return model, [set_preferences({"screen_names": [fields["name"], *names]})]
    assert_never(message)


def view(model: Sequence[Summary], shared: Shared) -> Page:
    names = shared.preferences.screen_names
    likely = likely_names(model, names)[:_MOST_SUGGESTED]
    # A new id for each name empties the box.
    box = field(t("Another name"), "name", required=True, maxlength=MAX_NAME_CHARS, dir="auto", id=f"name-{len(names)}")
    body = join(
        h("p", t("Say what you are called in your match files, and every match is shown and counted from your side.")),
        h(
            "div.chips",
            (_chip(name, True) for name in names),
            (_chip(name, False, " ", h("small", decimal(count))) for name, count in likely),
        ),
        form(box, h("button", t("Add"), type="submit"), on_submit=Submit, class_="copy"),
        h("div.row", button(t("Done"), CloseDialog(), kind="primary")),
    )
    return Page(t("Your screen names"), body)


def _chip(name: str, is_mine: bool, *more: Child) -> Markup:
    return button((h("bdi", name), more), ToggleName(name), kind="toggle", aria_pressed=str(is_mine).lower())
