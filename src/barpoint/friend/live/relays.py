"""The site's relays, which all of a page's games share: at most four subscriptions each, for any number of games."""

import asyncio
import re
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Iterator, Sequence
from contextlib import aclosing, contextmanager
from dataclasses import dataclass, field
from typing import Protocol

from barpoint.friend.live.network import EPHEMERAL, STORED, Draft, Event, Filter, Network, RelayError, Room

ANSWER_SECONDS = 30
"""A relay's policy plugin may take ten seconds over each event."""
_MOST_EVENTS = 500
_QUICK_TRIES, _QUICK_SECONDS, _SLOW_SECONDS = 24, 5.0, 60.0
_STEADY_MS = 30_000
_CLOCK_TOLERANCE_MS = 5_000
_RATE_LIMITED_MS = 600_000
_PERMANENT_REFUSALS = "pow:", "blocked:", "restricted:", "auth-required:"
_WRONG_TIME = re.compile(r"created.at|timestamp|event.*expired|future|too (old|late|early|new|far)", re.IGNORECASE)


def monotonic() -> int:
    """Milliseconds for timing waits, which a change of the device's clock leaves alone."""
    return int(asyncio.get_running_loop().time() * 1000)


def blames_clock(reason: str) -> bool:
    return _WRONG_TIME.search(reason) is not None


@dataclass
class RelayStatus:
    is_down: bool = False
    reason: str = ""
    """The relay's own words for its latest refusal."""
    refused_kinds: set[int] = field(default_factory=set)
    """What it will never take, and so is no longer sent."""
    rate_limited_until: int = 0
    query_lock: asyncio.Lock = field(default_factory=asyncio.Lock)


class Subscriber(Protocol):
    """What the relays need of a `Listener`."""

    room: Room
    applicant_key: bytes

    @property
    def player_keys(self) -> Collection[bytes]: ...

    @property
    def is_open_to_anyone(self) -> bool: ...

    def deliver(self, url: str, events: Sequence[Event], is_fresh: bool) -> None: ...

    def lost(self, url: str) -> None: ...


class Relays:
    def __init__(self, network: Network, device_time: Callable[[], int]) -> None:
        self.network, self.device_time = network, device_time
        self.status = {url: RelayStatus() for url in network.urls}
        self.clock_error = 0
        """How many milliseconds the device's clock is ahead of the site's."""
        self._subscribers: list[Subscriber] = []
        self._readers: list[asyncio.Task[None]] = []

    def now(self) -> int:
        """Relays refuse events that are dated wrongly, so those go by the site's time."""
        return self.device_time() - self.clock_error

    async def correct_time(self) -> None:
        if (site_time := await self.network.site_time()) is not None:
            error = self.device_time() - site_time
            self.clock_error = error if abs(error) > _CLOCK_TOLERANCE_MS else 0

    @contextmanager
    def subscribed(self, subscriber: Subscriber) -> Iterator[None]:
        self._subscribers.append(subscriber)
        self.resubscribe()
        try:
            yield
        finally:
            self._subscribers.remove(subscriber)
            self.resubscribe()

    def resubscribe(self) -> None:
        """After a change in what is wanted, or to try at once where a relay is down."""
        for reader in self._readers:
            reader.cancel()
        self._readers = [asyncio.ensure_future(self._stay_subscribed(url)) for url in self.status if self._subscribers]

    def publish(self, url: str, draft: Draft) -> Awaitable[None]:
        """Raises a RelayError."""
        return self._noting_refusal(self.status[url], draft.kind, self.network.publish(url, draft))

    async def has_stored(self, url: str, draft: Draft) -> bool:
        """Read an event back, since an acknowledgement does not prove that it was kept. Raises a RelayError."""
        query = {"kinds": [STORED], "authors": [self.network.key_of(draft.secret).hex()], "#d": [draft.room.tag]}
        for pause in (0, 0.5, 2):  # Some relays acknowledge first, and write a moment later.
            await asyncio.sleep(pause)
            async with self.status[url].query_lock, aclosing(self.network.subscribe(url, [query])) as batches:
                if any(event.created_at >= draft.created_at for event in await next_batch(batches)):
                    return True
        return False

    async def _noting_refusal(self, status: RelayStatus, kind: int, answer: Awaitable[None]) -> None:
        try:
            await answer
        except RelayError as error:
            status.reason = reason = str(error)
            if blames_clock(reason):
                await self.correct_time()
            elif reason.startswith(_PERMANENT_REFUSALS):
                status.refused_kinds |= {kind, EPHEMERAL}
            elif reason.startswith("rate-limited:"):
                status.rate_limited_until = monotonic() + _RATE_LIMITED_MS
            raise
        status.refused_kinds.discard(kind)
        status.reason = status.reason if status.refused_kinds else ""

    async def _stay_subscribed(self, url: str) -> None:
        status, tries = self.status[url], 0
        while True:
            began = monotonic()
            try:
                async with aclosing(self.network.subscribe(url, self._filters())) as batches:
                    # A relay that has stored an ephemeral event gives it with the rest. It is stale.
                    stored = [event for event in await next_batch(batches) if event.kind == STORED]
                    status.is_down = False
                    self._deliver(url, stored, is_fresh=False)
                    async for events in batches:
                        self._deliver(url, events, is_fresh=True)
            except RelayError as error:
                status.reason = str(error) or status.reason
            tries = 1 if monotonic() - began > _STEADY_MS and not status.is_down else tries + 1
            status.is_down = True
            for subscriber in self._subscribers:
                subscriber.lost(url)
            await asyncio.sleep(min(1.5**tries / 2, _QUICK_SECONDS) if tries < _QUICK_TRIES else _SLOW_SECONDS)

    def _filters(self) -> list[Filter]:
        """By author, so that strangers who post under a room's tag can push nothing out of a relay's answer."""
        players = {
            "authors": sorted({key.hex() for each in self._subscribers for key in each.player_keys}),
            "#d": sorted({each.room.tag for each in self._subscribers}),
        }
        applicants = sorted({each.applicant_key.hex() for each in self._subscribers} - {""})
        anyone = sorted({each.room.tag for each in self._subscribers if each.is_open_to_anyone})
        stored = {"kinds": [STORED], "limit": _MOST_EVENTS}
        return [
            {**stored, **players},
            {"kinds": [EPHEMERAL], "limit": 1, **players},
            *({**stored, name: values} for name, values in (("authors", applicants), ("#d", anyone)) if values),
        ]

    def _deliver(self, url: str, events: Sequence[Event], is_fresh: bool) -> None:
        for subscriber in self._subscribers:
            own = [event for event in events if event.tag.startswith(subscriber.room.tag)]
            if own or not is_fresh:
                subscriber.deliver(url, own, is_fresh)


async def next_batch(batches: AsyncIterator[list[Event]]) -> list[Event]:
    """A relay that does not answer has failed. Silence never means that it has nothing stored."""
    try:
        async with asyncio.timeout(ANSWER_SECONDS):
            return await anext(batches)
    except TimeoutError:
        raise RelayError from None
