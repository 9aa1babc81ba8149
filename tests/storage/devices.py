"""Devices and their tabs, on the in-memory stand-ins for the browser's storage."""

import asyncio
import itertools
from collections import UserDict
from dataclasses import replace
from typing import NamedTuple

from barpoint.coach.drills import Card
from barpoint.coach.review import Review
from barpoint.formats import read_match
from barpoint.rules import NextGame, Phase, Play, Settings, State, legal_plays
from barpoint.rules.rolling import roll_from
from barpoint.session.fair_dice import next_throws
from barpoint.session.starting import new_match
from barpoint.storage.backup import backup_lines, restore_backup
from barpoint.storage.drills import read_deck
from barpoint.storage.imports import import_match
from barpoint.storage.library import Library
from barpoint.storage.lineage import short_hash
from barpoint.storage.match_record import load_record
from barpoint.storage.memory import MemoryDatabase, MemoryKeyValueStore
from barpoint.storage.object_stores import MATCHES, REVIEWS, is_local
from barpoint.storage.reviews import load_review, save_review, summaries_with_digests
from barpoint.storage.stats import leaks_of, read_stats, wins_and_losses
from barpoint.storage.store import Store
from tests.coach.helpers import engine

run = asyncio.new_event_loop().run_until_complete


def figures(tab, player=""):
    """Totals, results and the drill deck, as the screens get them."""

    async def read():
        await tab.store.flush()
        stats = await read_stats(tab.library, tab.names, player)
        deck = await read_deck(tab.library, tab.names)
        return Figures((await leaks_of(tab.library, stats)).total, wins_and_losses(stats.matches), deck, stats)

    return run(read())


class Figures(NamedTuple):
    total: object
    results: tuple
    deck: list
    stats: object

    @property
    def losses(self):
        return {card.xgid: card.loss for card in self.deck if card.loss}


def losses_in(review, seat):
    return {Card.of(each.state).xgid: round(round(each.loss, 6), 3) for each in review.mistakes(seat).values()}


class Killed(BaseException):
    """The browser has ended the tab."""


class Device:
    def __init__(self, time=1_800_000_000_000):
        self.local_storage, self.database, self.clock = (
            MemoryKeyValueStore(),
            MemoryDatabase(),
            itertools.count(time, 1000),
        )

    def texts(self, store):
        return {name: text for (on, name), text in self.database.entries.items() if on == store}

    def facts(self):
        return {key: text for key, text in self.database.entries.items() if not is_local(key[0])}

    def matches(self):
        return {name: load_record(text) for name, text in self.texts(MATCHES).items()}


class _MortalDatabase:
    """As seen by a tab that may die just before any write."""

    def __init__(self, real, tab):
        self._real, self._tab = real, tab

    def __getattr__(self, name):
        self._tab.stay_alive(writes=name == "swap")
        return getattr(self._real, name)


class _MortalStorage(UserDict):
    def __init__(self, real, tab):
        self.data, self._tab = real, tab

    def __setitem__(self, key, text):
        self._tab.stay_alive(writes=1)
        self.data[key] = text

    def __delitem__(self, key):
        self._tab.stay_alive(writes=1)
        del self.data[key]


class Tab:
    def __init__(self, device):
        self.device, self.writes_left = device, float("inf")
        self.warnings, self.followed, self._waiting = [], [], []
        self.library = Library(_MortalDatabase(device.database, self), self.follow)
        self.store = Store(_MortalStorage(device.local_storage, self), self._open, self)
        self.store.save_delay = 0

    def stay_alive(self, writes):
        self.writes_left -= writes
        if self.writes_left < 0:
            raise Killed

    def now(self):
        return next(self.device.clock)

    def run(self, work):
        self._waiting.append(work)

    def warn(self, error):
        self.warnings.append(str(error))

    def follow(self, changes):
        self.followed.append(changes.keys)

    def broadcast(self, changed):
        pass

    async def settle(self):
        """Let what was left for later happen."""
        while self._waiting:
            await self._waiting.pop(0)

    def close(self):
        while self._waiting:
            self._waiting.pop().close()

    @property
    def names(self):
        return self.store.active.preferences().screen_names

    def call_me(self, *names):
        self.store.active.change_preferences({"screen_names": names})

    async def backup(self):
        return "".join([lines async for lines in backup_lines(self.store, 0)]).encode()

    async def restore(self, data):
        async def pieces():
            yield data

        return await restore_backup(self.store, self.store.active.change_preferences, pieces())

    async def take_in(self, text):
        await self.store.flush()
        return await import_match(self.library, read_match(text), self.now())

    async def review(self, record, deepen=False):
        """At depth 0, which is quick, and then with `deepen` at depth 1."""
        review = await load_review(self.library, record)
        await review.finish(engine(), 0)
        if deepen:
            await review.deepen(engine(), 1, list(review.mistakes()))
        await save_review(self.library, record, review, self.now())
        await summaries_with_digests(self.library)
        return await load_review(self.library, record)

    def begin(self, length=0, secret=None, start=None, **options):
        saved = new_match(start or State(Settings(length)), self.now(), **options)
        saved = replace(saved, id=short_hash(saved.created, secret), secret=secret or str(saved.created))
        self.store.begin(saved)
        return saved

    def play(self, saved, events=1, choice=0):
        for _ in range(events):
            saved = self.store.keep(saved.after(next_event(saved, choice)))
        return saved

    def finish_game(self, saved):
        while not (saved := self.play(saved)).match.state.result:
            pass
        return saved

    async def _open(self):
        return self.library


def next_event(saved, choice=0):
    state = saved.match.state
    if state.phase is Phase.OVER:
        return NextGame()
    if state.phase is not Phase.PLAY:
        return roll_from(state, next_throws(saved)).roll
    plays = sorted(
        legal_plays(state.position, state.dice),
        key=lambda play: (play.position.opponent[25], play.position.mover[::-1]),
    )
    return Play(plays[choice % len(plays)].steps if plays else ())


def events_reviewed(device, record):
    """How many of a match's events its stored review covers. Reading it checks each play against its position."""
    review = Review(record.match)
    if text := device.texts(REVIEWS).get(record.id):
        list(review.restore(text))
    return review.done
