"""The clock of a match at this screen. It runs only while the match is on show, and its reading outlasts the page."""

from dataclasses import replace

from barpoint.rules.events import Event, Roll
from barpoint.rules.time_control import forfeit, time_control_in
from barpoint.session.clock import Clock, runner_in
from barpoint.session.session import Session
from barpoint.storage.clock_reading import ClockReading
from barpoint.storage.match_record import Kind
from barpoint.storage.store import Store


class Timekeeper:
    def __init__(self, table: Session, store: Store) -> None:
        self._store, self._table = store, table
        delay, bank = time_control_in(table.record.match)
        self.clock, self._move = Clock(delay * 1000, (bank * 1000,) * 2), -1
        self._stored: ClockReading | None = None
        self._read()
        self.follow(table)

    def follow(self, table: Session) -> None:
        """A move lasts from the other player's last action, through the roll, to this player's own."""
        self._table = table
        events, runner = table.record.match.events, runner_in(table.state)
        move = len(events) - (len(events) > 0 and isinstance(events[-1], Roll))
        if table.record.kind is Kind.COMPUTER and runner != table.record.me:
            runner = None  # A slow device must not cost the computer the match.
        if (move, runner) != (self._move, self.clock.runner):
            self._read()
            is_known = (move, runner) == (self._move, self.clock.runner)  # From another tab.
            self.clock, self._move = self.clock if is_known else self.clock.pressed(runner), move
            self._write()

    def tick(self, elapsed: int) -> Event | None:
        """Returns what ends the match, once a player's time has run out."""
        self._read()
        self.clock = self.clock.after(elapsed)
        self._write()
        loser = None if self.clock.overrun is None else self.clock.runner
        return None if loser is None else forfeit(self._table.state, loser)

    def pause(self, is_paused: bool) -> None:
        self.clock = replace(self.clock, is_paused=is_paused and self.clock.runner is not None)
        self._write()

    def _write(self) -> None:
        clock = self.clock
        reading = ClockReading(self._move, clock.banks, clock.runner, clock.used, clock.is_paused)
        if reading != self._stored:
            self._stored = reading
            self._store.keep_clock(self._table.record, reading)

    def _read(self) -> None:
        if (latest := self._store.clock(self._table.record)) and (reading := latest._replace(serial=0)) != self._stored:
            self.clock = Clock(self.clock.delay, reading.banks, reading.runner, reading.used, reading.is_paused)
            self._move, self._stored = reading.move, reading
