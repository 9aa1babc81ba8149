"""What an envelope does to a game. Once its author is known, its link goes through the checks of a pasted one."""

from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from barpoint.friend.errors import LinkError, SeatTakenError
from barpoint.friend.game import Game, SeatState
from barpoint.friend.history import History
from barpoint.friend.live import messages as m
from barpoint.friend.live.network import Event
from barpoint.friend.receive import check_same_game, followed_by, is_superseded, receive
from barpoint.friend.recovery import rolling
from barpoint.friend.seats import marked_disputed, refuse, unseated
from barpoint.friend.terms import GUEST, HOST


class Received(NamedTuple):
    event: Event
    envelope: m.Envelope
    link: History
    is_fresh: bool
    """Whether it came as it was sent, and not from what the relay had stored."""

    @property
    def messages(self) -> tuple[m.Message, ...]:
        return self.envelope.messages


def author_seat(known: History, received: Received) -> int | None:
    """The seat that signed it. An open invitation takes an acceptance from any holder of its token."""
    link, author = received.link, received.event.author
    if author in known.keys:
        return known.keys.index(author)
    is_acceptance = len(link.replies) == len(link.keys) == 2 and link.keys[HOST] == known.keys[HOST] != link.keys[GUEST]
    return GUEST if known.is_invitation and is_acceptance and not link.request else None


def followed(known: History, received: Received) -> History:
    """For a reader with no seat: the later history, if a player signed it. Nobody names a new key for themselves."""
    seat, link = author_seat(known, received), received.link
    if link.disputed and received.event.author in known.keys + known.former_keys and not known.disputed:
        return replace(known if known.handovers else link, disputed=True, request=None)
    if seat is None or known.disputed or known.keys[seat : seat + 1] not in ((), link.keys[seat : seat + 1]):
        return known
    with suppress(LinkError):
        check_same_game(known, link)
        if link.keys and is_superseded(known, link, seat):
            return replace(link, request=None)
    return known


def take_in(game: Game, received: Received, own_key: bytes, now: int) -> Game:
    """The very same game where the envelope is old, forged, or from someone with no seat."""
    known, link = game.history, received.link
    if known.disputed or game.seat_state is SeatState.WITHDRAWN:
        return game
    if received.event.author in known.former_keys and (link.disputed or _has_crossed(game, link)):
        return marked_disputed(game)
    is_own, seat = received.event.author == own_key, author_seat(known, received)
    if not game.is_seated:
        game = game if (later := followed(known, received)) is known else followed_by(game, later)
        is_refused = game.seat_state is SeatState.ASKING and m.SeatRefused(game.commitment) in received.messages
        return refuse(game, game.commitment) if is_refused and seat is not None else game
    if not (is_own or seat == 1 - game.seat):
        return game
    if m.InvitationWithdrawn() in received.messages and seat == HOST and len(known.replies) <= 2:
        return replace(game, seat_state=SeatState.WITHDRAWN, sent=True, unseen=not is_own)
    was_over = game.history.dealer.is_over
    try:
        game = receive(game, link, is_own)
    except SeatTakenError:
        is_settled = game.seat == GUEST and known.has_sent(HOST, 1) and link.fork_from(known) == 1
        is_taken = not (is_own or is_settled) and is_superseded(known, link, 1 - game.seat)
        return unseated(game, link) if is_taken else game
    except LinkError:
        pass
    if game.history.dealer.is_over and not was_over:
        game = replace(game, unseen=True)
    is_current = game.history.replies == link.replies and game.history.fork_from(link) is None
    for message in received.messages:
        if isinstance(message, m.SeatRefused) and message.commitment in (each.commitment for each in game.agreed):
            game = refuse(game, message.commitment)
        elif is_current and is_own:
            game = rolling(game) if isinstance(message, m.Rolled) and not game.has_reply else game
        elif is_current and game.has_reply and not game.dealer.is_over:
            game = _with_their_turn(game, message, now)
    return game


def _has_crossed(game: Game, link: History) -> bool:
    """Whether the friend gave this seat away as this page gave theirs. Nothing can say which handover stands."""
    return game.is_seated and not set(link.commitments(game.seat)) <= set(game.history.commitments(game.seat))


def _with_their_turn(game: Game, message: m.Message, now: int) -> Game:
    pending = game.history.pending_resignation
    match message:
        case m.Rolled(reveal) if not game.friends_reveal and game.history.is_due(reveal):
            return replace(game, friends_reveal=reveal, sent=game.sent or not pending)
        case m.ClockStarted(used) if game.history.terms.bank and not game.started:
            return replace(game, started=max(now - max(used, 0), 1))
        case m.ResignationRefused() if pending and not game.resignation_refused:
            return replace(game, resignation_refused=True)
    return game
