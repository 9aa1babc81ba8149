"""The diagram of a position that Export saves."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from barpoint.formats.ids.xgid import make_xgid
from barpoint.rules.position import pips
from barpoint.text import joined, sentences, t
from barpoint.ui.drawing import side_class
from barpoint.ui.geometry import WIDE
from barpoint.ui.marks import picture
from barpoint.ui.markup import Markup, h
from barpoint.ui.question import question_scene
from barpoint.ui.speech import describe_position
from barpoint.ui.strips import game_name
from barpoint.ui.views import BoardView

_MARGIN, _STRIP = 24, 92
WIDTH, HEIGHT = WIDE.width + 2 * _MARGIN, WIDE.height + 2 * _STRIP + 44
_LONGEST_NAME = 28
BASELINE = 0.35
"""From the middle of a line of text to its baseline, in ems. Not every program that opens SVG can centre text."""


class Paint(NamedTuple):
    colour: str
    opacity: float


class Font(NamedTuple):
    size: float
    weight: str
    family: str
    anchor: str


class Shape(NamedTuple):
    """A part of the diagram with its colours worked out, so that it needs no style sheet."""

    content: str
    """A path's outline or, with a font, text centred on the origin."""
    matrix: tuple[float, ...]
    fill: Paint | None
    stroke: Paint | None = None
    stroke_width: float = 0
    dashes: tuple[float, ...] = ()
    font: Font | None = None


class Look(NamedTuple):
    has_answer: bool = True
    """Arrows, and the marks of a play that has been made."""
    has_names: bool = True
    is_on_white: bool = False


def as_drawn(view: BoardView, look: Look) -> BoardView:
    """Without what this look leaves out, so that neither the picture nor a file's description gives it away."""
    scene, seating = replace(view.scene, movable=frozenset()), view.seating
    if not look.has_answer:
        scene = question_scene(view.state, seating.bottom)
    if not look.has_names:
        first, second = (t("White") if seating.is_light(seat) else t("Black") for seat in (0, 1))
        seating = replace(seating, names=(first, second), me=None)
    return replace(view, scene=scene, seating=seating)


def gives_an_answer(view: BoardView) -> bool:
    scene = view.scene
    return bool(scene.arrows or scene.trail) or scene.position != view.state.seen_by(view.seating.bottom)


def diagram(view: BoardView, mirrored: bool, look: Look) -> Markup:
    """The board between the players' names, with the score above and the XGID below."""
    view = as_drawn(view, look)
    return h(
        "svg.diagram.on-white" if look.is_on_white else "svg.diagram",
        h("rect.backdrop", width=WIDTH, height=HEIGHT),
        h(
            "g",
            picture(replace(WIDE, mirrored=mirrored), view.scene, t("Board"), "g.board"),
            transform=f"translate({_MARGIN} {_STRIP})",
        ),
        _strip(view, look, near=False, y=_STRIP / 2),
        _strip(view, look, near=True, y=WIDE.height + _STRIP * 1.5),
        h("text.fine", game_name(view.state), x=_MARGIN, y=HEIGHT - 32),
        h("text.fine.end", make_xgid(view.state, view.seating.bottom), x=WIDTH - _MARGIN, y=HEIGHT - 32),
        viewBox=f"0 0 {WIDTH} {HEIGHT}",
        width=WIDTH,
        height=HEIGHT,
        direction="ltr",
        aria_hidden="true",
    )


def _strip(view: BoardView, look: Look, near: bool, y: float) -> Markup:
    state, position = view.state, view.scene.position
    player = view.seating.bottom if near else 1 - view.seating.bottom
    name, length = view.seating.names[player], state.settings.length
    count = pips(position.mover if near else position.opponent)
    facts = joined(
        " · ",
        player == state.actor and not state.result and t("to decide"),
        t("{pips} pip", "{pips} pips", count=count, pips=count),
        length != 1 and sentences(t("Score"), f"{state.totals[player]}" + f"/{length}" * bool(length)),
    )
    name = name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}…"
    return h(
        f"g.checker.{side_class(near)}",
        h("circle.disc", cx=_MARGIN + 26, cy=y, r=24),
        look.has_names and h("text.name", name, x=_MARGIN + 70, y=y),
        h("text.end", facts, x=WIDTH - _MARGIN, y=y),
    )


def standalone(shapes: Sequence[Shape], view: BoardView) -> Markup:
    """An SVG file."""
    return h(
        "svg",
        h("title", t("Board")),
        h("desc", describe_position(view.state, view.scene.position, view.seating)),
        map(_element, shapes),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {WIDTH} {HEIGHT}",
        width=WIDTH // 2,
        height=HEIGHT // 2,
        stroke_linejoin="round",
    )


def _element(shape: Shape) -> Markup:
    style: dict[str, str | float] = {"fill": "none", "transform": f"matrix({_numbers(shape.matrix)})"}
    for name, paint in (("fill", shape.fill), ("stroke", shape.stroke)):
        if paint:
            style |= {name: paint.colour} | ({f"{name}_opacity": paint.opacity} if paint.opacity < 1 else {})
    if shape.stroke:
        style["stroke_width"] = shape.stroke_width
    if shape.dashes:
        style["stroke_dasharray"] = _numbers(shape.dashes)
    if font := shape.font:
        style |= {"font_size": font.size, "font_weight": font.weight, "font_family": font.family}
        return h("text", shape.content, y=font.size * BASELINE, text_anchor=font.anchor, **style)
    return h("path", d=shape.content, **style)


def _numbers(values: Sequence[float]) -> str:
    return " ".join(f"{round(value, 3):g}" for value in values)
