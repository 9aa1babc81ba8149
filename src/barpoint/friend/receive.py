"""Checking a link against the stored game, and taking in what it adds."""

from dataclasses import replace

from barpoint.friend.chain import mac
from barpoint.friend.errors import WRONG_CHAIN, AnsweredError, LinkError, OldLinkError, SeatTakenError
from barpoint.friend.game import Game, SeatState
from barpoint.friend.history import MOST_HANDOVERS, History
from barpoint.friend.inviting import by_hand
from barpoint.friend.seats import marked_disputed, retired
from barpoint.friend.terms import GUEST, HOST
from barpoint.rules.events import Resign
from barpoint.text import t

_REWRITTEN = t("This link tells the game differently from how you played it: its history has been rewritten.")
_OLD = t("This is an old link: the game has moved on since. Here is where it stands.")


def receive(game: Game, link: History, is_own: bool = False) -> Game:
    """The game after a link; the very same object if the link is the one already stored. Raises a LinkError otherwise.

    `is_own` says that another copy of this seat has signed it.
    """
    known = game.history
    check_same_game(known, link)
    if known.disputed or game.seat_state is SeatState.WITHDRAWN:
        return game
    if link.disputed and known.has_moved(1 - game.seat) and link.token == known.token:
        return marked_disputed(game)
    if not game.is_seated:
        return followed_by(game, link) if is_superseded(known, link, link.author) else game
    fork = known.fork_from(link)
    if fork is None and len(link.replies) <= len(known.replies):
        return _with_nothing_more(game, link)
    is_answered = fork is not None and (link.has_sent(game.seat, fork) or (is_own and game.unsure))
    _check_seat(game, link, fork == 1 and not is_answered)
    if not is_approved(game.secret, game.seat, link):
        raise LinkError(_REWRITTEN)
    if fork is not None:
        _check_fork(game, link, fork, is_answered)
    return _moved_on(game, link, len(known.replies) if fork is None else fork)


def is_approved(secret: bytes, seat: int, link: History) -> bool:
    """Whether the holder of this secret approved the history up to their last reply, if they have sent one."""
    transcript = link.transcript(seat) if seat < len(link.macs) else None
    return transcript is None or link.macs[seat] == mac(secret, transcript)


def check_same_game(known: History, link: History) -> None:
    seats = 1 if known.fork_from(link) == 1 else 2
    has_same_handovers = known.handovers == link.handovers
    for ours, theirs in zip(known.chains[:seats], link.chains, strict=False):
        shared = min(len(ours), len(theirs)) if has_same_handovers else 1
        if ours[:shared] != theirs[:shared]:
            raise LinkError(WRONG_CHAIN)
    if known.terms != link.terms or any(a != b for a, b in zip(known.names[:seats], link.names, strict=False)):
        raise LinkError(_REWRITTEN)


def is_superseded(known: History, link: History, author: int) -> bool:
    """For a reader with no seat. The `author` may add to a history, and says which of the other's replies stand."""
    fork = known.fork_from(link)
    if fork is None:
        return link.progress > known.progress
    return not known.has_sent(author, fork)


def followed_by(game: Game, link: History) -> Game:
    """A game with no seat here, after a later history. A request is granted, lapses or goes on waiting."""
    known, commitments = game.history, link.commitments(game.seat)
    link = replace(link, request=None, token=known.token if link.keys else b"")
    if game.seat_state is not SeatState.ASKING:
        return replace(game, history=link)
    if commitments[-1] == game.commitment:
        seated = Game(game.secret, game.seat, link)
        return _without_forged_resignation(replace(seated, sent=seated.has_reply)).advanced()
    if link.dealer.is_over or commitments[1:] != known.commitments(game.seat)[1:]:
        return retired(game, link)
    return replace(game, history=replace(link, request=known.request, keys=link.keys if known.keys else ()))


def _with_nothing_more(game: Game, link: History) -> Game:
    known = game.history
    behind = len(known.replies) - len(link.replies)
    if not behind and not is_approved(game.secret, game.seat, link):
        raise LinkError(_REWRITTEN)
    if not behind and link.pending_resignation and not known.pending_resignation and not known.dealer.is_over:
        resigned = _without_forged_resignation(
            replace(game, history=replace(known, pending_resignation=link.pending_resignation))
        )
        if resigned.history.pending_resignation:
            return resigned.advanced()
    if not behind and game.has_reply and link.author == game.seat:
        raise OldLinkError(t("This is your own link. It is for your friend to open."))
    if behind == 1 and game.has_reply and known.author == game.seat != link.author:
        raise AnsweredError(t("You have already answered this link. Your reply stands, and you can send it again."))
    if behind:
        raise OldLinkError(_OLD)
    return game


