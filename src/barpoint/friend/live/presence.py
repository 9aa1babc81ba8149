"""What the friend's envelopes say of them: whether they are here, how much they have, and what they last said."""

from dataclasses import dataclass

from barpoint.friend.history import History
from barpoint.friend.live.incoming import Received
from barpoint.friend.live.messages import VERSION, Here, Message, Phrase

HEARTBEAT_MS = 30_000
_SILENCE_MS = 80_000
"""More than a minute, which is how seldom a hidden tab's timers may run."""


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
