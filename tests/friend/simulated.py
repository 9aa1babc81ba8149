"""Relays that misbehave, and a clock that jumps to the next timer, so that hours of live play take a moment."""

import asyncio
import functools
import hashlib
import random
import selectors
from collections import Counter, defaultdict
from dataclasses import dataclass, replace

from barpoint.friend.live.network import EPHEMERAL, STORED, Event, RelayError

EPOCH_MS = 1_800_000_000_000


class _Skipping(selectors.DefaultSelector):
    time = 0.0

    def select(self, timeout=None):
        assert timeout is not None, "every task waits for another"
        self.time += timeout
        return []


def simulate(work):
    """Run a coroutine in simulated time."""

    def new_loop():
        selector = _Skipping()
        loop = asyncio.SelectorEventLoop(selector)
        loop.time = lambda: selector.time
        return loop

    with asyncio.Runner(loop_factory=new_loop) as runner:
        return runner.run(work)


def simulated(test):
    """For a test that takes a `World` of two relays that behave."""

    @functools.wraps(test)
    def run():
        simulate(test(World(random.Random(0))))

    del run.__wrapped__
    return run


def now():
    return EPOCH_MS + int(asyncio.get_running_loop().time() * 1000)


async def until(condition, seconds=600):
    for _ in range(seconds * 2):
        if condition():
            return
        await asyncio.sleep(0.5)
    raise AssertionError(f"waited {seconds} seconds in vain")


@dataclass
class Faults:
    """The first three are chances for each event, and `delay` is the longest in seconds."""

    drop: float = 0
    repeat: float = 0
    replay: float = 0
    delay: float = 0.05
    a_minute: int = 1000
    answer_delay: float = 0
    refusal: str = ""
    refused_kinds: tuple = (STORED, EPHEMERAL)
    keeps: bool = True
    is_silent: bool = False


ROUGH = Faults(drop=0.2, repeat=0.15, replay=0.15, delay=6, a_minute=6)


def matches(query, event):
    values = {"kinds": event.kind, "authors": event.author.hex(), "#d": event.tag}
    return all(value in query.get(name, [value]) for name, value in values.items())


class Relay:
    """As strfry dates events, as nostream limits subscriptions, and with the newest forty events for a filter."""

    def __init__(self, world, faults):
        self.world, self.faults, self.is_down = world, replace(faults), False
        self.stored, self.listeners = {}, []
        self.offered, self.taken = Counter(), Counter()
        self._times = defaultdict(list)

    def stop(self, forgets=False):
        self.is_down, self.stored = True, {} if forgets else self.stored
        for _, queue in self.listeners:
            queue.put_nowait(None)

    def query(self, query):
        found = sorted((each for each in self.stored.values() if matches(query, each)), key=lambda e: -e.created_at)
        return found[: min(query.get("limit", 40), 40)]

    def spread(self, event):
        for filters, queue in self.listeners:
            if any(matches(query, event) for query in filters) and self.world.rng.random() >= self.faults.drop:
                asyncio.get_running_loop().call_later(self.delay(), queue.put_nowait, event)

    def take(self, event):
        """Returns its reason for refusing, if it does."""
        times, chance, faults = self._times[event.author], self.world.rng.random, self.faults
        self.offered[event.kind] += 1
        if self.is_down:
            return ""
        if faults.refusal and event.kind in faults.refused_kinds:
            return faults.refusal
        if event.created_at > now() // 1000 + 900:
            return "invalid: created_at too late"
        if event.created_at < now() // 1000 - (60 if event.kind == EPHEMERAL else 86400):
            return "invalid: event expired"
        if sum(now() - time < 60_000 for time in times[-faults.a_minute :]) >= faults.a_minute:
            return "rate-limited: slow down"
        times.append(now())
        self.taken[event.kind] += 1
        if chance() >= faults.drop:
            earlier = self.stored.get(place := (event.author, event.tag))
            if event.kind == STORED and faults.keeps and not (earlier and earlier.created_at >= event.created_at):
                self.stored[place] = event
            for each in [event] * (1 + (chance() < faults.repeat)):
                self.spread(each)
        if chance() < faults.replay:
            self.spread(self.world.rng.choice(self.world.sent))
        return None

    def delay(self):
        return self.faults.delay * self.world.rng.random() ** 3


class World:
    def __init__(self, rng, faults=None, count=2):
        self.rng, self.sent = rng, []
        self.relays = {f"ws://relay{number}": Relay(self, faults or Faults()) for number in range(count)}
        self.first, self.last = (list(self.relays.values())[end] for end in (0, -1))

    def set_faults(self, **faults):
        for relay in self.relays.values():
            relay.faults = replace(relay.faults, **faults)

    def stop(self, forgets=False):
        for relay in self.relays.values():
            relay.stop(forgets)

    def start(self):
        for relay in self.relays.values():
            relay.is_down = False

    async def post(self, draft):
        """To every relay, as someone with a page of their own making."""
        for url in self.relays:
            await Network(self).publish(url, draft)


class Network:
    """One page's. A key is the hash of its secret, and nobody else can send under it."""

    def __init__(self, world, has_site=True):
        self.world, self.urls, self.has_site = world, list(world.relays), has_site
        self.subscriptions, self.most_subscriptions = Counter(), 0
        self.come = self.go = None

    async def site_time(self):
        return now() if self.has_site else None

    async def subscribe(self, url, filters):
        relay, listener = self.world.relays[url], (filters, asyncio.Queue())
        self.subscriptions[url] += len(filters)
        self.most_subscriptions = max(self.most_subscriptions, self.subscriptions[url])
        try:
            await asyncio.sleep(relay.delay())
            if relay.faults.is_silent or self.subscriptions[url] > 10:
                await asyncio.Event().wait()
            if not relay.is_down:
                relay.listeners.append(listener)
                yield [event for query in filters for event in relay.query(query)]
                while event := await listener[1].get():
                    yield [event]
            raise RelayError
        finally:
            self.subscriptions[url] -= len(filters)
            relay.listeners = [each for each in relay.listeners if each is not listener]

    def publish(self, url, draft):
        relay, content = self.world.relays[url], self.encrypt(draft.text, draft.room.key)
        self.world.sent.append(Event(draft.kind, self.key_of(draft.secret), draft.room.tag, draft.created_at, content))
        answer = asyncio.get_running_loop().create_future()
        reason = relay.take(self.world.sent[-1])

        def give():
            if not answer.done():
                answer.set_result(None) if reason is None else answer.set_exception(RelayError(reason))

        asyncio.get_running_loop().call_later(relay.delay() + relay.faults.answer_delay, give)
        return answer

    def disconnect(self):
        pass

    def follow_page(self, come, go):
        self.come, self.go = come, go

    @staticmethod
    def key_of(secret):
        return hashlib.sha256(secret).digest()

    def key_between(self, secret, key):
        return b"".join(sorted((self.key_of(secret), key)))

    def encrypt(self, text, key):
        return f"{key.hex()} {text}"

    def decrypt(self, content, key):
        return content.partition(f"{key.hex()} ")[2]
