"""HTML and SVG built so that text stays text: every string is escaped unless `h` made it.

This is also where a message is put into the player's language.
"""

import json
from collections.abc import Callable, Iterable, Mapping
from typing import TypeAlias

from barpoint.msg import Msg, name_of, values_of
from barpoint.text import Text, local

_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#39;"})
_VOID_TAGS = frozenset({"input", "br", "hr", "img"})


class Markup(str):
    """Text that is already safe to put in the page."""

    __slots__ = ()


NOTHING = Markup()

Child: TypeAlias = "str | float | Iterable[Child] | None"  # not for players
Attribute: TypeAlias = str | float | bool | None


def join(*children: Child) -> Markup:
    """Children side by side. None and booleans are left out, so `condition and h(...)` works."""
    parts: list[str] = []
    for child in children:
        if isinstance(child, Markup):
            parts.append(child)
        elif isinstance(child, Text):
            parts.append(join(*child.pieces()))
        elif isinstance(child, str):
            parts.append(child.translate(_ESCAPES))
        elif isinstance(child, (int, float)):
            parts.append("" if isinstance(child, bool) else str(child))
        elif child is not None:
            parts.append(join(*child))
    return Markup("".join(parts))


def h(selector: str, /, *children: Child, **attributes: Attribute) -> Markup:
    """An element: `h("a.card.wide", "Text", href="#home", aria_label="Home")`.

    Underscores in names become hyphens, and a trailing one is dropped (`for_`). True is a bare attribute; False and
    None are left out.
    """
    tag, *classes = selector.split(".")
    if classes:
        attributes["class_"] = " ".join([*classes, str(attributes.get("class_") or "")]).strip()
    written = "".join([_attribute(name, value) for name, value in attributes.items()])
    if tag in _VOID_TAGS:
        return Markup(f"<{tag}{written}>")
    return Markup(f"<{tag}{written}>{join(*children)}</{tag}>")


def sends(message: Msg) -> dict[str, Attribute]:
    """The attributes of an element that sends this when clicked. Its fields must be strings, numbers or None."""
    return {"data_do": name_of(type(message)), "data_arg": json.dumps(values_of(message))[1:-1] or None}


def button(label: Child, message: Msg, kind: str = "", **more: Attribute) -> Markup:
    return h("button", label, type="button", class_=kind or None, **sends(message), **more)


def link_button(label: Child, route: str, kind: str = "", **more: Attribute) -> Markup:
    """A button that opens a screen or a dialog."""
    return h("button", label, type="button", class_=kind or None, data_go=route, **more)


def form(
    *children: Child,
    on_submit: Callable[[Mapping[str, str]], Msg] | None = None,
    on_change: Callable[[str, str], Msg] | None = None,
    **more: Attribute,
) -> Markup:
    """Both are classes of message: one is given the fields by name, the other one field's name and new value.

    A checkbox's value is "on" or empty, and an empty one is left out of the fields.
    """
    submit, change = (kind and name_of(kind) for kind in (on_submit, on_change))
    return h("form", *children, data_submit=submit, data_change=change, **more)


def _attribute(name: str, value: Attribute) -> str:
    if value is None or value is False:
        return ""
    name = name.rstrip("_").replace("_", "-")
    if value is True:
        return f" {name}"
    if isinstance(value, str):
        text = local(value).translate(_ESCAPES)
    else:
        text = f"{round(value, 2):g}" if isinstance(value, float) else str(value)
    return f' {name}="{text}"'


def scroller(content: Child, label: str, direction: str | None = "ltr") -> Markup:
    """For what may be wider than the screen. It takes the focus, so that a keyboard can scroll it."""
    return h("div.scroller", content, dir=direction, tabindex=0, role="group", aria_label=label)
