"""Taps, drags and swipes on the board, turned into moves in the mover's own numbering."""

import math
from dataclasses import dataclass

from pyscript import document

from barpoint.browser.board import Board
from barpoint.browser.dom import Event, Node, by_id, listen
from barpoint.browser.targets import is_dice, point_of
from barpoint.rules.position import BAR, OFF, across
from barpoint.runtime.app import App
from barpoint.session.pending_play import Drag, Move, Swap, Tap
from barpoint.ui.actions import Done, Roll, Swipe
from barpoint.ui.geometry import POINT, Layout, Spot
from barpoint.ui.gestures import Touched, touched

_DRAG_AFTER_PX = {"mouse": 3, "touch": 8}
_SWIPE_PX = 40
_SLIP_MS = 300
_OWN_CLICK_MS = 700
_DOUBLE_TAP_MS = 500
_NOTHING = "nothing"
_PREPARED = {"roll": Roll(), "done": Done()}


@dataclass
class _Press:
    pointer: int
    point: int
    began: float
    origin: Spot
    corner: Spot
    scale: float
    reach: dict[int, bool]
    is_dragging: bool = False

    def spot(self, event: Event) -> Spot:
        return (event.clientX - self.corner[0]) / self.scale, (event.clientY - self.corner[1]) / self.scale


class Pointer:
    def __init__(self, app: App, board: Board) -> None:
        self._app, self._board = app, board
        self._press: _Press | None = None
        self._gesture: tuple[str, Spot] | None = None
        self._last_gesture: Spot | None = None
        self._released_at = -math.inf
        handlers = {"pointerdown": self._down, "pointermove": self._move, "pointerup": self._up, "click": self._click}
        for kind, handler in {**handlers, "pointercancel": self._cancel, "contextmenu": self._menu}.items():
            listen(board.svg.node, kind, handler, app.warn)
        listen(
            by_id("dock"), "pointerdown", lambda event: self._prepare(event.target.getAttribute("data-do")), app.warn
        )

    def press(self, target: Node) -> None:
        """A point or the dice, by a key or a screen reader."""
        if (point := point_of(target)) is not None:
            self.play(Tap(self._own(point)))
        elif is_dice(target):
            self.play(Swap())

    def play(self, move: Move) -> None:
        self._board.finish()
        self._move_checker(move)
        self._app.render()

    @property
    def takes_moves(self) -> bool:
        return bool(self._app.board_view and self._app.board_view.reach)

    def _prepare(self, action: str) -> None:
        if message := _PREPARED.get(str(action)):
            self._board.finish()
            self._app.prepare(message)

    def _move_checker(self, move: Move) -> None:
        if self.takes_moves:
            self._app.send(move)

    def _own(self, near_point: int) -> int:
        return near_point if self._board.scene.near_on_turn or near_point in (OFF, BAR) else across(near_point)

    def _down(self, event: Event) -> None:
        if event.button or not event.isPrimary:
            return
        self._cancel(event)
        self._board.finish()
        near_point = point_of(event.target)
        matrix = self._board.svg.node.getScreenCTM()
        spot = (event.clientX - matrix.e) / matrix.a, (event.clientY - matrix.f) / matrix.a
        if (gesture := self._gesture_at(spot, event.timeStamp)) or near_point is None:
            self._gesture = (gesture, spot) if gesture else None
            self._prepare(gesture)
            return
        point = self._own(near_point)
        view = self._app.board_view
        reach = dict(view.reach(point)) if view and view.reach else {}
        self._press = _Press(
            event.pointerId,
            near_point,
            event.timeStamp,
            (event.clientX, event.clientY),
            (matrix.e, matrix.f),
            matrix.a,
            reach,
        )
        event.target.setPointerCapture(event.pointerId)
        self._board.touch(point)
        self._board.show_reach(reach)
        if reach:
            self._app.prepare(Tap(point))

    def _gesture_at(self, spot: Spot, time: float) -> str:
        """The action that a tap there stands for, if it is no move."""
        if (
            self._last_gesture
            and time - self._released_at < _DOUBLE_TAP_MS
            and math.dist(spot, self._last_gesture) < POINT
        ):
            return _NOTHING  # What lies there now has only just appeared.
        self._last_gesture, board = None, self._board
        if not self.takes_moves or (board.scene.movable and not _near_the_middle(board.layout, spot)):
            return ""
        match touched(board.layout, board.scene, spot):
            case Touched.DICE if _is_offered("done"):
                return "done"
            case Touched.FELT | Touched.DICE if _is_offered("roll"):
                return "roll"
            case Touched.DICE:
                return "swap" if board.scene.can_swap else _NOTHING
            case Touched.CUBE if _is_offered("double"):
                return "ask_to_double"
        return ""

    def _finish_gesture(self, action: str, spot: Spot, event: Event) -> None:
        self._released_at, self._gesture = event.timeStamp, None
        if action != _NOTHING:
            self._last_gesture = None if action == "swap" else spot
            self._app.press(action)
        if action in ("roll", "done") and not self._app.preferences.knows_taps:
            self._app.set_preferences({"knows_taps": True})

    def _move(self, event: Event) -> None:
        press = self._press
        if press is None or event.pointerId != press.pointer:
            return
        distance = math.dist(press.origin, (event.clientX, event.clientY))
        press.is_dragging = press.is_dragging or distance > _DRAG_AFTER_PX.get(event.pointerType, 8)
        if press.is_dragging and press.reach:
            self._board.lift(self._own(press.point), *press.spot(event))

    def _up(self, event: Event) -> None:
        press = self._press
        if self._gesture and event.isPrimary:
            self._finish_gesture(*self._gesture, event)
        if press is None or event.pointerId != press.pointer:
            return
        self._press, self._released_at = None, event.timeStamp
        board, screen = self._board, self._app.screen
        target = board.layout.point_at(*press.spot(event), board.scene.near_on_turn) if press.is_dragging else None
        sideways = event.clientX - press.origin[0]
        try:
            # A finger that slips a little within its point still meant a tap; one that came back changed its mind.
            slipped = target == press.point and event.timeStamp - press.began < _SLIP_MS
            if not press.is_dragging or slipped:
                self._move_checker(Tap(self._own(press.point)))
            elif abs(sideways) > _SWIPE_PX and screen and screen.handles(Swipe) and not press.reach:
                screen.send(Swipe(forward=sideways < 0))
            elif target is not None and target != press.point:
                self._move_checker(Drag(self._own(press.point), self._own(target)))
            self._app.render_step()
        finally:
            board.put_back()
            self._app.display.after_paint(self._hide_reach)

    def _hide_reach(self) -> None:
        if self._press is None:
            self._board.show_reach({})

    def _cancel(self, _: Event) -> None:
        self._press = self._gesture = None
        self._board.put_back()
        self._hide_reach()

    def _click(self, event: Event) -> None:
        """Screen readers and voice control click with no pointer events before it."""
        if event.timeStamp - self._released_at > _OWN_CLICK_MS:
            self.press(event.target)
        self._released_at = self._released_at if self._last_gesture else -math.inf

    def _menu(self, event: Event) -> None:
        event.preventDefault()  # A long press would open it in mid-drag.


def _is_offered(action: str) -> bool:
    """In a drill, not doubling is an answer, which a stray tap must not give. Its button is not the primary one."""
    return bool(document.querySelector(f"#dock .spot-{action}{'.primary' * (action == 'roll')}:enabled"))


def _near_the_middle(layout: Layout, spot: Spot) -> bool:
    return abs(spot[1] - layout.height / 2) < layout.die_size
