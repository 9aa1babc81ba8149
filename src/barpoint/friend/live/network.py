"""All that live play asks of the outside world. `browser/relays.py` is the real thing, and the tests simulate it."""

import hashlib
from collections.abc import AsyncGenerator, Awaitable, Callable, Mapping, Sequence
from typing import NamedTuple, Protocol

from barpoint.friend.history import History
from barpoint.friend.terms import HOST

# Nostr kinds of our own, one addressable and one ephemeral. Relays may serve NIP-78's kind to its author alone.
STORED, EPHEMERAL = 38524, 28524

Filter = Mapping[str, object]
"""As in NIP-01."""


class RelayError(Exception):
    """A relay's reason for refusing or ending something, in its own words. It is empty if the relay gave none."""


class Room(NamedTuple):
    """The tag of one game's events, and the key that encrypts them. Relays learn only the tag."""

    tag: str
    key: bytes


def room_of(history: History) -> Room:
    """The host's first commitment is 128 random bits that every link of the game holds, and nothing else does."""
    tag, key = (hashlib.sha256(b"barpoint %b:%b" % (use, history.chains[HOST][0])) for use in (b"room", b"key"))
    return Room(tag.hexdigest()[:32], key.digest())


class Event(NamedTuple):
    """Its signature is in order. Nothing else about it can be trusted."""

    kind: int
    author: bytes
    tag: str
    created_at: int
    """In seconds. Of an author's stored events with one tag, a relay keeps the latest."""
    content: str


class Draft(NamedTuple):
    """An event that is yet to be encrypted and signed."""

    kind: int
    secret: bytes
    room: Room
    created_at: int
    text: str


class Network(Protocol):
    @property
    def urls(self) -> Sequence[str]: ...

    async def site_time(self) -> int | None:
        """The `Date` header of the site, in milliseconds, if it can be had."""

    def subscribe(self, url: str, filters: Sequence[Filter]) -> AsyncGenerator[list[Event], None]:
        """One subscription for each filter. First all that the relay has stored, once it has said that this is all;
        then events as they come. It ends with a RelayError."""

    def publish(self, url: str, draft: Draft) -> Awaitable[None]:
        """It starts at once, so that a page can send as it closes. A refusal is a RelayError."""

    def disconnect(self) -> None:
        """Drop every socket."""

    def follow_page(self, come: Callable[[bool], None], go: Callable[[], None]) -> None:
        """Call these as the player comes to the page and leaves it. `come` is told whether sockets may have died."""

    def key_of(self, secret: bytes) -> bytes:
        """The public key with which the holder of a secret signs."""

    def key_between(self, secret: bytes, key: bytes) -> bytes:
        """An encryption key that only the holders of this secret and of that public key can work out."""

    def encrypt(self, text: str, key: bytes) -> str: ...

    def decrypt(self, content: str, key: bytes) -> str:
        """Empty if it was not encrypted with this key."""
