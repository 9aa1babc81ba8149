"""The parts of the page that the build draws, so that they show before any runtime file has arrived."""

from collections.abc import Callable

from barpoint.screens.play.start import start_screen
from barpoint.ui.geometry import LAYOUTS
from barpoint.ui.marks import picture
from barpoint.ui.markup import Markup, join
from barpoint.ui.navigation import place_links
from barpoint.ui.scene import Scene


def _poster() -> Markup:
    return join(picture(layout, Scene(), "", f"svg.poster.{layout.name}") for layout in LAYOUTS)


FRAGMENTS: dict[str, Callable[[], str]] = {"poster": _poster, "home": start_screen, "nav": place_links}
