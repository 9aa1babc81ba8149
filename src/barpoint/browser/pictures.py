"""A diagram as shapes that stand without the page's CSS, and those shapes as a PNG.

The page's policy forbids loading an image from a blob, which is the usual way from SVG to a canvas.
"""

import asyncio
import re
from collections.abc import Iterator, Sequence
from typing import Any

from pyodide.ffi import create_once_callable
from pyscript import document, window

from barpoint.browser.dom import Node, to_js
from barpoint.browser.sharing import blob_of, download
from barpoint.errors import BarpointError
from barpoint.text import t
from barpoint.ui.diagram import BASELINE, HEIGHT, WIDTH, Font, Paint, Shape, standalone
from barpoint.ui.markup import Markup
from barpoint.ui.views import BoardView

_ALIGNMENTS = {"start": "left", "middle": "center", "end": "right"}


async def save_picture(name: str, diagram: Markup, board: BoardView) -> None:
    shapes = shapes_of(diagram)
    is_png = name.endswith(".png")
    download(name, await png_of(shapes) if is_png else blob_of([str(standalone(shapes, board))], "image/svg+xml"))


def shapes_of(diagram: Markup) -> list[Shape]:
    """It is put in the page for a moment, out of sight, to learn how the theme paints it."""
    holder = document.createElement("div")
    holder.className, holder.innerHTML = "offstage", str(diagram)
    document.body.appendChild(holder)
    try:
        return list(_shapes(holder.firstElementChild, 1.0))
    finally:
        holder.remove()


async def png_of(shapes: Sequence[Shape]) -> Any:
    canvas = document.createElement("canvas")
    canvas.width, canvas.height = WIDTH, HEIGHT
    pen = canvas.getContext("2d")
    pen.lineJoin = "round"
    for shape in shapes:
        _draw(pen, shape)
    made: asyncio.Future[Any] = asyncio.get_event_loop().create_future()
    canvas.toBlob(create_once_callable(lambda blob: None if made.done() else made.set_result(blob)), "image/png")
    if not (blob := await made):
        raise BarpointError(t("This browser could not make the picture. Save it as SVG instead."))
    return blob


def _shapes(node: Node, opacity: float) -> Iterator[Shape]:
    style = window.getComputedStyle(node)
    if style.display == "none":
        return
    opacity *= float(style.opacity)
    if node.tagName in ("svg", "g"):
        for child in node.children:
            yield from _shapes(child, opacity)
        return
    matrix, font = node.getCTM(), None
    if node.tagName == "text":
        matrix = matrix.translate(_number(node, "x"), _number(node, "y"))
        font = Font(_floats(style.fontSize)[0], style.fontWeight, style.fontFamily, style.textAnchor)
    yield Shape(
        node.textContent if font else _outline(node),
        (matrix.a, matrix.b, matrix.c, matrix.d, matrix.e, matrix.f),
        _paint(style.fill, opacity * float(style.fillOpacity)),
        _paint(style.stroke, opacity * float(style.strokeOpacity)),
        _floats(style.strokeWidth)[0],
        _floats(style.strokeDasharray),
        font,
    )


def _outline(node: Node) -> str:
    if node.tagName == "path":
        return str(node.getAttribute("d"))
    if node.tagName == "circle":
        x, y, r = (_number(node, name) for name in ("cx", "cy", "r"))
        return f"M{x - r:g} {y:g}a{r:g} {r:g} 0 1 0 {2 * r:g} 0a{r:g} {r:g} 0 1 0 {-2 * r:g} 0z"
    x, y, width, height, r = (_number(node, name) for name in ("x", "y", "width", "height", "rx"))
    across, down, corner = width - 2 * r, height - 2 * r, f"a{r:g} {r:g} 0 0 1"
    return (
        f"M{x + r:g} {y:g}h{across:g}{corner} {r:g} {r:g}v{down:g}{corner} {-r:g} {r:g}"
        f"h{-across:g}{corner} {-r:g} {-r:g}v{-down:g}{corner} {r:g} {-r:g}z"
    )


def _number(node: Node, name: str) -> float:
    return float(node.getAttribute(name) or 0)


def _floats(text: str) -> tuple[float, ...]:
    return tuple(map(float, re.findall(r"\d*\.?\d+", text)))


def _paint(computed: str, opacity: float) -> Paint | None:
    if not computed.startswith("rgb"):
        return None
    red, green, blue, alpha, *_ = (*_floats(computed), 1.0)
    return Paint(f"#{round(red):02x}{round(green):02x}{round(blue):02x}", alpha * opacity)


def _draw(pen: Any, shape: Shape) -> None:
    pen.setTransform(*shape.matrix)
    outline = None if shape.font else window.Path2D.new(shape.content)
    if shape.fill:
        pen.fillStyle, pen.globalAlpha = shape.fill
        if font := shape.font:
            pen.font, pen.textAlign = f"{font.weight} {font.size}px {font.family}", _ALIGNMENTS[font.anchor]
            pen.fillText(shape.content, 0, font.size * BASELINE)
        else:
            pen.fill(outline)
    if shape.stroke and outline:
        pen.strokeStyle, pen.globalAlpha = shape.stroke
        pen.lineWidth = shape.stroke_width
        pen.setLineDash(to_js(shape.dashes))
        pen.stroke(outline)
