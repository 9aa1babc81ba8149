"""How a live game's connection stands, as a screen needs to know it."""

from dataclasses import dataclass
from enum import Enum, auto

from barpoint.friend.history import SeatRequest
from barpoint.friend.live.messages import Phrase


class Delivery(Enum):
    SENDING = auto()
    STORED = auto()
    """A relay says that it has the turn."""
    DELIVERED = auto()
    FAILED = auto()


@dataclass(frozen=True, slots=True)
class ConnectionStatus:
    link: str = ""
    """The link that `delivery` is about."""
    delivery: Delivery = Delivery.SENDING
    is_cut_off: bool = False
    is_friend_here: bool | None = None
    """None until a relay has answered."""
    is_clock_wrong: bool = False
    """Whether relays refuse this device's events for their dates."""
    problem: str = ""
    """Why what came could not be read or stored."""
    requests: tuple[SeatRequest, ...] = ()
    phrase: Phrase | None = None
    """The friend's latest."""
    is_friend_outdated: bool = False
    """Whether they last wrote from a release that cannot read this one's events."""
