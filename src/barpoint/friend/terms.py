"""What an invitation proposes."""

from dataclasses import dataclass, replace
from enum import StrEnum

from barpoint.formats.fields import clean_name
from barpoint.formats.ids.xgid import make_xgid, parse_stored_xgid
from barpoint.rules.errors import ImpossiblePositionError
from barpoint.rules.match import Match, match_at
from barpoint.rules.rule_sets import Rules
from barpoint.rules.state import Settings, State
from barpoint.rules.time_control import check_time_control
from barpoint.text import t

HOST, GUEST = 0, 1
LONGEST_MATCH = 25
MAX_NAME_CHARS = 24


class CubeMode(StrEnum):
    """Links hold a mode as its place in this order."""

    NONE = "none"
    QUICK = "quick"
    """A player gets the reveal of their roll together with the chance to double."""
    STRICT = "strict"
    """The reveal is withheld until they have declined to double."""


@dataclass(frozen=True, slots=True)
class Terms:
    length: int = 1
    """0 is one game for money, which only a starting position can ask for."""
    cube: CubeMode = CubeMode.NONE
    rematch_of: bytes = b""
    """The tag of the game that this one follows, if any."""
    start: str = ""
    """The XGID of a position to play on from, with the host at the top; empty for a new game."""
    delay: int = 0
    bank: int = 0
    """The clock, in seconds: what each move gets free, and each player's reserve. With no bank there is no clock."""
    rules: Rules = Rules.STANDARD

    def __post_init__(self) -> None:
        if not (0 if self.start else 1) <= self.length <= LONGEST_MATCH:
            raise ImpossiblePositionError(
                t("A match with a friend is 1 to {longest} points long.", longest=LONGEST_MATCH)
            )
        check_time_control(self.delay, self.bank)

    @classmethod
    def from_position(cls, state: State, cube: CubeMode) -> "Terms":
        """The host takes the side at the bottom of the ID. A position with no cube gets none."""
        if state.resignation:
            raise ImpossiblePositionError(t("An invitation cannot start with a resignation waiting for an answer."))
        cube = cube if state.settings.cube_limit > 1 else CubeMode.NONE
        return cls(state.settings.length, cube, start=make_xgid(state, HOST), rules=state.settings.rules)

    @property
    def for_live_play(self) -> "Terms":
        """The quick cube only saves links, so a live game never has it."""
        return replace(self, cube=CubeMode.STRICT) if self.cube is CubeMode.QUICK else self

    def for_rematch(self, tag: bytes, seat: int) -> "Terms":
        """For the player in this seat to host. Each keeps their side of a starting position."""
        start = make_xgid(parse_stored_xgid(self.start), HOST) if self.start and seat == GUEST else self.start
        return replace(self, rematch_of=tag, start=start)

    def opening(self) -> Match:
        """The match before anyone has done anything. Raises a BarpointError where `start` cannot be played."""
        if self.start and not self.start.startswith("XGID="):  # Another ID could hide a resignation.
            raise ImpossiblePositionError(t("An invitation can start only from an XGID."))
        state = parse_stored_xgid(self.start) if self.start else State(Settings(self.length, rules=self.rules))
        if state.settings.length != self.length:
            raise ImpossiblePositionError(t("The starting position is from a match of another length."))
        limit = 1 if self.cube is CubeMode.NONE else state.settings.cube_limit
        settings = replace(state.settings, beavers=False, cube_limit=limit, rules=self.rules)
        return match_at(replace(state, settings=settings))

    @property
    def rolls(self) -> int:
        """The length of each player's chain: many times what a match uses, and still quick to hash."""
        return 2000 + 500 * self.length


def short_name(name: str, seat: int) -> str:
    return clean_name(name)[:MAX_NAME_CHARS].strip() or ("Host", "Guest")[seat]
