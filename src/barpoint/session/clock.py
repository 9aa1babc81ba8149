"""A tournament clock: each move has a delay that is free, and only what goes beyond it comes out of the bank.

It reads no time itself. Its owner says how much has passed.
"""

from dataclasses import dataclass, replace

from barpoint.rules.events import Roll
from barpoint.rules.state import Phase
from barpoint.rules.time_control import time_control_in
from barpoint.storage.match_record import ClockReading, Kind, MatchRecord


@dataclass(frozen=True, slots=True)
class Clock:
    """All in milliseconds."""

    delay: int
    banks: tuple[int, int]
    """As they stood when the running move began."""
    runner: int | None = None
    used: int = 0
    """By the running move."""
    is_paused: bool = False

    def after(self, elapsed: int) -> "Clock":
        return self if self.runner is None or self.is_paused else replace(self, used=self.used + max(elapsed, 0))

    def pressed(self, runner: int | None) -> "Clock":
        """The running move is over, and the next is this player's, or nobody's."""
        return Clock(self.delay, (self.bank(0), self.bank(1)), runner)

    def bank(self, seat: int) -> int:
        return max(self.banks[seat] - (seat == self.runner) * max(self.used - self.delay, 0), 0)

    @property
    def delay_left(self) -> int:
        return max(self.delay - self.used, 0)

    @property
    def overrun(self) -> int | None:
        """How long ago the runner's time ran out, if it has."""
        over = -1 if self.runner is None else self.used - self.delay - self.banks[self.runner]
        return over if over >= 0 else None


def clock_of(record: MatchRecord, reading: ClockReading | None) -> Clock | None:
    """None if the match has no clock. A reading from another move gives its banks and its pause to this one."""
    delay, bank = time_control_in(record.match)
    if not bank:
        return None
    state, runner = record.match.state, _runner(record)
    full = Clock(delay * 1000, (bank * 1000, bank * 1000), runner)
    if reading is None:
        return full
    clock = Clock(full.delay, reading.banks, reading.runner, reading.used, reading.is_paused)
    if (reading.move, reading.runner) == (_move(record), runner):
        return clock
    clock, is_over = clock.pressed(runner), state.phase is Phase.OVER
    if 0 in clock.banks and not (state.settings.length or is_over):  # For money, time lost only that game.
        return full
    return replace(clock, is_paused=reading.is_paused and not is_over)


def reading_of(record: MatchRecord, clock: Clock) -> ClockReading:
    return ClockReading(_move(record), clock.banks, clock.runner, clock.used, clock.is_paused)


def _move(record: MatchRecord) -> int:
    """A move lasts from the other player's last action, through the roll, to this player's own."""
    events = record.match.events
    return len(events) - (len(events) > 0 and isinstance(events[-1], Roll))


def _runner(record: MatchRecord) -> int | None:
    """Nobody's time runs between games. The computer is not timed: a slow device must not cost it the match."""
    state = record.match.state
    is_computer = record.kind is Kind.COMPUTER and state.actor != record.me
    return None if is_computer or state.phase in (Phase.OPENING, Phase.OVER) else state.actor
