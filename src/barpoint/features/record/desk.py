"""A recording being entered: the place in it, and the turn that is half entered there. Refusals are raised."""

from dataclasses import dataclass, replace

from barpoint.features.record.loose import LooseHand
from barpoint.features.record.model import Extent, Recording
from barpoint.rules import events
from barpoint.rules.errors import IllegalActionError
from barpoint.rules.events import Event, NextGame, Play, Roll
from barpoint.rules.plays import Steps
from barpoint.rules.rolling import has_opening_throw, opening_winner
from barpoint.rules.state import Phase, State
from barpoint.session.pending_play import Move, PendingPlay, Type, Undo, pending_play_for
from barpoint.text import t

_MOST_UNDONE = 100
_NO_STOP = Roll | NextGame | events.Accept


@dataclass(frozen=True, slots=True)
class Desk:
    recording: Recording
    place: int
    """Where in the log the next input goes. Short of the end, it corrects what is there."""
    hand: PendingPlay | LooseHand | None
    die: int = 0
    """The first of a roll, until the second is entered."""
    typed: str = ""
    inserts: bool = False
    """Whether the next roll is a turn that was left out, rather than a correction."""
    history: tuple[tuple[Recording, int], ...] = ()

    @classmethod
    def of(cls, recording: Recording, steps: Steps = ()) -> "Desk":
        return cls(recording, recording.end, pending_play_for(recording.match.state, steps))

    @property
    def state(self) -> State:
        return self.recording.state_at(self.place)

    @property
    def is_correcting(self) -> bool:
        return self.place < self.recording.end

    @property
    def wants_dice(self) -> bool:
        state = self.state
        if state.phase is Phase.OVER:
            return state.match_winner is None and not (self.recording.later or self.is_correcting)
        return state.phase in (Phase.OPENING, Phase.ROLL)

    @property
    def is_played(self) -> bool:
        """Whether the checkers stand where the turn can end."""
        return isinstance(self.hand, LooseHand) or (self.hand is not None and self.hand.turn.is_complete)

    @property
    def steps(self) -> Steps:
        return self.hand.turn.steps if isinstance(self.hand, PendingPlay) else self.hand.steps if self.hand else ()

    @property
    def can_undo(self) -> bool:
        is_half_entered = bool(self.typed or self.die or self.steps) or isinstance(self.hand, LooseHand)
        return (
            is_half_entered or bool(self.history) or (0 < self.place == self.recording.end and not self.recording.later)
        )

    @property
    def stops(self) -> list[int]:
        """The places at which a turn can be corrected, and the end."""
        moments = self.recording.moments
        return [*(each.number for each in moments if not isinstance(each.event, _NO_STOP)), len(moments)]

    def at(self, place: int) -> "Desk":
        hand = pending_play_for(self.recording.state_at(place))
        return Desk(self.recording, place, hand, history=self.history)

    def at_turn(self, place: int) -> "Desk":
        """At the turn that an event belongs to."""
        log = self.recording.match.events
        place -= place < len(log) and isinstance(log[place], events.Accept)
        return self.at(next((stop for stop in self.stops if stop >= place), len(log)))

    def stepped(self, by: int) -> "Desk":
        """At the turn before or after."""
        onward = (stop for stop in self.stops[::by] if by * (stop - self.place) > 0)
        return self.at(next(onward, self.place))

    def in_game(self, by: int) -> "Desk":
        """At the start of this game or the one before, or at the next game or the very end."""
        game = self.state.game + 1 if by > 0 else self.stepped(-1).state.game
        starts = (stop for stop in self.stops if self.recording.state_at(stop).game == game)
        return self.at(next(starts, self.recording.end))

    def entered(self, *new: Event) -> "Desk":
        return self.with_recording(self.recording.entered(self.place, new, self.inserts))

    def with_recording(self, recording: Recording) -> "Desk":
        """At its end, which is the first turn that does not fit if there is one."""
        return replace(Desk.of(recording), history=(*self.history, (self.recording, self.place))[-_MOST_UNDONE:])

    def with_die(self, face: int) -> "Desk":
        """In the opening roll, the first die is player 1's."""
        if not self.wants_dice:
            raise IllegalActionError(t("It is not the moment to roll."))
        if self.state.phase is Phase.OVER:
            return replace(self.entered(NextGame()), die=face)
        if not self.die:
            return replace(self, die=face)
        dice, state = (self.die, face), self.state
        return self.entered(Roll(opening_winner(dice) if has_opening_throw(state) else state.turn, dice))

    def before_the_roll(self, inserts: bool = False) -> "Desk":
        """To enter other dice, a double that came first, or a whole turn that was left out."""
        return replace(self.at(self.recording.turn_start(self.place)), inserts=inserts)

    def moved(self, move: Move) -> "Desk":
        """A whole play that is typed needs no confirming."""
        if self.hand is None:
            raise IllegalActionError(
                t("Enter the roll first.") if self.wants_dice else t("It is not the moment to move.")
            )
        desk = replace(self, hand=self.hand.after(move), typed="")
        return desk.done() if isinstance(move, Type) and desk.is_played else desk

    def loosened(self) -> "Desk":
        """For an illegal play, beginning with any moves that were typed and refused."""
        if self.state.dice is None:
            raise IllegalActionError(t("Enter the roll first."))
        hand = LooseHand(self.state.position, self.steps)
        return replace(self, hand=hand.after(Type(self.typed)) if self.typed else hand, typed="")

    def done(self) -> "Desk":
        if isinstance(self.hand, LooseHand) and self.state.dice:
            return self.entered(self.hand.event(self.state.dice))
        return self.entered(Play(self.steps) if self.hand else events.Skip())

    def without(self, extent: Extent) -> "Desk":
        return self.with_recording(self.recording.without(self.place, extent))

    def undone(self) -> "Desk":
        """One step back. After a reload there is no history, so the last entry goes."""
        if self.typed or self.die:
            return replace(self, typed=self.typed[:-1], die=0)
        if self.steps:
            return self.moved(Undo())
        if isinstance(self.hand, LooseHand):
            return self.at(self.place)
        if self.history:
            recording, place = self.history[-1]
            return Desk(recording, place, None, history=self.history[:-1]).at(place)
        return Desk.of(self.recording.without_last()) if self.can_undo else self
