"""The bar of the five places, and the header above a screen."""

from functools import cache, lru_cache
from typing import NamedTuple

from barpoint.text import t
from barpoint.ui.icons import icon, link_tool
from barpoint.ui.markup import Markup, h, join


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


@cache
def place_links(current: str = "play") -> Markup:
    return join(
        h("a", icon(name), h("span", place.label), href=f"#{place.route}", aria_current=name == current and "page")
        for name, place in PLACES.items()
    )


def settings_tool() -> Markup:
    return link_tool("settings", t("Settings"), "settings")


@lru_cache(maxsize=4)
def header(title: str, subtitle: str, tools: Markup, back: str | None) -> Markup:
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
