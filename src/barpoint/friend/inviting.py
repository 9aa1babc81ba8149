"""How a game with a friend begins."""

import os
from dataclasses import replace

from barpoint.friend.chain import SECRET_BYTES, invitation_token, whole_chain
from barpoint.friend.dealer import NOT_NOW, Dealer
from barpoint.friend.errors import WATCH_ONLY, LinkError
from barpoint.friend.game import Game, SeatState
from barpoint.friend.history import History
from barpoint.friend.terms import GUEST, HOST, Terms, short_name


def new_secret() -> bytes:
    return os.urandom(SECRET_BYTES)


def invite(name: str, terms: Terms, secret: bytes, key: bytes = b"") -> Game:
    """With the secret's public `key`, the game is live."""
    terms = terms.for_live_play if key else terms
    commitment, bank = whole_chain(secret, HOST, terms.rolls)[:1], terms.bank * 1000
    history = History(terms, (short_name(name, HOST),), (commitment,), (), ("",), Dealer(terms), banks=(bank, bank))
    history = replace(history, keys=(key,), token=invitation_token(secret)) if key else history
    return Game(secret, HOST, history).approving(history)


def accept(invitation: History, name: str, secret: bytes, key: bytes = b"") -> Game:
    """The game is live only if both players have a key."""
    if not invitation.is_invitation:
        raise LinkError(NOT_NOW)
    if invitation.is_watch_only:
        raise LinkError(WATCH_ONLY)
    history = invitation.after((), (*invitation.chains, whole_chain(secret, GUEST, invitation.terms.rolls)))
    keys = (*invitation.keys, key) if invitation.keys and key else ()
    history = replace(history, names=(*invitation.names, short_name(name, GUEST)), keys=keys)
    history = history if keys else by_hand(history)
    return Game(secret, GUEST, history).approving(history)


def invitation_to(history: History) -> History:
    """A short link that leads to a live game for as long as it lasts, as its invitation does."""
    bank = history.terms.bank * 1000
    first = history.names[:1], (history.chains[HOST][:1],), history.macs[:1], ("",), Dealer(history.terms)
    return History(history.terms, *first, keys=history.keys[:1], banks=(bank, bank), token=history.token)


def for_watchers(history: History) -> History:
    return replace(history, token=b"")


def by_hand(history: History) -> History:
    """For a game whose turns will travel as links."""
    return replace(history, keys=(), token=b"", former_keys=())


def withdrawn(game: Game) -> Game:
    """A removed invitation is kept, so that whoever opens or answers it can be told."""
    return replace(game, seat_state=SeatState.WITHDRAWN, sent=not game.history.keys)


def rematch(game: Game, secret: bytes, key: bytes = b"") -> Game:
    """A new invitation on the same terms. It needs a new secret, since the old chain is partly public."""
    return invite(game.name, game.history.terms.for_rematch(game.history.tag, game.seat), secret, key)


def is_rematch_offer(game: Game, offer: History) -> bool:
    terms = game.history.terms.for_rematch(game.history.tag, 1 - game.seat)
    return offer.is_invitation and offer.terms in (terms, terms.for_live_play)
