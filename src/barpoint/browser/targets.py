"""The board's invisible targets: what a test clicks, the keyboard moves over and a screen reader reads."""

from barpoint.browser.dom import Node, Region, by_id
from barpoint.rules.position import BAR, OFF, across
from barpoint.text import local
from barpoint.ui import drawing
from barpoint.ui.geometry import Box, Layout
from barpoint.ui.markup import join
from barpoint.ui.scene import Scene
from barpoint.ui.seating import Seating
from barpoint.ui.speech import describe_dice, describe_point

_NAMES = {OFF: "off", BAR: "bar"}
_POINTS = {_NAMES.get(point, str(point)): point for point in range(BAR + 1)}
# Left to right, as the arrow keys visit them on a board whose home side is the right.
_BOTTOM_ROW = (12, 11, 10, 9, 8, 7, BAR, 6, 5, 4, 3, 2, 1, OFF)
_ROWS = (tuple(_point if _point in _NAMES else across(_point) for _point in _BOTTOM_ROW), _BOTTOM_ROW)


def is_dice(node: Node) -> bool:
    return bool(node.id == "dice-control")


def point_of(node: Node) -> int | None:
    """The near player's number for the target that this node is, if it is one."""
    return _POINTS.get(node.getAttribute("data-point") or "")


class Targets:
    def __init__(self) -> None:
        layer = by_id("targets")
        layer.innerHTML = str(
            join(drawing.rect("rect", Box(0, 0, 0, 0), data_point=name, role="button", tabindex=-1) for name in _POINTS)
        )
        self._nodes = list(layer.children)
        layer.insertAdjacentHTML("beforeend", '<rect id="dice-control" display="none"></rect>')
        self._dice = Region("dice-control")
        self._labels = [""] * len(self._nodes)
        self._labelled: object = None
        self._placed: object = None
        self._row, self._current, self._mirrored = 1, 8, False
        self._nodes[self._current].setAttribute("tabindex", 0)

    def lay_out(self, layout: Layout) -> None:
        self._mirrored = layout.mirrored
        for point, node in enumerate(self._nodes):
            _place(node, layout.column(point))

    def follow(self, layout: Layout, scene: Scene) -> None:
        """The tray is that of the side on turn."""
        placed = (layout, scene.near_on_turn)
        if placed != self._placed:
            self._placed = placed
            _place(self._nodes[OFF], layout.column(OFF, scene.near_on_turn))

    def label(self, layout: Layout, scene: Scene, seating: Seating, numbers_stay: bool) -> None:
        self._label_dice(layout, scene)
        near_numbers = scene.near_on_turn or numbers_stay
        labelled = (scene.position, near_numbers, seating)
        if labelled != self._labelled:
            self._labelled = labelled
            for point, node in enumerate(self._nodes):
                label = describe_point(scene.position, point, seating, near_numbers)
                if label != self._labels[point]:
                    self._labels[point] = label
                    node.setAttribute("aria-label", str(local(label)))

    def _label_dice(self, layout: Layout, scene: Scene) -> None:
        """A screen reader finds the dice where they lie, and can swap them as a tap does."""
        box = drawing.dice_box(layout, scene.dice_near, len(scene.dice))
        attributes: dict[str, str | bool] = {
            **{name: f"{value:g}" for name, value in zip(box._fields, box, strict=True)},
            "display": "inline" if scene.dice else "none",
            "role": "button" if scene.can_swap else "img",
            "aria-label": str(local(describe_dice([die.face for die in scene.dice], scene.can_swap))),
            "tabindex": scene.can_swap and "0",
        }
        for name, value in attributes.items():
            self._dice.set(name, value)

    def focus(self, point: int | None = None) -> None:
        """One target at a time is in the tab order."""
        if point is not None:
            self._nodes[self._current].setAttribute("tabindex", -1)
            self._nodes[point].setAttribute("tabindex", 0)
            self._current = point
        self._nodes[self._current].focus()

    def move_focus(self, start: int, key: str) -> None:
        if start not in _NAMES:
            self._row = int(start in _BOTTOM_ROW)
        column = _ROWS[self._row].index(start)
        if key in ("ArrowUp", "ArrowDown"):
            self._row = int(key == "ArrowDown")
        else:
            column += 1 if (key == "ArrowRight") != self._mirrored else -1
        self.focus(_ROWS[self._row][column % len(_BOTTOM_ROW)])


def _place(node: Node, box: Box) -> None:
    for name, value in zip(box._fields, box, strict=True):
        node.setAttribute(name, value)
