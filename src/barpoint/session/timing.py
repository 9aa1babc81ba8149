"""The clock of a match at this screen, worked out from the match and its last stored reading."""

from dataclasses import replace

from barpoint.rules.events import Roll
from barpoint.rules.state import Phase
from barpoint.rules.time_control import time_control_in
from barpoint.session.clock import Clock, runner_in
from barpoint.storage.clock_reading import ClockReading
from barpoint.storage.match_record import Kind, MatchRecord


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
    """The computer is not timed: a slow device must not cost it the match."""
    runner = runner_in(record.match.state)
    return None if record.kind is Kind.COMPUTER and runner != record.me else runner
