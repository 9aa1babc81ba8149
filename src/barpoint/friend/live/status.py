"""How a game's connection stands, and what the game needs of its player."""

from dataclasses import dataclass
from enum import Enum, auto

from barpoint.friend.game import Game, SeatState, Status
from barpoint.friend.history import SeatRequest
from barpoint.friend.live.messages import Phrase
from barpoint.text import t

DISPUTED, ASKS_FOR_SEAT = t("Disputed"), t("Another browser asks to play")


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


def why_waiting(game: Game, connection: ConnectionStatus | None = None) -> str:
    """In a few words for a list. Empty if the game needs nothing of its player."""
    if game.history.disputed:
        return DISPUTED if game.unseen else ""
    if game.unseen and game.seat_state is SeatState.WITHDRAWN:
        return t("Invitation withdrawn")
    if game.unseen:
        return t("Wants a rematch") if game.friends_rematch else t("See the result")
    if game.seat_state is SeatState.UNSEATED:
        return t("Was this you?")
    if connection and connection.requests:
        return ASKS_FOR_SEAT
    if game.status is Status.TO_PLAY:
        return t("Your turn")
    is_unsent = game.status is Status.TO_SEND and not game.history.is_invitation
    is_by_hand = not game.history.keys or game.unsure or bool(connection and connection.delivery is Delivery.FAILED)
    return t("Send your reply") if is_unsent and is_by_hand else ""
