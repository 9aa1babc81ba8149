"""Packing of small numbers, short texts and plays into as few bits as they need. Links rely on these forms."""

from barpoint.formats.errors import FormatError
from barpoint.rules.dice import moves_of
from barpoint.rules.plays import Step, Steps, sources, stepped
from barpoint.rules.state import State
from barpoint.text import t

_UNPLAYABLE = t("This link does not hold a game that can be played.")


class BitWriter:
    def __init__(self) -> None:
        self._parts: list[str] = []

    def choice(self, index: int, options: int) -> None:
        """One of `options` values. A choice of one takes no room."""
        if options > 1:
            self._parts.append(f"{index:0{(options - 1).bit_length()}b}")

    def number(self, value: int) -> None:
        """Any natural number, five bits at a time."""
        while value >= 32:
            value, low = divmod(value, 32)
            self.choice(32 + low, 64)
        self.choice(value, 64)

    def text(self, value: str) -> None:
        data = value.encode(errors="replace")
        self.number(len(data))
        for byte in data:
            self.choice(byte, 256)

    def append(self, bits: str) -> None:
        """What `written` gave for another writer."""
        self._parts.append(bits)

    def written(self) -> str:
        return "".join(self._parts)

    def to_bytes(self) -> bytes:
        bits = self.written()
        size = -(-len(bits) // 8)
        return int("0" + bits.ljust(size * 8, "0"), 2).to_bytes(size, "big")


class BitReader:
    """Reads what BitWriter wrote. Raises FormatError where the bits run out or make no sense."""

    def __init__(self, data: bytes) -> None:
        self._bits = f"{int.from_bytes(data, 'big'):0{8 * len(data)}b}" if data else ""
        self._at = 0

    def rest(self) -> str:
        """The bits that are still to be read, as `BitWriter.written` gives them."""
        return self._bits[self._at :]

    def skip(self, bits: str) -> bool:
        """Pass over these bits if they come next."""
        is_next = self._bits.startswith(bits, self._at)
        self._at += len(bits) * is_next
        return is_next

    def choice(self, options: int) -> int:
        start, self._at = self._at, self._at + max(options - 1, 0).bit_length()
        index = int("0" + self._bits[start : self._at], 2)
        if self._at > len(self._bits) or index >= options:
            raise FormatError(_UNPLAYABLE)
        return index

    def number(self) -> int:
        value = 0
        for shift in range(0, 50, 5):
            more, low = divmod(self.choice(64), 32)
            value += low << shift
            if not more:
                return value
        raise FormatError(_UNPLAYABLE)

    def text(self) -> str:
        return bytes(self.choice(256) for _ in range(self.number())).decode(errors="replace")


def write_steps(bits: BitWriter, state: State, steps: Steps) -> None:
    """Each step as its place among the points that its die can move from.

    It takes more room than an index among the legal plays, but reading it needs no list of them.
    """
    assert state.dice is not None
    moves, position = moves_of(state.dice), state.position
    bits.choice(int(len(steps) < len(moves)), 2)
    if len(steps) < len(moves):
        bits.choice(len(steps), len(moves))
    if steps:
        bits.choice(moves.index(steps[0].die), len(set(moves)))
    for step in steps:
        options = sources(position, step.die)
        bits.choice(options.index(step.source), len(options))
        position = stepped(position, step)


def read_steps(bits: BitReader, state: State) -> Steps:
    assert state.dice is not None
    moves, position, steps = moves_of(state.dice), state.position, []
    count = bits.choice(len(moves)) if bits.choice(2) else len(moves)
    if count and bits.choice(len(set(moves))):
        moves = moves[::-1]
    for die in moves[:count]:
        options = sources(position, die)
        steps.append(Step(options[bits.choice(len(options))], die))
        position = stepped(position, steps[-1])
    return tuple(steps)
