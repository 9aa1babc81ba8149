"""What an invitation proposes."""

from dataclasses import dataclass
from enum import StrEnum

from barpoint.formats.fields import clean_name
from barpoint.rules.errors import ImpossiblePositionError
from barpoint.rules.state import Settings

HOST, GUEST = 0, 1
LONGEST_MATCH = 25
MAX_NAME_CHARS = 24


class CubeMode(StrEnum):
    """Links hold a mode as its place in this order."""

    NONE = "none"
    QUICK = "quick"
    """A player gets the share of their roll together with the chance to double."""
    STRICT = "strict"
    """The share is withheld until they have declined to double."""


@dataclass(frozen=True, slots=True)
class Terms:
    length: int = 1
    cube: CubeMode = CubeMode.NONE
    rematch_of: bytes = b""
    """The tag of the game that this one follows, if any."""

    def __post_init__(self) -> None:
        if not 1 <= self.length <= LONGEST_MATCH:
            raise ImpossiblePositionError(f"A match by link is 1 to {LONGEST_MATCH} points long.")

    @property
    def settings(self) -> Settings:
        return Settings(self.length, cube_limit=1 if self.cube is CubeMode.NONE else 1024)

    @property
    def rolls(self) -> int:
        """The length of each player's chain: many times what a match uses, and still quick to hash."""
        return 2000 + 500 * self.length


def short_name(name: str, seat: int) -> str:
    return clean_name(name)[:MAX_NAME_CHARS].strip() or ("Host", "Guest")[seat]
