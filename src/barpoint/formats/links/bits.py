"""Packing of small numbers and short texts into as few bits as they need."""

from barpoint.formats.errors import FormatError
from barpoint.text import t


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
            raise FormatError(t("This link does not hold a game that can be played."))
        return index

    def number(self) -> int:
        value = 0
        for shift in range(0, 50, 5):
            more, low = divmod(self.choice(64), 32)
            value += low << shift
            if not more:
                return value
        raise FormatError(t("This link does not hold a game that can be played."))

    def text(self) -> str:
        return bytes(self.choice(256) for _ in range(self.number())).decode(errors="replace")
