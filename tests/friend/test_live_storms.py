"""Whole matches through relays that drop, repeat, reorder, delay, replay and limit, among people who try things on."""

import asyncio
import random
from collections import deque
from contextlib import suppress
from dataclasses import replace

import pytest

from barpoint.formats import parse_id
from barpoint.friend.decisions import Question
from barpoint.friend.errors import LinkError
from barpoint.friend.game import SeatState, Status
from barpoint.friend.history import public_token
from barpoint.friend.inviting import accept
from barpoint.friend.live.messages import Envelope, Here, Rolled, dump_envelope, load_envelope
from barpoint.friend.live.network import STORED, Event, room_of
from barpoint.friend.receive import receive
from barpoint.friend.seats import agree, ask_for_seat, can_grant, disputed, refuse, retired
from barpoint.friend.terms import CubeMode, Terms
from barpoint.friend.turn_link import parse_turn_link
from barpoint.rules import Match, Phase
from tests.friend.browsers import asking, live_pair, new_keys, watch_link, watching
from tests.friend.helpers import wild
from tests.friend.simulated import ROUGH, World, now, simulate, until

SEEDS = range(3)
MIDDLE = "XGID=--CBCBC------B--b--cabbcb-:0:0:1:00:0:0:0:{}:10"
TERMS = {
    "no cube": Terms.from_position(parse_id(MIDDLE.format(2)), CubeMode.NONE),
    "clock": replace(Terms.from_position(parse_id(MIDDLE.format(3)), CubeMode.STRICT), delay=10, bank=150),
    "cube": Terms.from_position(parse_id(MIDDLE.format(3)), CubeMode.STRICT),
}


