"""The board input mode for an illegal play that stood: checkers move with no regard to the dice.

Points are the mover's own.
"""

from dataclasses import dataclass, replace
from functools import reduce

from barpoint.formats.notation import parse_hops
from barpoint.rules.dice import Dice
from barpoint.rules.errors import IllegalPlayError
from barpoint.rules.events import IllegalPlay, Play
from barpoint.rules.plays import Step, Steps, hits, legal_plays, stepped
from barpoint.rules.position import BAR, OFF, Position, across
from barpoint.rules.turn import closed
from barpoint.session.pending_play import Drag, Move, Tap, Type, Undo
from barpoint.text import t


@dataclass(frozen=True, slots=True)
class FreeMoves:
    start: Position
    steps: Steps = ()
    """Each "die" is the distance moved, which may be any number."""
    held: int | None = None
    """The point that was tapped first."""

    @property
    def position(self) -> Position:
        return reduce(stepped, self.steps, self.start)

    def after(self, move: Move) -> "FreeMoves":
        match move:
            case Undo():
                return FreeMoves(self.start, self.steps[:-1] if self.held is None else self.steps)
            case Tap(point) if self.held is None:
                self._check_source(point)
                return replace(self, held=point)
            case Tap(point) if self.held is not None:
                return replace(self, held=None) if point == self.held else self._moved(self.held, point)
            case Drag(source, target):
                return self._moved(source, target)
            case Type(text):
                return reduce(lambda moves, hop: moves._moved(*hop), parse_hops(text)[0], FreeMoves(self.start))
        return self

    def targets(self, source: int) -> dict[int, bool]:
        position = self.position
        points = range(BAR) if position.mover[source] else ()
        free = (point for point in points if point != source and not _is_closed(position, point))
        return {point: hits(position, Step(source, source - point)) for point in free}

    def event(self, dice: Dice) -> Play | IllegalPlay:
        """What turns out to be legal is recorded as such."""
        plays, position = legal_plays(self.start, dice), self.position
        if not plays and position == self.start:
            return Play()
        return next((Play(play.steps) for play in plays if play.position == position), IllegalPlay(position))

    def _moved(self, source: int, target: int) -> "FreeMoves":
        self._check_source(source)
        if target == BAR:
            raise IllegalPlayError(t("A checker goes to the bar only when it is hit."))
        if _is_closed(self.position, target):
            raise IllegalPlayError(closed(target))
        return FreeMoves(self.start, (*self.steps, Step(source, source - target)))

    def _check_source(self, point: int) -> None:
        if not self.position.mover[point]:
            raise IllegalPlayError(t("Tap one of your own checkers to move it."))


def _is_closed(position: Position, point: int) -> bool:
    return point != OFF and position.opponent[across(point)] > 1
