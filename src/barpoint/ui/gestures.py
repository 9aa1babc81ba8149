"""What a tap means where it lands on no checker. Each presses a button, so it works exactly when that does."""

import math
from enum import Enum, auto

from barpoint.rules.position import BAR, OFF
from barpoint.ui import drawing
from barpoint.ui.geometry import POINT, RADIUS, Layout, Spot
from barpoint.ui.scene import Scene

_CUBE_REACH = 75


class Touched(Enum):
    DICE = auto()
    CUBE = auto()
    FELT = auto()
    """Where no checker stands: the half that the dice are thrown on, or between the points' tips."""


def touched(layout: Layout, scene: Scene, spot: Spot) -> Touched | None:
    are_dice_to_play = bool(scene.dice) and scene.dice_near == scene.near_on_turn and not scene.trail
    if are_dice_to_play and drawing.dice_box(layout, scene.dice_near, len(scene.dice)).holds(*spot):
        return Touched.DICE
    if scene.cube and not scene.cube.offered and math.dist(layout.cube_spot(scene.cube.near), spot) < _CUBE_REACH:
        return Touched.CUBE
    point = layout.point_at(*spot, scene.near_on_turn)
    if point in (None, BAR, OFF) or _is_on_checkers(layout, scene, spot):
        return None
    is_in_the_middle = abs(spot[1] - layout.height / 2) < layout.height / 2 - layout.edge - layout.point_length + POINT
    return Touched.FELT if is_in_the_middle or layout.half(right=scene.near_on_turn).holds(*spot) else None


def _is_on_checkers(layout: Layout, scene: Scene, spot: Spot) -> bool:
    return any(
        math.dist(layout.slot(near, point, index), spot) < 1.5 * RADIUS
        for near, side in ((True, scene.position.mover), (False, scene.position.opponent))
        for point in range(1, BAR)
        for index in range(side[point])
    )
