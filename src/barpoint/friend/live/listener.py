"""Reading one game's events, for a player or a watcher."""

import asyncio
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from barpoint.errors import BarpointError
from barpoint.formats.errors import NewerVersionError
from barpoint.friend.history import History, public_token
from barpoint.friend.live.incoming import Received
from barpoint.friend.live.messages import load_envelope
from barpoint.friend.live.network import Event, room_of
from barpoint.friend.live.relays import Relays
from barpoint.friend.turn_link import parse_turn_link

_LINKS_REMEMBERED = 16


class Listener(ABC):
    def __init__(self, relays: Relays, history: History, notify: Callable[[], None]) -> None:
        """`notify` is called when anything that a screen shows may have changed."""
        self.relays, self.room, self._notify = relays, room_of(history), notify
        self.applicant_key = relays.network.key_of(history.token) if history.token else b""
        """The key with which holders of the invitation sign acceptances and requests. A watcher has none."""
        self.caught_up: set[str] = set()
        """The relays that are connected, and whose stored events have been taken in."""
        self.newer: NewerVersionError | None = None
        """Why a player's event could not be read."""
        self._inbox: deque[tuple[str, Sequence[Event], bool]] = deque()
        self._links: dict[str, History] = {}
        self._woken, self._is_waiting = asyncio.Event(), False

    @property
    @abstractmethod
    def history(self) -> History: ...

    @abstractmethod
    async def take(self, received: Received, url: str) -> None: ...

    @abstractmethod
    async def work(self, opened: Sequence[str]) -> float:
        """Do what is due, and return the seconds until more may be. `opened` have just given all they had stored."""

    @property
    def player_keys(self) -> frozenset[bytes]:
        return frozenset(self.history.keys + self.history.former_keys)

    @property
    def is_open_to_anyone(self) -> bool:
        """The release that made invitations with no token signed an acceptance with the guest's own key."""
        return self.history.is_invitation and self.history.token == public_token(self.history)

    @property
    def has_asked_all(self) -> bool:
        return all(url in self.caught_up or status.is_down for url, status in self.relays.status.items())

    @property
    def is_cut_off(self) -> bool:
        return all(status.is_down for status in self.relays.status.values())

    @property
    def is_idle(self) -> bool:
        """Whether all that the relays have brought has been taken in."""
        return self._is_waiting and not self._inbox

    def deliver(self, url: str, events: Sequence[Event], is_fresh: bool) -> None:
        """What is not fresh is all that the relay has stored."""
        self._inbox.append((url, events, is_fresh))
        self._woken.set()

    def lost(self, url: str) -> None:
        self.caught_up.discard(url)
        self._woken.set()
        self._notify()

    async def run(self) -> None:
        """Until it is cancelled."""
        keys = self.player_keys
        with self.relays.subscribed(self):
            while True:
                self._woken.clear()
                has_news = bool(self._inbox)
                seconds = await self.work(await self._take_inbox())
                if keys != (keys := self.player_keys):
                    self.relays.resubscribe()
                if has_news:
                    self._notify()
                self._is_waiting = True
                with suppress(TimeoutError):
                    async with asyncio.timeout(seconds):
                        await self._woken.wait()
                self._is_waiting = False

    def order(self, received: Received) -> tuple[int, int]:
        """What the players signed comes before an acceptance that they may have passed over."""
        return received.event.author not in self.player_keys, received.event.created_at

    async def _take_inbox(self) -> list[str]:
        opened = []
        while self._inbox:
            url, events, is_fresh = self._inbox.popleft()
            for received in sorted(self._read(events, is_fresh), key=self.order):
                await self.take(received, url)
            if not (is_fresh or self.relays.status[url].is_down):
                self.caught_up.add(url)
                opened.append(url)
        return opened

    def _read(self, events: Sequence[Event], is_fresh: bool) -> Iterator[Received]:
        for event in events:
            is_player = event.author in self.player_keys
            if not (is_player or event.author == self.applicant_key or self.is_open_to_anyone):
                continue
            try:
                envelope = load_envelope(self.relays.network.decrypt(event.content, self.room.key))
                link = self._parsed(envelope.link)
            except BarpointError as error:
                if isinstance(error, NewerVersionError) and event.author in self.history.keys:
                    self.newer = error
                continue
            if link.tag == self.history.tag:
                yield Received(event, envelope if is_player else replace(envelope, messages=()), link, is_fresh)

    def _parsed(self, text: str) -> History:
        """Each relay brings the same links. A relayed link has no token, since watchers can read it."""
        if text not in self._links:
            link = parse_turn_link(text, self.history, *self._links.values())
            self._links[text] = replace(link, token=self.history.token if link.keys else b"")
            if len(self._links) > _LINKS_REMEMBERED:
                del self._links[next(iter(self._links))]
        return self._links[text]
