"""Moving a seat to a browser that lacks its secret. It asks, the friend agrees, and the seat's holder can say no."""

from dataclasses import replace

from barpoint.friend.chain import MAC_BYTES, whole_chain
from barpoint.friend.dealer import NOT_NOW
from barpoint.friend.decisions import Handover, NoDouble
from barpoint.friend.errors import WATCH_ONLY, LinkError
from barpoint.friend.game import Game, SeatState, by_seat
from barpoint.friend.history import MOST_HANDOVERS, History, SeatRequest
from barpoint.friend.inviting import by_hand
from barpoint.friend.terms import GUEST, HOST
from barpoint.rules.errors import IllegalActionError

_ANSWERS_KEPT = 32


def ask_for_seat(history: History, seat: int, secret: bytes, key: bytes = b"") -> Game:
    if history.is_watch_only:
        raise LinkError(WATCH_ONLY)
    if history.is_invitation or history.dealer.is_over or history.disputed:
        raise IllegalActionError(NOT_NOW)
    request = SeatRequest(seat, whole_chain(secret, seat, history.terms.rolls)[0], key if history.keys else b"")
    return Game(
        secret, seat, replace(history if key else by_hand(history), request=request), seat_state=SeatState.ASKING
    )


def request_in(game: Game, link: History) -> SeatRequest | None:
    """What a link asks for, if it can still be granted. A second acceptance asks for the guest's seat."""
    known, request = game.history, link.request
    if link.chains[HOST][0] != known.chains[HOST][0] or link.terms != known.terms:
        return None
    if request is None and game.seat == HOST and len(link.replies) == 2:
        request = SeatRequest(GUEST, link.chains[GUEST][0], b"".join(link.keys[GUEST:]))
    elif request is None or link.commitments(request.seat)[1:] != known.commitments(request.seat)[1:]:
        return None  # The seat has moved since.
    return request if can_grant(game, request) and (link.token == known.token or not known.keys) else None


def can_grant(game: Game, request: SeatRequest) -> bool:
    known = game.history
    is_running = game.is_seated and not (known.is_invitation or game.dealer.is_over or known.disputed)
    is_new = request.commitment not in (*known.commitments(HOST), *known.commitments(GUEST), *game.refused)
    return is_running and is_new and len(known.handovers) < MOST_HANDOVERS


def throws_again(game: Game) -> bool:
    """Whether the friend's old browser could know a roll that this one does not, and which a handover would void."""
    revealed = game.history.dealer.revealed
    return revealed[game.seat] > revealed[1 - game.seat] and not game.friends_reveal


def agree(game: Game, request: SeatRequest) -> Game:
    """In a live game the handover waits, so that the browser which has the seat can answer too."""
    if not can_grant(game, request) or request in game.agreed:
        return game
    if request.seat != game.seat and not game.history.keys:
        return granted(game, request)
    return replace(game, agreed=(*game.agreed, request)[-_ANSWERS_KEPT:])


def refuse(game: Game, commitment: bytes) -> Game:
    if commitment in game.refused:
        return game
    agreed = tuple(request for request in game.agreed if request.commitment != commitment)
    return replace(game, agreed=agreed, refused=(*game.refused, commitment)[-_ANSWERS_KEPT:])


def granted(game: Game, request: SeatRequest) -> Game:
    """With the friend's seat handed over, if it still can be."""
    known = game.history
    if request.seat == game.seat or not can_grant(game, request):
        return game
    theirs = known.chains_with(game.friends_reveal)[request.seat]
    chains = tuple(theirs if seat == request.seat else chain for seat, chain in enumerate(game.chains))
    history = known.after_handover(Handover(request.seat, len(theirs) - 1, request.commitment), chains)
    history = replace(history, macs=by_seat(known.macs, request.seat, bytes(MAC_BYTES)))
    if known.keys and request.key:
        former_keys = (*known.former_keys, known.keys[request.seat])[-MOST_HANDOVERS:]
        history = replace(history, keys=by_seat(known.keys, request.seat, request.key), former_keys=former_keys)
    else:
        history = by_hand(history)
    # The old browser's resignation goes with it. This player's own is made again, over the new history.
    agreed = tuple(each for each in game.agreed if each.seat == game.seat)
    after = replace(game, started=0, claimed=False) if game.has_reply else game
    after = replace(after, decided=(NoDouble(),) * game.rolled, agreed=agreed).approving(history)
    return after.resigned(known.pending_resignation.level) if known.pending_resignation and game.has_reply else after


def unseated(game: Game, link: History) -> Game:
    """After a link in which another browser has the seat. The player is asked, unless they have already answered."""
    commitments = link.commitments(game.seat)
    if game.commitment not in commitments:  # Another guest accepted first.
        return retired(game, link)
    successor = commitments[commitments.index(game.commitment) + 1]
    if successor in game.refused:
        return disputed(game, link)
    if successor in (request.commitment for request in game.agreed):
        return retired(game, link)
    return replace(retired(game, link), seat_state=SeatState.UNSEATED)


def retired(game: Game, link: History) -> Game:
    history = replace(link, request=None, token=game.history.token if link.keys else b"")
    return Game(game.secret, game.seat, history, seat_state=SeatState.RETIRED)


def disputed(game: Game, link: History) -> Game:
    """The player says that it was not they who took the seat."""
    return marked_disputed(retired(game, link))


def marked_disputed(game: Game) -> Game:
    if game.history.disputed:
        return game
    return replace(game, history=replace(game.history, disputed=True), decided=(), started=0, sent=False, unseen=True)
