"""The bar of the five places, and the header above a screen."""

from functools import cache, lru_cache
from typing import NamedTuple

from barpoint.text import t
from barpoint.ui.icons import icon, link_tool
from barpoint.ui.markup import NOTHING, Markup, h, join
from barpoint.ui.views import BoardView, Home, View


class Place(NamedTuple):
    label: str
    route: str


PLACES = {
    "play": Place(t("Play", context="place"), ""),
    "learn": Place(t("Learn", context="place"), "learn"),
    "train": Place(t("Train", context="place"), "train"),
    "analyse": Place(t("Analyse", context="place"), "analyse"),
    "matches": Place(t("Matches", context="place"), "library"),
}


class Surroundings(NamedTuple):
    """Where a view stands in the app."""

    place: str
    """Which of the five it belongs to; empty if none."""
    is_front_page: bool
    came_from: str | None


def nav_mode(view: View, surroundings: Surroundings) -> str:
    if not isinstance(view, BoardView) or surroundings.is_front_page:
        return "always"
    return "never" if view.is_game else "if-room"


@cache
def place_links(current: str = "play") -> Markup:
    return join(
        h("a", icon(name), h("span", place.label), href=f"#{place.route}", aria_current=name == current and "page")
        for name, place in PLACES.items()
    )


def settings_tool() -> Markup:
    return link_tool("settings", t("Settings"), "settings")


def header(view: View, surroundings: Surroundings) -> Markup:
    if isinstance(view, Home):
        return NOTHING
    subtitle, is_game = (view.subtitle, view.is_game) if isinstance(view, BoardView) else ("", False)
    back = view.back if is_game or surroundings.came_from is None else surroundings.came_from
    return _header(view.title, subtitle, view.tools, None if surroundings.is_front_page else back)


@lru_cache(maxsize=4)
def _header(title: str, subtitle: str, tools: Markup, back: str | None) -> Markup:
    """A place's front page has no `back`, and offers Settings."""
    heading = h("h1", h("span", title), subtitle and h("small", " ", subtitle), tabindex=-1)
    if back is None:
        return join(heading, tools, settings_tool())
    label, start = t("Back") if back else t("Start screen"), t("Start screen")
    return join(
        h("a.tool", icon("back"), href=f"#{back}", aria_label=label, title=label),
        back and h("a.tool.start", icon("home"), href="#", aria_label=start, title=start),
        heading,
        tools,
    )
