"""The play that the player is making, and what a tap, a drag or typed moves do with it. Points are the mover's own."""

from dataclasses import dataclass, replace

from barpoint.formats.notation import parse_hops, parse_play
from barpoint.msg import Msg
from barpoint.rules.errors import IllegalPlayError
from barpoint.rules.plays import Step, Steps, hits, sources
from barpoint.rules.position import BAR, HOME, OFF, across, rearmost
from barpoint.rules.state import State
from barpoint.rules.turn import ENTER_FIRST, NOT_ALL_HOME, Turn, closed
from barpoint.text import t


class Tap(Msg):
    point: int


class Drag(Msg):
    source: int
    target: int


class Type(Msg):
    text: str


class Swap(Msg):
    """Play the other die first."""


class Undo(Msg):
    """Take back one step."""


Move = Tap | Drag | Type | Swap | Undo


@dataclass(frozen=True, slots=True)
class PendingPlay:
    turn: Turn
    swapped: bool = False

    @property
    def order(self) -> tuple[int, ...]:
        """The distinct unused dice, in the order that a tap tries them."""
        dice = tuple(dict.fromkeys(self.turn.unused))
        return dice[::-1] if self.swapped else dice

    def after(self, move: Move) -> "PendingPlay":
        """Raises a BarpointError that tells the player why a move is refused."""
        match move:
            case Swap():
                return replace(self, swapped=not self.swapped) if len(self.order) > 1 else self
            case Undo():
                return replace(self, turn=self.turn.undone())
            case Type(text):
                return self._typed(text)
        if self.turn.is_complete:
            played = t("Your roll is played. Press Done, or Undo to change it.")
            raise IllegalPlayError(played if self.turn.steps else t("No checker can move with this roll."))
        if isinstance(move, Tap):
            return replace(self, turn=self._tapped(move.point))
        return replace(self, turn=self._dragged(move.source, move.target))

    def targets(self, source: int) -> dict[int, bool]:
        """Every point that a checker can reach with one die or several, and whether it hits there."""
        position = self.turn.position
        return {target: hits(position, Step(source, source - target)) for target in self._routes(source)}

    def _routes(self, source: int) -> dict[int, Turn]:
        """The route to each target: fewest dice, then no hit on the way, then the dice in their shown order.

        A player who wants the hit stops on the blot first.
        """
        best: dict[int, Turn] = {}
        frontier = [(source, self.turn)]
        while frontier:
            reached = [
                (step.target, turn.after(step))
                for point, turn in frontier
                for step in (Step(point, die) for die in self.order)
                if step in turn.legal_steps
            ]
            # Of two dice that both bear a checker off, the smaller leaves the more useful one.
            reached.sort(key=lambda end: (end[1].position.opponent[BAR], end[1].steps[-1].die if end[0] == OFF else 0))
            for target, turn in reached:
                best.setdefault(target, turn)
            frontier = reached
        return best

    def _dragged(self, source: int, target: int) -> Turn:
        if turn := self._routes(source).get(target):
            return turn
        direct = [Step(source, die) for die in self.order if Step(source, die).target == target]
        position = self.turn.position
        if direct or not position.mover[source] or (position.mover[BAR] and source != BAR):
            raise IllegalPlayError(self.turn.why_not(direct[0] if direct else Step(source, self.order[0])))
        if target > source:
            raise IllegalPlayError(t("Checkers move only forward, toward your home board."))
        if target == OFF and rearmost(position.mover) > HOME:
            raise IllegalPlayError(NOT_ALL_HOME)
        if target != OFF and position.opponent[across(target)] > 1:
            raise IllegalPlayError(closed(target))
        if target == OFF:
            raise IllegalPlayError(t("These dice cannot take that checker off."))
        raise IllegalPlayError(t("These dice cannot take that checker to the {point} point.", point=str(target)))

    def _tapped(self, point: int) -> Turn:
        turn, position = self.turn, self.turn.position
        if point == OFF:
            steps = [step for die in self.order for step in turn.legal_steps if step.die == die and step.target == OFF]
            if not steps:
                all_home = rearmost(position.mover) <= HOME
                raise IllegalPlayError(t("These dice cannot bear a checker off yet.") if all_home else NOT_ALL_HOME)
            return turn.after(steps[0])
        for die in self.order:
            if Step(point, die) in turn.legal_steps:
                return turn.after(Step(point, die))
        if position.mover[point] < 2 and (made := self._made(point)):
            return made
        if position.mover[BAR] and point != BAR:
            raise IllegalPlayError(ENTER_FIRST)
        if not position.mover[point]:
            raise IllegalPlayError(t("Tap one of your own checkers to move it."))
        # A die that is barred only by the rules on playing the whole roll is the one worth explaining.
        playable = [die for die in self.order if point in sources(position, die)]
        reasons = dict.fromkeys(turn.why_not(Step(point, die)) for die in playable or self.order)
        if len(reasons) > 1 and all(point > die for die in self.order):
            raise IllegalPlayError(t("That checker is blocked: both points that it could reach are closed."))
        raise IllegalPlayError(next(iter(reasons)))

    def _made(self, point: int) -> Turn | None:
        """The turn after two checkers land on a point together, if they can."""
        pair = [Step(point + die, die) for die in self.turn.unused[:2]]
        for first, second in (pair, pair[::-1]) if len(pair) == 2 else ():
            if first in self.turn.legal_steps and second in self.turn.after(first).legal_steps:
                return self.turn.after(first).after(second)
        return None

    def _typed(self, text: str) -> "PendingPlay":
        """A whole play replaces the steps made so far; part of one goes on from them."""
        start = Turn(self.turn.start, self.turn.dice)
        try:
            return replace(self, turn=replace(start, steps=parse_play(start.start, start.dice, text)))
        except IllegalPlayError:
            pending = replace(self, turn=start) if self.turn.is_complete else self
            for source, target in sorted(parse_hops(text)[0], key=lambda hop: hop[0] != BAR):
                pending = pending.after(Drag(source, target))
            return pending


def pending_play_for(state: State, steps: Steps = ()) -> PendingPlay | None:
    """The roll to play in this state, if there is one, with as many of `steps` made as are legal."""
    if state.dice is None or state.resignation:
        return None
    turn = Turn(state.position, state.dice)
    for step in steps:
        if step not in turn.legal_steps:
            break
        turn = turn.after(step)
    return PendingPlay(turn)
