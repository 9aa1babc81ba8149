"""What a game needs of its player, for the lists of games and for calling them to one."""

from enum import Enum, auto

from barpoint.friend.game import Game, SeatState, Status
from barpoint.friend.live.status import ConnectionStatus, Delivery


class Waiting(Enum):
    TURN = auto()
    LINK = auto()
    """A reply that is theirs to send."""
    REQUEST = auto()
    UNSEATED = auto()
    RESULT = auto()
    REMATCH = auto()
    DISPUTED = auto()
    WITHDRAWN = auto()


def why_waiting(game: Game, connection: ConnectionStatus | None = None) -> Waiting | None:
    if game.unseen:
        if game.history.disputed:
            return Waiting.DISPUTED
        if game.seat_state is SeatState.WITHDRAWN:
            return Waiting.WITHDRAWN
        return Waiting.REMATCH if game.friends_rematch else Waiting.RESULT
    if game.seat_state is SeatState.UNSEATED and not game.history.disputed:
        return Waiting.UNSEATED
    if connection and connection.requests:
        return Waiting.REQUEST
    if game.status is Status.TO_PLAY:
        return Waiting.TURN
    is_by_hand = not game.history.keys or game.unsure or bool(connection and connection.delivery is Delivery.FAILED)
    return Waiting.LINK if game.status is Status.TO_SEND and is_by_hand and not game.history.is_invitation else None
