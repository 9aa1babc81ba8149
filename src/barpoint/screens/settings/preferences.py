"""The settings. Each takes effect as it is changed, but for the language, which reloads the page."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import assert_never

from barpoint.errors import BarpointError
from barpoint.msg import Msg
from barpoint.runtime.effects import run, set_preferences
from barpoint.runtime.screen import Next, Screen, Shared, Start
from barpoint.runtime.services import Services
from barpoint.storage.preferences import CHOICES
from barpoint.text import t
from barpoint.ui.form_messages import ChangeField, Failed
from barpoint.ui.forms import problem, segments, switch
from barpoint.ui.icons import icon
from barpoint.ui.markup import Markup, button, form, h, join
from barpoint.ui.views import Page

_CHOICES = {
    "theme": (t("Theme"), t("Club", context="theme"), t("Linen"), t("Midnight"), t("High contrast")),
    "colour": (t("My checkers"), t("Light", context="checkers"), t("Dark", context="checkers")),
    "direction": (t("Side of the home boards"), t("Right", context="side"), t("Left", context="side")),
    "speed": (t("Speed"), t("Slow"), t("Normal"), t("Fast"), t("Instant")),
}
_SWITCHES = {
    "sound": (t("Sound"), ""),
    "vibration": (t("Vibration"), t("On phones that can")),
    "point_numbers": (t("Point numbers"), ""),
    "pip_counts": (t("Pip counts"), ""),
    "tutor": (t("Warn me before a bad move"), t("In games against the computer")),
    "auto_forced": (t("Play forced turns for me"), t("When there is only one legal play")),
    "auto_roll": (t("Throw the dice for me"), t("When no double is possible")),
    "auto_bear_off": (t("Finish bear-offs for me"), t("When no checker can be hit any more")),
    "letter_keys": (t("Letter keys"), t("Shortcuts and typed moves; ? lists them")),
}


@dataclass(frozen=True, slots=True)
class Model:
    languages: Mapping[str, str]
    language: str
    """The one selected in the list, which is not in use until it is confirmed."""
    error: BarpointError | None = None


class UseLanguage(Msg): ...


Message = ChangeField | UseLanguage | Failed


async def open_settings(services: Services, argument: str) -> Start:
    return Screen(update, view).start(Model(services.device.languages, services.preferences.language))


def update(model: Model, message: Message, shared: Shared) -> Next[Model, Message]:
    match message:
        case ChangeField(name, value):
            if name == "language":
                return replace(model, language=value, error=None), []
            return model, [set_preferences({name: bool(value) if name in _SWITCHES else value})]
        case UseLanguage():
            return model, [run(_switch_language, model.language).on_error(Failed)]
        case Failed(error):
            return replace(model, error=error), []
    assert_never(message)


async def _switch_language(services: Services, code: str) -> None:
    if not await services.device.fetch_language(code):
        raise BarpointError(t("That language could not be downloaded. Check your connection and try again."))
    services.set_preferences({"language": code})
    await services.store.flush()
    services.device.reload()  # What has been drawn is cached in the old language.


def view(model: Model, shared: Shared) -> Page:
    current = shared.preferences
    body = form(
        _language_choice(model, current.language),
        (
            segments(label, name, dict(zip(CHOICES[name], words, strict=True)), getattr(current, name))
            for name, (label, *words) in _CHOICES.items()
        ),
        (switch(label, name, getattr(current, name), detail) for name, (label, detail) in _SWITCHES.items()),
        h("p.muted", t("Barpoint is free software."), " ", h("a", t("Licences"), href="licences.txt", target="_blank")),
        on_change=ChangeField,
    )
    return Page(t("Settings"), body)


def _language_choice(model: Model, in_use: str) -> Markup:
    """Its icon and the languages' own names let a player find it in a language that they cannot read."""
    options = (
        h("option", name, value=code, lang=code or None, selected=code == model.language)
        for code, name in {"": t("As the browser"), **model.languages}.items()
    )
    choice = h(
        "label.field.language", h("span", icon("language"), t("Language")), h("select", options, name="language")
    )
    confirm = model.language != in_use and button((icon("tick"), t("Switch")), UseLanguage(), kind="primary")
    return join(
        h("div.copy", choice, confirm),
        model.error is not None and problem(model.error),
        h("p.muted.fine", t("The translations were written by a language model. No native speaker has checked them.")),
    )
