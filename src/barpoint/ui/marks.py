"""What is drawn on the board besides its parts: counts, the last play, arrows, targets and spotlights."""

import math
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from barpoint.rules.position import BAR, OFF, Side, across
from barpoint.ui import drawing
from barpoint.ui.geometry import BAR_SHOWN, RADIUS, STACK_SHOWN, Layout, Spot
from barpoint.ui.markup import Child, Markup, h, join
from barpoint.ui.scene import Arrows, Scene


def marks(layout: Layout, scene: Scene) -> Markup:
    near = scene.near_on_turn
    side = _side(scene, near)
    return join(
        _trail(layout, scene),
        (_circle("movable", layout.slot(near, point, side[point] - 1), RADIUS) for point in sorted(scene.movable)),
        _counts(layout, scene),
        (_arrows(layout, near, side, arrows) for arrows in scene.arrows),
    )


def spotlights(layout: Layout, scene: Scene) -> Markup:
    """These go under the checkers and dice."""
    return join(_spotlight(layout, scene.near_on_turn, point) for point in sorted(scene.spotlight))


def targets(layout: Layout, scene: Scene, reachable: dict[int, bool]) -> Markup:
    """Dots where a dragged checker may land, and rings where it would hit."""
    near = scene.near_on_turn
    side = _side(scene, near)
    return join(
        drawing.rect("rect.target-tray", layout.tray(near), rx=10)
        if point == OFF
        else _circle(
            "target-hit" if hit else "target", layout.slot(near, point, side[point]), RADIUS + 4 if hit else 20
        )
        for point, hit in reachable.items()
    )


def picture(layout: Layout, scene: Scene, label: str, selector: str = "svg.board") -> Markup:
    """A whole board that does not move, for diagrams. With no label it is decoration."""
    return h(
        selector,
        drawing.frame(layout),
        label and h("g.numbers", drawing.numbers(layout, scene.near_on_turn)),
        spotlights(layout, scene),
        drawing.still_checkers(layout, scene.position),
        drawing.cube(layout, scene.cube),
        drawing.dice(layout, scene.dice, scene.dice_near),
        marks(layout, scene),
        viewBox=f"0 0 {layout.width} {layout.height}",
        role="img" if label else None,
        aria_label=label or None,
        aria_hidden=None if label else "true",
    )


def _side(scene: Scene, near: bool) -> Side:
    return scene.position.mover if near else scene.position.opponent


@lru_cache(maxsize=512)
def _circle(kind: str, spot: Spot, radius: int) -> Markup:
    return h(f"circle.{kind}", cx=spot[0], cy=spot[1], r=radius)


def _spotlight(layout: Layout, near: bool, point: int) -> Markup:
    column = point if near or point in (OFF, BAR) else across(point)
    return drawing.rect("rect.spotlight", layout.tray(near) if point == OFF else layout.column(column), rx=10)


def _counts(layout: Layout, scene: Scene) -> Iterator[Markup]:
    for near in (True, False):
        for point, count in enumerate(_side(scene, near)):
            if point != OFF and count > (BAR_SHOWN if point == BAR else STACK_SHOWN):
                x, y = layout.slot(near, point, count)
                yield h(f"text.count.{drawing.side_class(near)}", count, x=x, y=y)


def _trail(layout: Layout, scene: Scene) -> Iterator[Markup]:
    """An outline where each checker left, and a dot on each that arrived."""
    near, side = scene.dice_near, _side(scene, scene.dice_near)
    change = Counter(step.target for step in scene.trail)
    change.subtract(step.source for step in scene.trail)
    for point, gained in change.items():
        shown = 0 if point == OFF else BAR_SHOWN if point == BAR else STACK_SHOWN
        for index in range(side[point], min(side[point] - gained, shown)):
            yield _circle("left", layout.slot(near, point, index), RADIUS - 8)
        top = min(side[point], shown - (side[point] > shown))
        for index in range(max(top - gained, 0), top):
            yield _circle("arrived", layout.slot(near, point, index), 12)


def _arrows(layout: Layout, near: bool, side: Side, arrows: Arrows) -> Child:
    counts = list(side)
    spots: dict[tuple[int, int], tuple[list[Spot], list[Spot]]] = {}
    for step in arrows.steps:
        starts, ends = spots.setdefault((step.source, step.target), ([], []))
        counts[step.source] -= 1
        starts.append(layout.slot(near, step.source, counts[step.source]))
        ends.append(layout.slot(near, step.target, counts[step.target]))
        counts[step.target] += 1
    # Checkers that go the same way are paired in order, so that their arrows do not cross.
    pairs = (pair for starts, ends in spots.values() for pair in zip(sorted(starts), sorted(ends), strict=True))
    return [_arrow(start, end, arrows.kind) for start, end in pairs]


def _arrow(start: Spot, end: Spot, kind: str) -> Markup:
    length = math.dist(start, end)
    angle = math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))
    shaft = f"M0 0H{max(length - 44, 1):.0f}"
    # Played arrows run a little to one side, so that a step shared with the best play still shows.
    aside = 18 if kind == "played" else 0
    return h(
        f"g.arrow.{kind}",
        h("path.outline", d=shaft),
        h("path.shaft", d=shaft),
        h("path.head", d=f"M{length:.0f} 0l-50 -27v54z"),
        transform=f"{drawing.at(start)} rotate({angle:.1f}) translate(0 {aside})",
    )
