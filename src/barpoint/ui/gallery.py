"""Positions as a gallery of diagrams."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache

from barpoint.coach.collection import Collection
from barpoint.msg import Msg
from barpoint.rules.state import State
from barpoint.storage.preferences import Preferences
from barpoint.text import t
from barpoint.ui.geometry import WIDE, Layout
from barpoint.ui.icons import icon
from barpoint.ui.marks import picture
from barpoint.ui.markup import Child, Markup, button, h, join
from barpoint.ui.question import question_scene, stakes
from barpoint.ui.scene import Arrows, Scene

PAGE = 12


class ShowMore(Msg): ...


def shown_from(text: str) -> int:
    """An address says how many are shown, so that Back from a diagram finds the gallery as it was."""
    return max(int(text), PAGE) if text.isdecimal() and len(text) < 4 else PAGE


def gallery(items: Iterable[Markup], has_more: bool = False) -> Markup:
    return join(h("ol.gallery", items), has_more and h("div.row", button(t("Show more"), ShowMore())))


def item(diagram: Markup, state: State, target: str | Msg, title: Child, *more: Child) -> Markup:
    """The whole diagram opens the `target` route, or sends that message."""
    face = diagram, h("span.title", title)
    control = h("a", face, href=f"#{target}") if isinstance(target, str) else button(face, target)
    return h("li.card", control, h("p.aside", stakes(state)), more)


def diagram_of(state: State, preferences: Preferences, *arrows: Arrows) -> Markup:
    """With whoever must decide at the bottom."""
    return _picture(layout_of(preferences), replace(question_scene(state, state.actor), arrows=arrows))


def layout_of(preferences: Preferences) -> Layout:
    return replace(WIDE, mirrored=preferences.direction == "left")


@lru_cache(maxsize=10 * PAGE)
def _picture(layout: Layout, scene: Scene) -> Markup:
    return picture(layout, scene, t("Board"))


def size_text(collection: Collection) -> str:
    return t("{count} position", "{count} positions", count=len(collection.notes))


def collection_list(collections: Sequence[Collection]) -> Markup:
    def link(collection: Collection) -> Markup:
        label = h("span", h("b", h("bdi", collection.name)), " ", h("small", size_text(collection)))
        return h("li", h("a", label, icon("next"), href=f"#collection={collection.id}"))

    purpose = t("Keep positions from any board, with notes. Then drill them, print them or set them as homework.")
    return h("ol.collections", map(link, collections)) if collections else h("p.muted", purpose)
