"""Charts that stretch to any width. Marks and labels are placed in percentages, so only the lines are distorted."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import pairwise
from math import ceil

from barpoint.ui.markup import Child, Markup, h, sends
from barpoint.ui.move_list import Show

_MOST_COLUMNS = 300
_PIXELS_PER_EVENT = 0.5  # Any less and the line is a blur, so a long match's chart scrolls.

Spot = tuple[float, float]
"""From the left and from the top, each from 0 to 1."""


def chances_chart(
    chances: Mapping[int, float],
    game_starts: Iterable[int],
    marks: Mapping[int, str],
    label: str,
    span: range,
    current: int | None = None,
) -> Markup:
    """Winning chances over a `span` of indexes in the log. A tap sends `Show` with the nearest."""

    def along(index: float) -> float:
        return (index - span.start) / max(len(span) - 1, 1)

    def spot_of(index: int) -> Spot:
        # A cube action has no chance of its own, so it takes that of a play beside it.
        near = next((chances[index + by] for by in (0, 1, -1, 2, -2, 3) if index + by in chances), 0.5)
        return along(index), 1 - near

    indexes = [index for index in chances if index in span]
    spots = [(0.0, 1 - chances[indexes[0]] if indexes else 0.5), *map(spot_of, indexes)]
    return _chart(
        "chances",
        label,
        (_upright("rule", along(index)) for index in game_starts if index in span[1:]),
        _stretched(h("path.area", d=f"{_path(spots)}V1000H0z"), h("path.line", d=_path(spots))),
        _level(0.5, "50%", at_end=True),
        current is not None and _upright("cursor", along(current)),
        _columns(indexes, along),
        (_mark(spot_of(index), kind, index) for index, kind in marks.items() if index in span),
        width=round(_PIXELS_PER_EVENT * len(span)),
    )


def rating_chart(ratings: Sequence[float], trend: Sequence[float], label: str) -> Markup:
    """A dot for each match and a line for the trend. Better play, a lower rating, is higher up."""
    usual = sorted(ratings)[int(0.95 * (len(ratings) - 1) + 0.5)]
    step = 5 * max(ceil(max(usual, *trend) * 1.05 / 20), 1)
    worst = 4 * step

    def spots(values: Sequence[float]) -> list[Spot]:
        return [((index + 0.5) / len(values), min(value / worst, 1)) for index, value in enumerate(values)]

    return _chart(
        "ratings",
        label,
        (_level(level / worst, str(level)) for level in range(0, worst + 1, step)),
        _stretched(h("path.line", d=_path(spots(trend)))),
        (h("circle.match", cx=_share(x), cy=_share(y), r=4.5) for x, y in spots(ratings)),
    )


def bar(end: float, start: float = 0) -> Markup:
    """A horizontal bar between two shares of the width, as decoration beside the figure that it pictures."""
    return _meter(min(start, end), abs(end - start), start > 0 and _upright("origin", start))


def interval(middle: float, reach: float) -> Markup:
    """A mean and how far from it the truth may lie, both as shares of the width. It is decoration, like `bar`."""
    start, end = max(middle - reach, 0), min(middle + reach, 1)
    return _meter(start, max(end - start, 0), _upright("origin", middle))


def _meter(left: float, width: float, origin: Child) -> Markup:
    fill = h("rect.fill", x=_share(left), width=_share(width), height="100%", rx=4)
    return h("svg.meter", h("rect.track", width="100%", height="100%", rx=4), fill, origin, aria_hidden="true")


def _chart(kind: str, label: str, *parts: Child, width: int | None = None) -> Markup:
    return h(f"svg.chart.{kind}", parts, role="img", aria_label=label, width=width)


def _stretched(*paths: Markup) -> Markup:
    return h("svg", paths, viewBox="0 0 1000 1000", preserveAspectRatio="none")


def _path(spots: Sequence[Spot]) -> str:
    return "M" + "L".join(f"{1000 * x:.1f} {1000 * y:.0f}" for x, y in spots)


def _share(fraction: float) -> str:
    return f"{100 * fraction:.2f}%"


def _level(y: float, text: str, at_end: bool = False) -> Child:
    label = h("text", text, x="99%" if at_end else "1%", y=_share(y), dy=-4, text_anchor="end" if at_end else None)
    return h("line.rule", x1=0, x2="100%", y1=_share(y), y2=_share(y)), label


def _upright(kind: str, x: float) -> Markup:
    return h(f"line.{kind}", x1=_share(x), x2=_share(x), y1=0, y2="100%")


def _columns(indexes: Sequence[int], along: Callable[[float], float]) -> Child:
    shown = indexes[:: ceil(len(indexes) / _MOST_COLUMNS) or 1]
    edges = [0, *(along((left + right) / 2) for left, right in pairwise(shown)), *map(along, shown[-1:])]
    return [
        h("rect.tap", x=_share(left), width=_share(right - left), height="100%", **sends(Show(index)))
        for index, (left, right) in zip(shown, pairwise(edges), strict=True)
    ]


def _mark(spot: Spot, kind: str, index: int) -> Markup:
    x, y = map(_share, spot)
    return h("g", h("circle.tap", cx=x, cy=y, r=11), h(f"circle.{kind}", cx=x, cy=y, r=4.5), **sends(Show(index)))