def _without_forged_resignation(game: Game) -> Game:
    """Another copy of this seat may have resigned, but nobody else can say so for it."""
    pending, history = game.history.pending_resignation, game.history
    if pending is None or not game.has_reply:
        return game
    is_ours = pending.mac == mac(game.secret, history.transcript(game.seat, Resign(game.seat, pending.level)) or "")
    return game if is_ours else replace(game, history=replace(history, pending_resignation=None))


def _check_seat(game: Game, link: History, has_another_guest: bool) -> None:
    if link.commitments(game.seat)[-1] != game.commitment:
        raise SeatTakenError(t("This game is being played in another browser, or by someone else."))
    if has_another_guest and game.seat == HOST:
        raise LinkError(
            t(
                "This link is from {name}, but {friend} accepted that invitation first. An invitation is for one game.",
                name=link.players[GUEST],
                friend=game.friend,
            )
        )


def _check_fork(game: Game, link: History, fork: int, is_answered: bool) -> None:
    known, seat = game.history, game.seat
    if fork == 1 and seat == GUEST:
        # A second acceptance has been handed the seat. Its chain must have given out nothing that is still to come.
        handover = [each for each in link.handovers.values() if each.seat == seat][-1]
        if game.unsure or len(known.replies) > 2 or handover.base < known.dealer.revealed[seat]:
            raise LinkError(_REWRITTEN)
    elif known.dealer.authors[fork] != seat:
        # What another copy of this seat has answered stands against a second reply that this one has not.
        if not is_answered or (known.has_sent(seat, fork) and not game.unsure):
            raise LinkError(
                t("{name} has sent two different replies to the same link. The first one stands.", name=game.friend)
            )
    elif fork in known.handovers and not is_answered:
        raise OldLinkError(t("This link comes from the browser that {name} has left.", name=game.friend))
    elif known.has_sent(1 - seat, fork) or not link.has_sent(1 - seat, fork):
        raise LinkError(
            t(
                "This link follows a different reply of yours, made in another browser. The game goes on from the "
                "reply that {name} opened first.",
                name=game.friend,
            )
        )


def _moved_on(game: Game, link: History, first_new: int) -> Game:
    known, seat = game.history, game.seat
    keys, former_keys = _keys(known, link), tuple(dict.fromkeys(known.former_keys + link.former_keys))
    history = replace(link, request=None, keys=keys, banks=_banks(game, link, first_new), disputed=False)
    history = (
        replace(history, token=known.token, former_keys=former_keys[:MOST_HANDOVERS]) if keys else by_hand(history)
    )
    overruled = (game.claimed or game.overruled) and not link.dealer.is_over
    after = Game(game.secret, seat, history, unsure=game.unsure, overruled=overruled, own_rematch=game.own_rematch)
    after = replace(after, agreed=game.agreed, refused=game.refused)
    after = _without_forged_resignation(replace(after, sent=after.has_reply)).advanced()
    if not (known.pending_resignation and game.has_reply) or link.has_sent(seat, first_new):
        return after
    # This player's resignation crossed with a move. It is made again while it still means the same.
    was, state = known.dealer.state, after.dealer.state
    is_taken_in = any(
        isinstance(each, Resign) for (number, _), each in link.dealer.interruptions.items() if number >= first_new
    )
    is_void = is_taken_in or state.resignation or after.dealer.is_over or after.history.pending_resignation
    return (
        after
        if is_void or (was.game, was.cube) != (state.game, state.cube)
        else after.resigned(known.pending_resignation.level)
    )


def _keys(known: History, link: History) -> tuple[bytes, ...]:
    """A key is fixed with its chain. A link that has been through the first release has lost them."""
    is_kept = [known.commitments(seat) == link.commitments(seat) for seat in (HOST, GUEST)]
    if all(is_kept) or not known.keys:
        return known.keys
    return tuple(known.keys[seat] if is_kept[seat] else key for seat, key in enumerate(link.keys))


def _banks(game: Game, link: History, first_new: int) -> tuple[int, int]:
    """Time never comes back, and only its owner takes it away."""
    host, guest = (
        min(ours, theirs) if link.has_sent(seat, first_new) else ours
        for seat, (ours, theirs) in enumerate(zip(game.history.banks, link.banks, strict=True))
    )
    return host, guest
