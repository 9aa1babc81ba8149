"""The parts of the page that the build draws, so that they show before any runtime file has arrived."""

from collections.abc import Callable

from barpoint.view.geometry import LAYOUTS
from barpoint.view.home import home
from barpoint.view.marks import picture
from barpoint.view.markup import Markup, join
from barpoint.view.scene import Scene


def _poster() -> Markup:
    return join(picture(layout, Scene(), "", f"svg.poster.{layout.name}") for layout in LAYOUTS)


FRAGMENTS: dict[str, Callable[[], str]] = {"poster": _poster, "home": home}
