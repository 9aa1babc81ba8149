"""Thirty checker nodes that live as long as the page and slide from point to point."""

from collections.abc import Iterator

from pyscript import window

from barpoint.browser.dom import Node, by_id
from barpoint.rules.position import BAR, CHECKERS, OFF, Position, Side
from barpoint.ui.drawing import checker_shapes, side_class
from barpoint.ui.geometry import Layout, Spot
from barpoint.ui.markup import h, join


class Checkers:
    def __init__(self) -> None:
        self._layer = by_id("checkers")
        self._stacks: dict[bool, list[list[Node]]] = {}
        self._lifted: tuple[bool, int, Spot] | None = None
        self._layout: Layout

    def lay_out(self, layout: Layout, position: Position) -> None:
        self._layout, self._lifted = layout, None
        sides = {True: position.mover, False: position.opponent}
        self._layer.innerHTML = str(
            join(h(f"g.checker.{side_class(near)}", checker_shapes(layout)) for near in sides for _ in range(CHECKERS))
        )
        nodes = iter(list(self._layer.children))
        for near, side in sides.items():
            self._stacks[near] = [[next(nodes) for _ in range(count)] for count in side]
            for point, stack in enumerate(self._stacks[near]):
                for index, node in enumerate(stack):
                    _slide(node, point, (0, 0), layout.slot(near, point, index))

    def move_to(self, position: Position, slide_ms: float) -> set[str]:
        """Slide to a position. Returns what happened: any of "move", "hit" and "off"."""
        moves = [
            (near, source, target)
            for near, side in ((True, position.mover), (False, position.opponent))
            for source, target in self._differences(near, side)
        ]
        for near, source, target in sorted(moves, key=lambda move: move[2] != BAR):
            node = self._stacks[near][source].pop()
            start = self._layout.slot(near, source, len(self._stacks[near][source]))
            duration = slide_ms
            if self._lifted and self._lifted[:2] == (near, source):
                start, duration, self._lifted = self._lifted[2], slide_ms / 3, None
            # A hit checker waits until the one that hits it has landed.
            delay = slide_ms if target == BAR and len(moves) > 1 else 0
            self._stacks[near][target].append(node)
            _slide(node, target, start, self._top(near, target), duration, delay)
        return {{BAR: "hit", OFF: "off"}.get(target, "move") for _, _, target in moves}

    def touch(self, near: bool, point: int) -> None:
        """Bring a point's top checker to the front while the finger rests, so that it is ready to move."""
        if stack := self._stacks[near][point]:
            window.barpointRaise(stack[-1])

    def lift(self, near: bool, point: int, spot: Spot) -> None:
        """Hold a point's top checker under the pointer."""
        if not self._stacks[near][point]:
            return
        self._lifted = (near, point, spot)
        _slide(self._stacks[near][point][-1], point, spot, spot)

    def put_back(self, slide_ms: float) -> None:
        """Return a lifted checker, unless a move has already taken it."""
        if self._lifted:
            (near, point, spot), self._lifted = self._lifted, None
            _slide(self._stacks[near][point][-1], point, spot, self._top(near, point), slide_ms)

    def finish(self) -> None:
        window.barpointFinish(self._layer)

    def _top(self, near: bool, point: int) -> Spot:
        return self._layout.slot(near, point, len(self._stacks[near][point]) - 1)

    def _differences(self, near: bool, side: Side) -> Iterator[tuple[int, int]]:
        """Plays arrive one step at a time, so pairing in order matters only when jumping about a replay."""
        surplus = [len(stack) - count for stack, count in zip(self._stacks[near], side, strict=True)]
        leaving = [point for point, extra in enumerate(surplus) for _ in range(extra)]
        arriving = [point for point, extra in enumerate(surplus) for _ in range(-extra)]
        return zip(leaving, arriving, strict=True)


def _slide(node: Node, point: int, start: Spot, end: Spot, duration: float = 0, delay: float = 0) -> None:
    window.barpointSlide(node, point == OFF, *start, *end, duration, delay)
