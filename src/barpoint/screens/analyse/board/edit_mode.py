"""What taps, drags and typed moves do to a position that is being set up."""

from dataclasses import dataclass, replace

from barpoint.formats.notation import parse_hops
from barpoint.rules.errors import ImpossiblePositionError
from barpoint.rules.position import BAR, OFF, Position, across
from barpoint.session.pending_play import Drag, Move, Tap, Type
from barpoint.text import t


@dataclass(frozen=True, slots=True)
class EditMode:
    position: Position
    """Its mover is the player in whose numbering the board is shown."""
    tap_adds: str = "mover"
    """Or "opponent", or nothing where a tap removes a checker."""

    def after(self, move: Move) -> "EditMode":
        position = self.position
        match move:
            case Tap(point) if self.tap_adds == "mover":
                position = _added(position, point)
            case Tap(point) if self.tap_adds:
                position = _added(position.turned(), for_other(point)).turned()
            case Tap(point):
                position = _dragged(position, point, OFF)
            case Drag(source, target):
                position = _dragged(position, source, target)
            case Type(text):
                for source, target in parse_hops(text)[0]:
                    position = _dragged(position, source, target)
        return replace(self, position=position)

    def targets(self, source: int) -> dict[int, bool]:
        if not self.position.mover[source]:
            return {}
        others = {point: _opponents(self.position, point) for point in range(1, BAR) if point != source}
        return {point: count == 1 for point, count in others.items() if count < 2} | {OFF: False}


def for_other(point: int) -> int:
    """The other player's number for a point. The bar and the tray are the same for both."""
    return point if point in (OFF, BAR) else across(point)


def _opponents(position: Position, point: int) -> int:
    return position.opponent[across(point)] if OFF < point < BAR else 0


def _added(position: Position, point: int) -> Position:
    """One more of the mover's checkers on a point, or one fewer of the opponent's if they stand there."""
    if point == OFF:
        raise ImpossiblePositionError(t("Checkers that are not on the board count as borne off."))
    if _opponents(position, point):
        return _dragged(position, point, OFF)
    if not position.mover[OFF]:
        raise ImpossiblePositionError(t("All 15 are on the board. Drag one here, or remove one first."))
    return _dragged(position, OFF, point)


def _dragged(position: Position, source: int, target: int) -> Position:
    """Whichever checker stands at `source`; on the bar or in the tray, the mover's first. A blot is hit, as in play."""
    if not position.mover[source]:
        if not position.opponent[for_other(source)]:
            raise ImpossiblePositionError(t("There is no checker there."))
        return _dragged(position.turned(), for_other(source), for_other(target)).turned()
    own, other = list(position.mover), list(position.opponent)
    own[source] -= 1
    own[target] += 1
    if _opponents(position, target) > 1:
        raise ImpossiblePositionError(t("Both sides cannot stand on one point."))
    if _opponents(position, target):
        other[across(target)], other[BAR] = 0, other[BAR] + 1
    return Position(tuple(own), tuple(other))
