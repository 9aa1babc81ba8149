"""How a match's clock stood. Times are milliseconds."""

from contextlib import suppress
from typing import NamedTuple

VERSION = 2
_SERIALS_A_MOVE = 1_000_000


class ClockReading(NamedTuple):
    move: int
    banks: tuple[int, int]
    runner: int | None
    used: int
    is_paused: bool
    serial: int = 0
    """Rises with every reading and leaps with every move, so the latest is known whatever the devices' times."""

    def following(self, previous: "ClockReading | None") -> "ClockReading":
        return self._replace(serial=max(previous.serial + 1 if previous else 0, self.move * _SERIALS_A_MOVE))


def latest_reading(*readings: ClockReading | None) -> ClockReading | None:
    return max(filter(None, readings), key=lambda each: (each.serial, dump_reading(each)), default=None)


def dump_reading(reading: ClockReading) -> str:
    move, banks, runner, used, is_paused, serial = reading
    return " ".join(map(str, (VERSION, move, *banks, -1 if runner is None else runner, used, int(is_paused), serial)))


def load_reading(text: str) -> ClockReading | None:
    """None for what is damaged or of a later version. Version 1 has no serial."""
    with suppress(ValueError):
        version, move, first, second, runner, used, is_paused, *serial = map(int, text[:200].split())
        if version <= VERSION and min(first, second, used) >= 0:
            reading = ClockReading(move, (first, second), runner if runner in (0, 1) else None, used, bool(is_paused))
            return reading._replace(serial=serial[0]) if serial else reading.following(None)
    return None
