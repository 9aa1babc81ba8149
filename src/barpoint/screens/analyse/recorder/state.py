"""A recording, where in it the next input goes, and what is half entered there. Refused input raises."""

import re
from dataclasses import dataclass, replace

from barpoint.rules import events
from barpoint.rules.dice import Dice
from barpoint.rules.errors import IllegalActionError
from barpoint.rules.events import Event, NextGame, Play, Roll
from barpoint.rules.plays import Steps
from barpoint.rules.rolling import has_opening_throw, opening_winner
from barpoint.rules.state import Phase, State
from barpoint.screens.analyse.recorder.free_moves import FreeMoves
from barpoint.screens.analyse.recorder.recording import Extent, Recording
from barpoint.session.pending_play import PendingPlay, Type, Undo, pending_play_for
from barpoint.text import t

_MOST_UNDONE = 100
_NO_STOP = Roll | NextGame | events.Accept


@dataclass(frozen=True, slots=True)
class RecorderState:
    recording: Recording
    index: int
    """Where in the log the next input goes. Short of the end, it corrects what is there."""
    play: PendingPlay | FreeMoves | None
    die: int = 0
    """The first of a roll, until the second is entered."""
    typed: str = ""
    inserts: bool = False
    """Whether the next roll is a turn that was left out, rather than a correction."""
    starter: int | None = None
    """Who opens this game, once that has been asked. See `asks_who_starts`."""
    history: tuple[tuple[Recording, int], ...] = ()

    @classmethod
    def of(cls, recording: Recording, steps: Steps = ()) -> "RecorderState":
        return cls(recording, recording.end, pending_play_for(recording.match.state, steps))

    @property
    def state(self) -> State:
        return self.recording.state_at(self.index)

    @property
    def is_correcting(self) -> bool:
        return self.index < self.recording.end

    @property
    def wants_dice(self) -> bool:
        state = self.state
        if state.phase is Phase.OVER:
            return state.match_winner is None and not (self.recording.later or self.is_correcting)
        return state.phase in (Phase.OPENING, Phase.ROLL)

    @property
    def roller(self) -> int | None:
        """Whose dice come next. None where the opening throw has yet to decide; a correction keeps its player."""
        if not has_opening_throw(self.state):
            return self.state.turn
        recorded = () if self.inserts else self.recording.events_from(self.index)
        return recorded[0].player if recorded and isinstance(recorded[0], Roll) else self.starter

    @property
    def asks_who_starts(self) -> bool:
        """Where the starter rolls afresh, the first roll does not tell whose it is."""
        return self.roller is None and self.state.settings.rules.rolls_afresh

    @property
    def can_change_starter(self) -> bool:
        start = self.before_the_roll()
        return has_opening_throw(start.state) and start.is_correcting and start.roller is not None

    @property
    def is_played(self) -> bool:
        """Whether the checkers stand where the turn can end."""
        return isinstance(self.play, FreeMoves) or (self.play is not None and self.play.turn.is_complete)

    @property
    def why_no_move(self) -> str:
        return t("Enter the roll first.") if self.wants_dice else t("It is not the moment to move.")

    @property
    def steps(self) -> Steps:
        return self.play.turn.steps if isinstance(self.play, PendingPlay) else self.play.steps if self.play else ()

    @property
    def can_undo(self) -> bool:
        is_half_entered = self.typed or self.die or self.steps or isinstance(self.play, FreeMoves)
        is_at_the_end = 0 < self.index == self.recording.end and not self.recording.later
        return bool(is_half_entered or self.starter is not None or self.history or is_at_the_end)

    @property
    def stops(self) -> list[int]:
        """The indexes at which a turn can be corrected, and the end."""
        moments = self.recording.moments
        return [*(each.number for each in moments if not isinstance(each.event, _NO_STOP)), len(moments)]

    def at(self, index: int) -> "RecorderState":
        play = pending_play_for(self.recording.state_at(index))
        return RecorderState(self.recording, index, play, history=self.history)

    def at_turn(self, index: int) -> "RecorderState":
        """At the turn that an event belongs to."""
        log = self.recording.match.events
        index -= index < len(log) and isinstance(log[index], events.Accept)
        return self.at(next((stop for stop in self.stops if stop >= index), len(log)))

    def stepped(self, by: int) -> "RecorderState":
        """At the turn before or after."""
        onward = (stop for stop in self.stops[::by] if by * (stop - self.index) > 0)
        return self.at(next(onward, self.index))

    def in_game(self, by: int) -> "RecorderState":
        """At the start of this game or the one before, or at the next game or the very end."""
        game = self.state.game + 1 if by > 0 else self.stepped(-1).state.game
        starts = (stop for stop in self.stops if self.recording.state_at(stop).game == game)
        return self.at(next(starts, self.recording.end))

    def entered(self, *new: Event) -> "RecorderState":
        return self.with_recording(self.recording.entered(self.index, new, self.inserts))

    def with_recording(self, recording: Recording) -> "RecorderState":
        """At its end, which is the first turn that does not fit if there is one."""
        history = (*self.history, (self.recording, self.index))[-_MOST_UNDONE:]
        return replace(RecorderState.of(recording), history=history)

    def with_die(self, face: int) -> "RecorderState":
        """In an opening throw, the first die is player 1's."""
        if not self.wants_dice:
            raise IllegalActionError(t("It is not the moment to roll."))
        if self.state.phase is Phase.OVER:
            begun = self.entered(NextGame())
            return begun if begun.asks_who_starts else begun.with_die(face)
        if self.asks_who_starts:
            raise IllegalActionError(t("First choose who started."))
        if not self.die:
            return replace(self, die=face)
        dice = self.die, face
        return self._with_roll(opening_winner(dice) if self.roller is None else self.roller, dice)

    def with_other_starter(self) -> "RecorderState":
        """Every turn of this game changes sides."""
        start = self.before_the_roll()
        roll = start.recording.match.events[start.index]
        assert isinstance(roll, Roll)
        return start._with_roll(1 - roll.player, roll.dice)

    def _with_roll(self, player: int, dice: Dice) -> "RecorderState":
        is_one_die_each = has_opening_throw(self.state) and not self.state.settings.rules.rolls_afresh
        return self.entered(Roll(player, dice[::-1] if is_one_die_each and opening_winner(dice) != player else dice))

    def before_the_roll(self, inserts: bool = False) -> "RecorderState":
        """To enter other dice, a double that came first, or a whole turn that was left out."""
        return replace(self.at(self.recording.turn_start(self.index)), inserts=inserts)

    def with_text(self, text: str) -> "RecorderState":
        """Other dice, or moves. A whole play that is typed needs no confirming."""
        if dice := re.fullmatch(r"([1-6])([1-6])", text.strip()):
            start = self.before_the_roll() if self.play else replace(self, die=0)
            return start.with_die(int(dice[1])).with_die(int(dice[2]))
        moved = replace(self, play=self.current_play().after(Type(text)), typed="")
        return moved.done() if moved.is_played else moved

    def current_play(self) -> PendingPlay | FreeMoves:
        if self.play is None:
            raise IllegalActionError(self.why_no_move)
        return self.play

    def moving_freely(self) -> "RecorderState":
        """For an illegal play, beginning with any moves that were typed and refused."""
        self.current_play()  # It raises if there is no roll to play.
        play = FreeMoves(self.state.position, self.steps)
        return replace(self, play=play.after(Type(self.typed)) if self.typed else play, typed="")

    def done(self) -> "RecorderState":
        if isinstance(self.play, FreeMoves) and self.state.dice:
            return self.entered(self.play.event(self.state.dice))
        return self.entered(Play(self.steps) if self.play else events.Skip())

    def without(self, extent: Extent) -> "RecorderState":
        return self.with_recording(self.recording.without(self.index, extent))

    def undone(self) -> "RecorderState":
        """One step back. After a reload there is no history, so the last entry goes."""
        if self.typed or self.die:
            return replace(self, typed=self.typed[:-1], die=0)
        if self.starter is not None:
            return replace(self, starter=None)
        if self.steps:
            return replace(self, play=self.current_play().after(Undo()))
        if isinstance(self.play, FreeMoves):
            return self.at(self.index)
        if self.history:
            recording, index = self.history[-1]
            return RecorderState(recording, index, None, history=self.history[:-1]).at(index)
        return RecorderState.of(self.recording.without_last()) if self.can_undo else self