class Storm:
    def __init__(self, terms, seed):
        self.rng = random.Random(seed)
        self.world = World(self.rng, ROUGH)
        self.players = live_pair(self.world, terms, self.check_step)
        self.invitation = self.players[0].game.history
        self.happened, self.hidden, self._checked = set(), set(), 0
        self._links = deque(maxlen=8)
        self.watcher = watching(self.world, watch_link(self.invitation))
        for player in self.players:
            player.clock_error = self.rng.choice([0, -90_000, 3_600_000])

    @property
    def has_ended(self):
        games = [player.game for player in self.players]
        is_over = all(game.is_seated and game.history.dealer.is_over for game in games)
        return is_over or all(game.history.disputed for game in games)

    async def play(self):
        await until(lambda: not self.players[0].game.history.is_invitation, 3600)
        for _ in range(5000):
            if self.has_ended:
                return
            await asyncio.sleep(self.rng.uniform(1, 6))
            for seat, player in enumerate(self.players):
                await self.look(player)
                await self.rng.choices(*zip(*self.mishaps(), strict=True))[0](seat)
        pytest.fail("the match is stuck")

    async def look(self, player):
        """What an honest player does on seeing the screen."""
        if not player.connection or player in self.hidden:
            return
        for request in player.status.requests:
            await player.act(lambda game, request=request: refuse(game, request.commitment))
        game = player.game
        if game.seat_state is SeatState.UNSEATED:
            await player.act(lambda game: disputed(game, game.history))
            self.happened.add("disputed")
        elif game.question and game.history.terms.bank and not game.started:
            await player.act(lambda game: replace(game, started=player.now(), overruled=False))
        elif game.question:
            await player.act(lambda game: self.decided(game.timed_out(player.now())))
            self.check_reveals()
        elif game.has_reply and game.is_seated and not game.claimed and game.overrun(player.now()):
            await player.act(lambda game: replace(game, claimed=bool(game.overrun(player.now()) and game.has_reply)))
            self.happened.add("claimed")

    def decided(self, game):
        return game.after(wild(game.question, game.dealer.state, self.rng)) if game.question else game

    def mishaps(self):
        common = {self.come_and_go: 2, self.stop_or_start: 1, self.forge: 2, self.hide_or_show: 1, self.send_by_hand: 1}
        rare = {self.resign: 0.4, self.change_browser: 0.5, self.usurp: 0.3, self.ask_as_watcher: 0.3}
        return [(asyncio.sleep, 30), (self.walk_away, 1), *common.items(), *rare.items()]

    async def come_and_go(self, seat, looks=0):
        player = self.players[seat]
        player.close(politely=self.rng.random() < 0.5)
        for _ in range(looks or self.rng.choice([1, 1, 20])):
            await self.look(self.players[1 - seat])
            await asyncio.sleep(10)
        player.open()

    async def walk_away(self, seat):
        """For longer than their clock has left."""
        player = self.players[seat]
        if player.game.history.terms.bank and player.game.question and len(player.game.history.replies) > 6:
            await player.act(lambda game: replace(game, started=game.started or player.now()))
            await asyncio.sleep(5)
            await self.come_and_go(seat, looks=30)

    async def hide_or_show(self, seat):
        self.hidden = set() if self.hidden else {self.players[seat]}

    async def stop_or_start(self, _):
        relays = list(self.world.relays.values())
        if any(relay.is_down for relay in relays):
            self.world.start()
        else:
            for relay in self.rng.sample(relays, self.rng.choice([1, 2])):
                relay.stop(forgets=self.rng.random() < 0.5)

    async def forge(self, seat):
        """A watcher signs a legal move, an acceptance and a request, and a relay passes them on unasked."""
        game, (secret, key) = self.players[seat].game, new_keys(self.world)
        links = [accept(self.invitation, "Eve", secret, key).link, game.link[:-9]]
        if game.question in (Question.CUBE, Question.PLAY):
            guessed = replace(game.history, token=public_token(game.history))
            links += game.resigned(1).link, ask_for_seat(guessed, seat, secret, key).link
        room = room_of(game.history)
        for text in (*(dump_envelope(Envelope(link, 2**50, (Here(),))) for link in links), "[", '{"version": 9}'):
            event = Event(STORED, key, room.tag, now() // 1000 + 600, f"{room.key.hex()} {text}")
            self.world.first.stored[key, room.tag] = event
            for _, queue in self.world.first.listeners:
                queue.put_nowait(event)
        await asyncio.sleep(1)
        assert all(request.key != key for player in self.players for request in player.status.requests)

    async def ask_as_watcher(self, seat):
        """From a changed page, with the only token that a watcher could work out."""
        history = self.watcher.history
        if not (history.is_invitation or history.dealer.is_over or history.disputed):
            window = asking(self.world, replace(history, token=public_token(history)), seat)
            await asyncio.sleep(10)
            assert all(window.game.history.request not in player.status.requests for player in self.players)
            assert not window.game.is_seated
            window.close()
            self.happened.add("watcher asked")

    async def resign(self, seat):
        game = self.players[seat].game
        is_open = not (game.dealer.state.resignation or game.history.pending_resignation)
        if game.status in (Status.WAITING, Status.TO_SEND) and is_open and not game.dealer.is_over:
            await self.players[seat].act(lambda stored: stored.resigned(1) if stored is game else stored)
            self.happened.add("resigned out of turn")

    async def send_by_hand(self, seat):
        link = parse_turn_link(self.players[seat].game.link)
        with suppress(LinkError):
            await self.players[1 - seat].act(lambda game: receive(game, link))
            self.happened.add("sent by hand")

    def request_for(self, seat):
        games = [player.game for player in self.players]
        if all(game.is_seated and not (game.dealer.is_over or game.history.disputed) for game in games):
            return asking(self.world, games[1 - seat].history, seat, self.check_step)
        return None

    async def change_browser(self, seat):
        """The old browser stays open, and may even move while the request is on its way."""
        old, friend = self.players[seat], self.players[1 - seat]
        self.world.start()
        if friend.game.agreed or not (new := self.request_for(seat)):
            return
        request = new.game.history.request

        def is_granted():
            return request.commitment in friend.game.history.commitments(seat) and not friend.game.history.disputed

        await friend.act(lambda game: agree(game, request))
        await old.act(self.decided)
        await until(lambda: new.game.is_seated or (not can_grant(friend.game, request) and not is_granted()), 7200)
        if new.game.is_seated:
            await old.act(lambda game: retired(game, new.game.history))
            self.players[seat], new = new, old
            self.happened.add("changed browser")
        new.close()

    async def usurp(self, seat):
        """The friend asks for this seat in a private window, and agrees."""
        if window := self.request_for(seat):
            await self.players[1 - seat].act(lambda game: agree(game, window.game.history.request))
            self.happened.add("usurped")

    def check_step(self, before, after):
        """No browser ever takes back an event that it has shown, but for a claim, which it says may be overruled."""
        is_same_seat = before.is_seated and after.is_seated and before.history.handovers == after.history.handovers
        if is_same_seat and not (before.claimed or after.history.disputed):
            assert after.dealer.log.startswith(before.dealer.log)

    def check_reveals(self):
        """Each reveal that has left a player is for a roll that no decision still comes before."""
        for event in self.world.sent[self._checked :]:
            envelope = load_envelope(event.content.partition(" ")[2])
            link = parse_turn_link(envelope.link, *self._links)
            self._links.append(link)
            dealer, state = link.dealer, link.dealer.state
            assert max(dealer.revealed) <= dealer.next_roll and not link.token
            if any(isinstance(message, Rolled) for message in envelope.messages):
                assert dealer.revealed[1 - dealer.sender] == dealer.next_roll
            if dealer.next_roll in dealer.revealed and not dealer.is_over and state.phase is not Phase.OPENING:
                assert state.phase is Phase.ROLL
                since = [words for words in link.replies if words and not words.startswith("seat")]
                assert not state.can_double or since[-1].endswith("roll")
        self._checked = len(self.world.sent)


async def weather(terms, seed):
    storm = Storm(terms, seed)
    await storm.play()
    storm.check_reveals()
    storm.world.set_faults(drop=0)
    storm.world.start()
    for player in storm.players:
        player.close()
        player.open()
    ann, bob = (player.game for player in storm.players)
    if ann.history.disputed:
        await until(lambda: storm.watcher.history.disputed or len(ann.history.handovers) > 1)
    else:
        assert ann.dealer.log == bob.dealer.log
        assert Match.new(ann.match.settings, ann.match.events).state.match_winner is not None
        # A relay that forgets can lose the event in which a watcher would have learnt a new browser's key.
        await until(lambda: storm.watcher.history.replies == ann.history.replies or len(ann.history.handovers) > 1)
    return storm.happened


def test_both_sides_agree_on_the_result_or_both_say_that_it_is_disputed_and_no_roll_is_seen_early():
    happened = set().union(*(simulate(weather(terms, seed)) for terms in TERMS.values() for seed in SEEDS))
    about_seats = {"changed browser", "usurped", "disputed", "watcher asked"}
    assert happened == {"resigned out of turn", "sent by hand", "claimed", *about_seats}
