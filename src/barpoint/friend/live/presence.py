"""What a page has heard that is not stored with the game: signs of the friend, and requests for a seat."""

from dataclasses import dataclass, replace

from barpoint.friend.chain import KEY_BYTES, REVEAL_BYTES
from barpoint.friend.game import Game
from barpoint.friend.history import History, SeatRequest
from barpoint.friend.live.incoming import Received
from barpoint.friend.live.messages import VERSION, Here, Message, Phrase, SeatAgreed, SeatRefused
from barpoint.friend.seats import request_in
from barpoint.friend.terms import GUEST, HOST

HEARTBEAT_MS = 30_000
_SILENCE_MS = 80_000
"""More than a minute, which is how seldom a hidden tab's timers may run."""
_WAIT_MS = {True: 120_000, False: 5_000}
"""How long the browser that has the seat is given to refuse, by whether it shows any sign of life."""
_MOST_REQUESTS = 64


@dataclass
class Presence:
    key: bytes = b""
    progress: tuple[int, bool] = (0, False)
    """How much of this player's history the friend is known to have."""
    messages: tuple[Message, ...] = ()
    """Of their latest envelope."""
    phrase: Phrase | None = None
    """Their latest, until it has been on screen."""
    is_outdated: bool = False
    here_until: int = 0
    _at: int = 0
    _said_at: int = 0

    def take(self, received: Received, known: History, now: int) -> bool:
        """Returns whether it was newer than all before it."""
        fork = known.fork_from(received.link)
        self.progress = max(self.progress, received.link.progress if fork is None else (fork, False))
        if received.envelope.at <= self._at:
            return False
        self._at, self.messages = received.envelope.at, received.messages
        self.is_outdated = received.envelope.version < VERSION
        for phrase in (each for each in self.messages if isinstance(each, Phrase) and each.at > self._said_at):
            self.phrase, self._said_at = phrase, phrase.at
        if received.is_fresh:
            self.here_until = now + _SILENCE_MS if Here() in self.messages else 0
        return True


class SeatRequests:
    def __init__(self) -> None:
        self._links: dict[SeatRequest, History] = {}
        self._agreed_at: dict[SeatRequest, int] = {}

    def note(self, received: Received) -> None:
        """A request that reached the friend as a link is known here only by their agreeing to it."""
        answers = (each for each in received.messages if isinstance(each, SeatAgreed) and each.seat in (HOST, GUEST))
        sound = (each for each in answers if len(each.commitment) == REVEAL_BYTES and len(each.key) in (0, KEY_BYTES))
        agreed = (SeatRequest(each.seat, each.commitment, each.key) for each in sound)
        for request in filter(None, (received.link.request, *agreed)):
            self._links[request] = replace(received.link, request=request)
        while len(self._links) > _MOST_REQUESTS:
            del self._links[next(iter(self._links))]

    def unanswered(self, game: Game, friend: Presence) -> tuple[SeatRequest, ...]:
        """Oldest first, so that a later one never takes the place of the one on the screen."""
        return tuple(
            request
            for request, link in self._links.items()
            if request_in(game, link) and request not in game.agreed
            if SeatRefused(request.commitment) not in friend.messages
        )

    def due(self, game: Game, friend: Presence, has_asked_all: bool, now: int) -> SeatRequest | None:
        """The request for the friend's seat that is to be granted now."""
        for request in (each for each in game.agreed if each.seat != game.seat):
            if SeatAgreed(*request) in friend.messages:
                return request
            if has_asked_all and now - self._agreed_at.setdefault(request, now) >= _WAIT_MS[now < friend.here_until]:
                return request
        return None
