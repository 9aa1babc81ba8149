"""A player's browser in a simulation: a stored game, and a page that is open or closed."""

import asyncio

from barpoint.friend.inviting import accept, for_watchers, invitation_to, invite
from barpoint.friend.live.connection import GameConnection
from barpoint.friend.live.relays import Relays
from barpoint.friend.live.spectator import Spectator
from barpoint.friend.seats import ask_for_seat
from barpoint.friend.stored import GameRecord, dump_record, load_record
from barpoint.friend.turn_link import make_turn_link, parse_turn_link
from barpoint.rules import Play
from tests.friend.helpers import GAME, steady
from tests.friend.simulated import Network, now, until


class Browser:
    def __init__(self, world, game, on_change=None, clock_error=0, has_site=True):
        self.world, self.game, self.connection, self._on_change = world, game, None, on_change
        self.clock_error, self._has_site = clock_error, has_site
        self.open()

    @property
    def status(self):
        return self.connection.status

    def now(self):
        return now() + self.clock_error

    def open(self, on_screen=True):
        self.game = load_record(dump_record(GameRecord(self.game)), self.game.history).game
        self.relays = Relays(Network(self.world, self._has_site), self.now)
        self.connection = GameConnection(self.relays, self.game, self._change, lambda: None)
        if on_screen:
            self.connection.show()
        self._running = asyncio.ensure_future(self._run(self.connection))

    def close(self, politely=True):
        assert not self._running.done(), self._running.exception()
        if politely:
            self.connection.hide()
        self._running.cancel()
        self.connection = None

    async def act(self, work):
        game = await self._change(work)
        if self.connection:
            assert not self._running.done(), self._running.exception()
            self.connection.refresh(game)

    async def _run(self, connection):
        await self.relays.correct_time()
        await connection.run()

    async def _change(self, work):
        await asyncio.sleep(0)
        before, self.game = self.game, work(self.game)
        if self._on_change and self.game is not before:
            self._on_change(before, self.game)
        return self.game


def new_keys(world):
    secret = world.rng.randbytes(16)
    return secret, Network.key_of(secret)


def live_pair(world, terms, on_change=None):
    """The guest has just accepted, and the host has yet to hear of it."""
    host = invite("Ann", terms, *new_keys(world))
    guest = accept(parse_turn_link(host.link), "Bob", *new_keys(world))
    return [Browser(world, game, on_change) for game in (host, guest)]


def watch_link(history):
    return parse_turn_link(make_turn_link(for_watchers(invitation_to(history))))


def watching(world, history):
    spectator = Spectator(Relays(Network(world), now), history, lambda: None)
    spectator.running = asyncio.ensure_future(spectator.run())
    return spectator


def asking(world, history, seat, on_change=None):
    return Browser(world, ask_for_seat(history, seat, *new_keys(world)), on_change)


async def seated(world, terms=GAME):
    """The player who must act, and the one who waits."""
    pair = live_pair(world, terms)
    await asyncio.sleep(2)
    return sorted(pair, key=lambda browser: browser.game.has_reply)


async def move(browser, decision=None):
    rng = browser.world.rng
    await browser.act(lambda game: game.after(decision or steady(game.question, game.dealer.state, rng)))
    await asyncio.sleep(1)


async def play_out(pair, pause=0):
    """Returns the number of turns."""
    while not all(browser.game.dealer.is_over for browser in pair):
        await until(lambda: any(browser.game.question for browser in pair) or all(b.game.dealer.is_over for b in pair))
        for browser in [browser for browser in pair if browser.game.question]:
            await asyncio.sleep(pause)
            await move(browser)
    return sum(isinstance(event, Play) for event in pair[0].game.match.events)
