"""Small helpers over the DOM."""

import json
import time
from collections.abc import Callable
from typing import Any

from pyodide.ffi import create_proxy
from pyscript import document, window

Node = Any
Event = Any


def by_id(name: str) -> Node:
    return document.getElementById(name)


def listen(
    target: Node, kind: str, handler: Callable[[Event], object], warn: Callable[[Exception], None] | None = None
) -> None:
    """A listener for the life of the page. Screens never add their own, so no proxy is leaked or destroyed early."""

    def guarded(event: Event) -> None:
        try:
            handler(event)
        except Exception as error:
            if warn is None:
                raise
            warn(error)

    target.addEventListener(kind, create_proxy(guarded))


def to_js(value: object) -> Any:
    """Plain data as a JavaScript value."""
    return window.JSON.parse(json.dumps(value))


def now() -> int:
    """Milliseconds since 1970."""
    return int(time.time() * 1000)


class Region:
    """An element that is touched only when what it should show has changed."""

    def __init__(self, name: str, morph: bool = True) -> None:
        self.node = by_id(name)
        self._morph = morph
        self._markup: str | None = None
        self._attributes: dict[str, str | bool] = {}

    def show(self, markup: str) -> bool:
        """Returns whether anything changed. Morphing keeps focus, scrolling and half-typed text."""
        if markup == self._markup:
            return False
        self._markup = markup
        if self._morph:
            window.barpointMorph(self.node, str(markup))
        else:
            self.node.innerHTML = str(markup)
        return True

    def set(self, attribute: str, value: str | bool) -> None:
        if self._attributes.get(attribute) != value:
            self._attributes[attribute] = value
            if isinstance(value, bool):
                self.node.toggleAttribute(attribute, value)
            else:
                self.node.setAttribute(attribute, value)
