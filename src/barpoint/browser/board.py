"""The live SVG board. It draws the scenes that it is handed, and knows no rules."""

import asyncio
from collections import deque
from collections.abc import Callable, Iterable

from pyodide.ffi import create_proxy
from pyscript import window

from barpoint.browser.checkers import Checkers
from barpoint.browser.dom import Region, by_id
from barpoint.browser.targets import Targets
from barpoint.storage.preferences import Preferences
from barpoint.ui import drawing, marks
from barpoint.ui.geometry import WIDE, layout_for
from barpoint.ui.scene import Frame, Scene

_OWN_STEP_MS, _OPPONENT_STEP_MS = 200, 280


class Board:
    def __init__(self, preferences: Preferences, play_sound: Callable[[str], None]) -> None:
        self.svg = Region("board")
        self.layout = WIDE
        self.scene = Scene()
        """The scene to rest on once any frames have been shown."""
        self.numbers_stay = False
        self.targets = Targets()
        self._layers = {
            name: Region(name, morph=False)
            for name in ("frame", "numbers", "spotlights", "cube", "dice", "marks", "reach")
        }
        self._checkers = Checkers()
        self._felt = Region("felt")
        self._shown = self.scene
        self._slid: set[str] = set()
        self._frames: deque[Frame] = deque()
        self._timer: asyncio.TimerHandle | None = None
        self._settled = asyncio.Event()
        self._settled.set()
        self._play_sound = play_sound
        self._preferences = preferences
        by_id("poster").remove()
        self._lay_out(force=True)
        window.ResizeObserver.new(create_proxy(lambda *_: self._lay_out())).observe(by_id("felt"))

    def use(self, preferences: Preferences) -> None:
        self._preferences = preferences
        self._lay_out()

    def show(self, scene: Scene) -> None:
        self.scene = scene
        if self._timer is None:
            self._draw(scene, _OWN_STEP_MS)

    def slide_to(self, scene: Scene) -> bool:
        """Move the checkers alone, leaving the rest of the scene to `show`. Returns whether any moved."""
        if self._timer or scene.position == self.scene.position:
            return False
        self.scene = scene
        self._slid |= self._checkers.move_to(scene.position, _OWN_STEP_MS * self._preferences.pace)
        return True

    def throw_dice(self, scene: Scene) -> None:
        """Show the dice alone, leaving the rest of the scene to `show`."""
        self.scene = scene
        if self._timer is None:
            self._layers["dice"].set("data-thrown", _is_new_roll(self._shown, scene))
            self._layers["dice"].show(drawing.dice(self.layout, scene.dice, scene.dice_near))

    def prepare(self, scene: Scene) -> None:
        drawing.dice(self.layout, scene.dice, scene.dice_near)  # It is cached.

    def play(self, frames: Iterable[Frame]) -> None:
        """Show these one after another, then the latest scene."""
        if self._preferences.pace:
            self._frames.extend(frames)
        if self._frames and self._timer is None:
            self._settled.clear()
            self._felt.set("data-busy", True)
            self._next_frame()

    def finish(self) -> None:
        """Cut any animation short, so that input meets the board as it really is."""
        if self._timer:
            self._timer.cancel()
            self._frames.clear()
            self._settle()
        self._checkers.finish()

    @property
    def is_busy(self) -> bool:
        return self._timer is not None

    async def settled(self) -> None:
        await self._settled.wait()

    def touch(self, point: int) -> None:
        self._checkers.touch(self.scene.near_on_turn, point)

    def lift(self, point: int, x: float, y: float) -> None:
        self._checkers.lift(self.scene.near_on_turn, point, (x, y))

    def show_reach(self, reachable: dict[int, bool]) -> None:
        self._layers["reach"].show(marks.targets(self.layout, self.scene, reachable))

    def put_back(self) -> None:
        self._checkers.put_back(_OWN_STEP_MS * self._preferences.pace)

    def _next_frame(self) -> None:
        if not self._frames:
            self._settle()
            return
        scene, hold_ms = self._frames.popleft()
        self._timer = asyncio.get_event_loop().call_later(hold_ms * self._preferences.pace / 1000, self._next_frame)
        self._draw(scene, _OPPONENT_STEP_MS)

    def _settle(self) -> None:
        self._timer = None
        self._felt.set("data-busy", False)
        self._settled.set()
        self._draw(self.scene, _OWN_STEP_MS)

    def _draw(self, scene: Scene, step_ms: float) -> None:
        if scene == self._shown and not self._slid:
            return
        before, self._shown = self._shown, scene
        happened = self._slid | self._checkers.move_to(scene.position, step_ms * self._preferences.pace)
        self._slid = set()
        is_new_roll = _is_new_roll(before, scene) and not happened
        self._layers["dice"].set("data-thrown", is_new_roll)
        self._decorate(scene)
        if is_new_roll:
            happened.add("roll")
        if scene.cube and scene.cube.offered and scene.cube != before.cube:
            happened.add("cube")
        if sound := next((name for name in ("cube", "hit", "off", "move", "roll") if name in happened), None):
            self._play_sound(sound)

    def _decorate(self, scene: Scene) -> None:
        layout, layers = self.layout, self._layers
        layers["numbers"].show(drawing.numbers(layout, scene.near_on_turn or self.numbers_stay))
        layers["spotlights"].show(marks.spotlights(layout, scene))
        layers["cube"].show(drawing.cube(layout, scene.cube))
        layers["dice"].show(drawing.dice(layout, scene.dice, scene.dice_near))
        layers["marks"].show(marks.marks(layout, scene))
        self.targets.follow(layout, scene)

    def _lay_out(self, force: bool = False) -> None:
        box = self._felt.node.getBoundingClientRect()
        layout = layout_for(box.width, box.height, self._preferences.direction == "left")
        if force or (box.width and layout != self.layout):
            self.layout = layout
            self.svg.set("viewBox", f"0 0 {layout.width} {layout.height}")
            self._layers["frame"].show(drawing.frame(layout))
            self._checkers.lay_out(layout, self._shown.position)
            self.targets.lay_out(layout)
            self._decorate(self._shown)


def _is_new_roll(before: Scene, after: Scene) -> bool:
    return bool(after.dice) and not after.trail and _roll_of(after) != _roll_of(before)


def _roll_of(scene: Scene) -> tuple[bool, frozenset[int]]:
    return scene.dice_near, frozenset(die.face for die in scene.dice)
