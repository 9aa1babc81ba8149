"""Line icons on a 24-unit grid."""

from functools import cache

from barpoint.msg import Msg
from barpoint.ui.markup import Attribute, Markup, button, h, link_button

_PATHS = {
    "play": "M7 4h10a3 3 0 0 1 3 3v10a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3M8.5 8.5h.1M15.5 15.5h.1M12 12h.1",
    "learn": "M2.5 9.5L12 5l9.5 4.5L12 14zM6.5 11.5V16c3 3 8 3 11 0v-4.5M21.5 9.5V15",
    "train": "M12 3a9 9 0 1 0 .01 0M12 8a4 4 0 1 0 .01 0M12 12h.01",
    "analyse": "M10.5 4a6.5 6.5 0 1 0 .01 0M15.5 15.5L20.5 20.5",
    "matches": "M7 4h10v5a5 5 0 0 1-10 0zM7 6H4c0 3 1 4.5 3.3 4.7M17 6h3c0 3-1 4.5-3.3 4.7M12 14v6M8 20h8",
    "home": "M4 11l8-7 8 7M6 9.5V20h12V9.5",
    "back": "M15 5l-7 7 7 7",
    "next": "M9 5l7 7-7 7",
    "first": "M17 5l-7 7 7 7M6 5v14",
    "last": "M7 5l7 7-7 7M18 5v14",
    "close": "M6 6l12 12M18 6L6 18",
    "menu": "M4 7h16M4 12h16M4 17h16",
    "moves": "M9 7h11M9 12h11M9 17h11M4.5 7h.01M4.5 12h.01M4.5 17h.01",
    "share": "M12 15V4M8 7.5L12 4l4 3.5M5 12v8h14v-8",
    "hint": "M10 21h4M9 17.5h6v-2.3a6.3 6.3 0 1 0-6 0z",
    "flip": "M8 20V5M4 8.5L8 4.5l4 4M16 4v15M12 15.5l4 4 4-4",
    "settings": "M4 7h9M17 7h3M4 17h3M11 17h9M15 4.5v5M9 14.5v5",
    "library": "M5 4v16M10 4v16M14.5 5l4.5 14.5",
    "progress": "M4 4v16h16M8 15l4-5 3 3 5-6",
    "editor": "M4 20l1-4.5L16.5 4 20 7.5 8.5 19zM14 6.5l3.5 3.5",
    "rules": "M12 6.5C10 5 7 4.5 3.5 5v13c3.5-.5 6.5 0 8.5 1.5 2-1.5 5-2 8.5-1.5V5C17 4.5 14 5 12 6.5v13",
    "paste": "M9 3.5h6V7H9zM9 5H5.5v15.5h13V5H15M9 12h6M9 16h4",
    "dice": "M4.5 4.5h15v15h-15zM9 9h.01M15 15h.01M12 12h.01",
    "flag": "M6 21V4h12l-2.5 4.5L18 13H6",
    "keys": "M3 6.5h18v11H3zM7 10.5h.01M12 10.5h.01M17 10.5h.01M8.5 14h7",
    "more": "M12 4.5v1M12 11.5v1M12 18.5v1",
    "download": "M12 4v11M8 11.5l4 3.5 4-3.5M5 20h14",
    "backup": "M4 5h16v4H4zM5.5 9v10.5h13V9M10 13h4",
    "delete": "M4 7h16M9.5 7V4h5v3M6.5 7l1 13h9l1-13",
    "language": "M12 3a9 9 0 1 0 .01 0M3 12h18M12 3c-5 5-5 13 0 18M12 3c5 5 5 13 0 18",
    "undo": "M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
    "pause": "M9 5v14M15 5v14",
    "say": "M4 5h16v11h-9l-4 4v-4H4z",
    "table": "M4 5h16v14H4zM4 10h16M4 14.5h16M10 5v14",
    "filter": "M4 6h16M7 12h10M10 18h4",
    "plus": "M12 5v14M5 12h14",
    "tick": "M5 12.5l4.5 4.5L19 7",
}


@cache
def icon(name: str) -> Markup:
    return h(
        "svg.icon.turns" if name in ("back", "next") else "svg.icon",
        h("path", d=_PATHS[name]),
        viewBox="0 0 24 24",
        aria_hidden="true",
    )


def menu_link(name: str, label: str, route: str) -> Markup:
    return h("a", icon(name), label, href=f"#{route}")


def tool(name: str, label: str, message: Msg, **more: Attribute) -> Markup:
    """A square button that shows only its icon."""
    return button(icon(name), message, "tool", aria_label=label, title=label, **more)


def link_tool(name: str, label: str, route: str, **more: Attribute) -> Markup:
    """As `tool`, for a screen or a dialog."""
    return link_button(icon(name), route, "tool", aria_label=label, title=label, **more)
