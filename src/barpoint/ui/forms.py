"""Form controls in the house style."""

from collections.abc import Mapping

from barpoint.errors import BarpointError, Remedy
from barpoint.text import t
from barpoint.ui.actions import UseRemedy
from barpoint.ui.markup import Attribute, Child, Markup, button, h

REMEDIES = {Remedy.RELOAD: t("Reload"), Remedy.UPDATE: t("Update")}


def segments(legend: str, name: str, options: Mapping[str, Child], chosen: str) -> Markup:
    """One of a few, side by side."""
    radios = (
        h("label", h("input", type="radio", name=name, value=value, checked=value == chosen), h("span", label))
        for value, label in options.items()
    )
    return h("fieldset.segments", h("legend", legend), h("div", radios))


def switch(label: str, name: str, is_on: bool, detail: str = "") -> Markup:
    box = h("input", type="checkbox", role="switch", name=name, checked=is_on)
    return h("label.switch", h("span", label, detail and h("small", " ", detail)), box)


def problem(error: BarpointError | None) -> Markup:
    """What went wrong, with a button for it where there is a remedy. With no error it keeps the place."""
    return h("p.problem", error is not None and (error.message, " ", remedy_button(error)), role="alert")


def remedy_button(error: BarpointError) -> Child:
    return error.remedy and button(REMEDIES[error.remedy], UseRemedy(error.remedy.name), kind="primary")


def field(label: str, name: str, value: str = "", **more: Attribute) -> Markup:
    return h("label.field", h("span", label), h("input", name=name, value=value, autocomplete="off", **more))


def select(label: str, name: str, options: Mapping[str, str], chosen: str) -> Markup:
    choices = (h("option", text, value=value, selected=value == chosen) for value, text in options.items())
    return h("label.field", h("span", label), h("select", choices, name=name))


def picker(label: Child, kind: str = "", takes_folder: bool = False) -> Markup:
    """What is chosen is imported, as if it had been dropped. Any extension will do, since files go by their content."""
    field = h("input", type="file", name="files", multiple=True, webkitdirectory=takes_folder)
    return h("label.button.picker", label, field, class_=kind)
