"""A game with its secret, as text that moves it to another browser."""

import re
from dataclasses import replace

from barpoint.errors import BarpointError
from barpoint.formats.errors import AlteredError, CutOffError
from barpoint.formats.links.base62 import encode_payload
from barpoint.formats.links.bits import BitWriter
from barpoint.friend.chain import SECRET_BYTES
from barpoint.friend.decisions import NoDouble, Question
from barpoint.friend.errors import OldLinkError, SeatTakenError
from barpoint.friend.game import Game, SeatState
from barpoint.friend.history import History
from barpoint.friend.receive import check_same_game, is_approved, is_superseded, receive
from barpoint.friend.turn_link import VERSION, open_bits, read_bytes, read_history, write_bytes, write_history
from barpoint.text import t

# Not a link, so that it is not sent to the opponent out of habit.
PREFIX = "PRIVATE-RECOVERY-"
_MARK = re.compile(r"PRIVATE\W*RECOVERY", re.IGNORECASE)
_PLAYING = SeatState.SEATED, SeatState.ASKING


def make_code(game: Game) -> str:
    bits = BitWriter()
    write_bytes(bits, game.secret)
    for flag in (game.seat, game.rolled, game.sent):
        bits.choice(int(flag), 2)
    write_history(bits, game.history)
    return PREFIX + encode_payload(VERSION, bits.to_bytes())


def is_code(text: str) -> bool:
    return _MARK.search(text) is not None


def parse_code(text: str) -> Game:
    """For text that `is_code`."""
    try:
        bits, version = open_bits(_MARK.split(text)[-1])
    except (CutOffError, AlteredError):
        raise BarpointError(t("This recovery code is cut off or altered. Copy the whole of it again.")) from None
    secret = read_bytes(bits, SECRET_BYTES)
    seat, rolled, sent = (bits.choice(2) for _ in range(3))
    game = Game(secret, seat, read_history(bits, version), sent=bool(sent))
    if not holds_seat(game):
        raise BarpointError(t("This recovery code does not hold the secret of its game."))
    return (rolling(game) if rolled else game).advanced()


def holds_seat(game: Game) -> bool:
    history = game.history
    return history.commitments(game.seat)[-1:] == [game.commitment] and is_approved(game.secret, game.seat, history)


def rolling(game: Game) -> Game:
    """With the choice to roll made, as another copy of this seat has made it."""
    return game.after(NoDouble()) if game.question is Question.CUBE else game


def recover(stored: Game | None, copy: Game) -> Game:
    """The later of the two, so that an old code or backup never takes a decision back; `stored` itself if it is that.

    A seat that is taken from the copy is `unsure`, since it may have sent more since the copy was made.
    """
    if stored is None:
        return _unsure(copy)
    check_same_game(stored.history, copy.history)
    if (stored.secret, stored.seat) != (copy.secret, copy.seat):
        return _of_two_secrets(stored, copy)
    if not (stored.is_seated and copy.is_seated):
        is_onward = stored.seat_state is SeatState.ASKING or copy.seat_state not in _PLAYING
        return _unsure(copy) if is_onward and _is_later(copy.history, stored.history) else stored
    try:
        later = receive(stored, copy.history)
    except OldLinkError:
        return stored
    except SeatTakenError as error:
        raise BarpointError(error.message) from None
    if later.history.replies != stored.history.replies:
        return _unsure(copy)
    return rolling(later) if copy.rolled else later


def _of_two_secrets(stored: Game, copy: Game) -> Game:
    """Whichever has the seat in the later history."""
    if not stored.is_seated and copy.is_seated and copy.commitment == stored.history.commitments(copy.seat)[-1]:
        behind = _is_later(stored.history, copy.history) and stored.history.fork_from(copy.history) is None
        return _unsure(receive(copy, replace(stored.history, request=None)) if behind else copy)
    if stored.seat == copy.seat and copy.is_seated and stored.commitment in copy.history.commitments(copy.seat):
        return _unsure(copy)
    if not copy.is_seated or copy.commitment in stored.history.commitments(copy.seat)[:-1]:
        return stored
    raise BarpointError(
        t(
            "This browser already plays that game as {name}, and the code is for another player. Remove the game here "
            "first if you mean to use the code.",
            name=stored.name,
        )
    )


def _is_later(one: History, other: History) -> bool:
    return is_superseded(other, one, one.author)


def _unsure(copy: Game) -> Game:
    return replace(copy, unsure=copy.is_seated and not copy.dealer.is_over)
