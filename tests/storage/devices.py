"""Devices and their tabs, on the in-memory twins of the browser's storage."""

import asyncio
import itertools
import json
import zlib
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from barpoint.coach.progress import Report, dump_report
from barpoint.coach.terms import Rating, Stage
from barpoint.formats import read_match
from barpoint.formats.stages import finished
from barpoint.rules import NextGame, Phase, Play, Settings, State, legal_plays
from barpoint.rules.rolling import roll_from
from barpoint.session.fair_dice import next_throws
from barpoint.session.starting import new_match
from barpoint.storage import backup_file, imports
from barpoint.storage.library import Library
from barpoint.storage.match_record import load_saved
from barpoint.storage.memory import MemoryDatabase, MemorySlate
from barpoint.storage.object_stores import MATCHES, RATINGS, REVIEWS
from barpoint.storage.restoring import Restore, backup_entries
from barpoint.storage.store import Store

# Playwright's event loop may be running in the main thread.
_THREAD, _LOOP = ThreadPoolExecutor(1), asyncio.new_event_loop()


def run(work):
    return _THREAD.submit(_LOOP.run_until_complete, work).result()


def imported(match, now):
    return finished(imports.imported(match, now))


class Killed(BaseException):
    """The browser has ended the tab."""


class Device:
    def __init__(self, time=1_800_000_000_000):
        self.slate, self.database, self.clock = MemorySlate(), MemoryDatabase(), itertools.count(time, 1000)

    def shelf(self, shelf):
        return {name: text for (on, name), text in self.database.entries.items() if on == shelf}

    def matches(self):
        return {name: load_saved(text) for name, text in self.shelf(MATCHES).items()}


class _Mortal:
    """A slate or a database, as seen by a tab that may die just before any write."""

    def __init__(self, real, tab):
        self._real, self._tab = real, tab

    def __getattr__(self, name):
        if name in ("write", "erase", "swap"):
            self._tab.writes_left -= 1
        if self._tab.writes_left < 0:
            raise Killed
        return getattr(self._real, name)


class Tab:
    def __init__(self, device):
        self.device, self.writes_left = device, float("inf")
        self.warnings, self.followed, self._waiting = [], [], []
        self.library = Library(_Mortal(device.database, self), self.follow)
        self.store = Store(_Mortal(device.slate, self), self._open, self)
        self.store.filing_delay = 0

    def now(self):
        return next(self.device.clock)

    def run(self, work):
        self._waiting.append(work)

    def warn(self, error):
        self.warnings.append(str(error))

    def follow(self, changed):
        self.followed.append(changed)

    def broadcast(self, changed):
        pass

    async def settle(self):
        """Let what was left for later happen."""
        while self._waiting:
            await self._waiting.pop(0)

    def close(self):
        while self._waiting:
            self._waiting.pop().close()

    async def backup(self):
        entries = [entry async for batch in backup_entries(self.store) for entry in batch]
        return (
            backup_file.heading(0) + "".join(map(backup_file.entry_line, entries)) + backup_file.ending(len(entries))
        ).encode()

    async def restore(self, data):
        await self.store.flush()
        reader = backup_file.BackupReader()
        restore = Restore(self.store, self.store.active.change_preferences, faults=reader.faults)
        for entry in reader.feed(data) + reader.finish():
            await restore.merge(entry)
        return restore

    async def take_in(self, text):
        await self.store.flush()
        return await self.library.file(imported(read_match(text), self.now()))

    async def review(self, saved):
        """Store a made-up review and rating, whose findings name the events that they belong to."""
        findings = [{"of": word[:2]} if word[0] in "RP" else {} for word in saved.log.split()]
        review = {"version": 1, "updated": self.now(), "log": zlib.crc32(saved.log.encode()), "findings": findings}
        await self.library.attach(REVIEWS, saved, json.dumps(review))
        stages = dict.fromkeys(Stage, Rating()) | {Stage.MIDDLE: Rating(saved.log.count("P"), 0.5)}
        await self.library.attach(RATINGS, saved, dump_report(Report(saved.id, self.now(), 0, 1, "Bo", stages)))

    def begin(self, length=0, secret=None, start=None, **options):
        saved = new_match(start or State(Settings(length)), self.now(), **options)
        saved = replace(saved, secret=secret or str(saved.created))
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


def events_reviewed(device, saved):
    """How many of a match's events its stored review covers. Each finding must be at its own event."""
    review, words = json.loads(device.shelf(REVIEWS).get(saved.id, '{"findings": [], "log": 0}')), saved.log.split()
    findings = review["findings"]
    if review["log"] != zlib.crc32(" ".join(words[: len(findings)]).encode()):
        return 0
    assert all(word.startswith(finding.get("of", "")[:1]) for word, finding in zip(words, findings, strict=False))
    return len(findings)
