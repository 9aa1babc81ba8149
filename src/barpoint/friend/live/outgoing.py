"""What a stored game has to say to the friend, and how much of that a relay must keep."""

from collections.abc import Iterator
from typing import NamedTuple

from barpoint.friend.decisions import NoDouble, in_words
from barpoint.friend.game import Game, SeatState
from barpoint.friend.history import History
from barpoint.friend.live.messages import (
    AboutThisTurn,
    ClockStarted,
    InvitationWithdrawn,
    Lasting,
    Message,
    ResignationRefused,
    Rolled,
    SeatAgreed,
    SeatRefused,
    TimeClaimed,
)
from barpoint.rules.events import Refuse

Progress = tuple[int, bool]


class Coverage(NamedTuple):
    """How much an envelope says, for telling whether another adds anything."""

    progress: Progress = (0, False)
    of_the_turn: frozenset[object] = frozenset()
    lasting: frozenset[object] = frozenset()

    def covers(self, other: "Coverage") -> bool:
        has_the_turn = self.progress == other.progress and self.of_the_turn >= other.of_the_turn
        return self.lasting >= other.lasting and (has_the_turn or self.progress > other.progress)


def coverage_of(link: History, messages: tuple[Message, ...]) -> Coverage:
    lasting = {*(each for each in messages if isinstance(each, Lasting)), link.request, link.disputed} - {None, False}
    of_the_turn = (each for each in messages if isinstance(each, AboutThisTurn))
    return Coverage(link.progress, frozenset(of_the_turn), frozenset(lasting))


def messages_of(game: Game, now: int) -> Iterator[Message]:
    if game.seat_state is SeatState.WITHDRAWN:
        yield InvitationWithdrawn()
    if game.current_reveal:
        yield Rolled(game.current_reveal)
    if game.started and game.question:
        yield ClockStarted(now - game.started)
    if game.claimed:
        yield TimeClaimed()
    if Refuse() in game.decided:
        yield ResignationRefused()
    if game.is_seated:
        yield from (SeatAgreed(*request) for request in game.agreed)
        yield from map(SeatRefused, game.refused)


def progress_to_store(game: Game, is_friend_listening: bool = False) -> Progress:
    """Up to this seat's last reply, and at least the acceptance, which shows that the invitation is taken.

    The choice not to double reveals nothing, and a friend who is listening answers it at once, so it is not stored.
    """
    history = game.history
    if not game.is_seated:
        return 1, False
    if game.has_reply and history.pending_resignation:
        return history.progress
    for number in reversed(range(2, len(history.replies))):
        is_passing = is_friend_listening and history.replies[number] == in_words((NoDouble(),))
        if history.dealer.authors[number] == game.seat and not is_passing:
            return number + 1, False
    return min(len(history.replies), 2), False
