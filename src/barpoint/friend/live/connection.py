"""One live game's connection: it stores what the friend sends, and sends what this player stores."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from barpoint.errors import BarpointError
from barpoint.friend.game import Game, SeatState, marked_sent
from barpoint.friend.history import History
from barpoint.friend.inviting import is_rematch_offer
from barpoint.friend.live.incoming import Received, take_in
from barpoint.friend.live.listener import Listener
from barpoint.friend.live.messages import Greeting, Here, Message, Phrase, RematchOffered, messages_of
from barpoint.friend.live.network import EPHEMERAL, STORED
from barpoint.friend.live.outbox import Coverage, Outbox, coverage_of, progress_to_store
from barpoint.friend.live.presence import HEARTBEAT_MS, Presence, SeatRequests
from barpoint.friend.live.relays import Relays, blames_clock, monotonic
from barpoint.friend.live.status import ConnectionStatus, Delivery
from barpoint.friend.seats import granted
from barpoint.friend.terms import GUEST, HOST
from barpoint.friend.turn_link import parse_turn_link
from barpoint.rules.events import Play

Change = Callable[[Callable[[Game], Game]], Awaitable[Game]]
"""Reads, changes and stores the game in one transaction."""

_RETRY_MS = {True: 5_000, False: 60_000}
"""How long a receipt may take at first, by whether the friend is here. Each further wait is twice as long."""
_LONGEST_RETRY_MS = 1_800_000
_GONE_AFTER_RETRIES = 2
_PAINT_SECONDS = 0.06
"""The board starts to show the friend's play before their receipt is signed and sent."""


class GameConnection(Listener):
    def __init__(self, relays: Relays, game: Game, change: Change, notify: Callable[[], None]) -> None:
        super().__init__(relays, game.history, notify)
        self.game, self._change, self._key = game, change, relays.network.key_of(game.secret)
        self.status = ConnectionStatus()
        self._friend, self._requests, self._problem = Presence(), SeatRequests(), ""
        self._as_player = Outbox(relays, game.secret, self.room, self._woken.set)
        own_tag = self.room._replace(tag=f"{self.room.tag}:{self._key.hex()[:16]}")
        self._as_applicant = Outbox(relays, game.history.token, own_tag, self._woken.set)
        self._is_on_screen = self._is_stale = self._has_own_event = self._was_here = False
        self._phrase: tuple[Phrase, int] | None = None
        self._rematch: tuple[str, RematchOffered] | None = None
        self._awaited, self._awaited_since, self._retries = (0, False), 0, 0

    @property
    def history(self) -> History:
        return self.game.history

    def refresh(self, game: Game | None = None) -> None:
        """The stored game has changed. Unless it is given, it is read again."""
        if game and game.secret == self.game.secret:
            self.game = game
            if self.is_idle:  # The turn goes before the page is drawn again.
                self._flush()
        else:
            self._is_stale = True
        self._woken.set()

    def show(self) -> None:
        """The game has come on screen."""
        self._is_on_screen = True
        self._greet(self.relays.status)
        self._woken.set()

    def hide(self) -> None:
        """The game has gone off screen, or the page is closing."""
        if self._is_on_screen and self._is_friend_here:
            self._outbox.owe(EPHEMERAL)
        self._is_on_screen, self._friend.phrase = False, None
        self.status = replace(self.status, phrase=None)
        self._flush(is_last=True)

    def say(self, key: str) -> None:
        self._phrase = Phrase(key, self.relays.now()), len(self.history.replies)
        self._woken.set()

    def lost(self, url: str) -> None:
        self._outbox.forget(url)
        super().lost(url)

    def order(self, received: Received) -> tuple[int, int]:
        """What this seat has sent from elsewhere comes before anything that it might answer."""
        return (-1, 0) if received.event.author == self._key else super().order(received)

    async def take(self, received: Received, url: str) -> None:
        now, event, before = self.relays.device_time(), received.event, self.game
        await self._store(lambda game: self._with_rematch(take_in(game, received, self._key, now), received))
        if self._is_on_screen and received.is_fresh and _has_new_play(self.game, before):
            await asyncio.sleep(_PAINT_SECONDS)
        self._requests.note(received)
        if event.author == self._key:
            self._has_own_event = self._has_own_event or event.kind == STORED
            self._as_player.saw_own(url, received)
        elif event.author == self.applicant_key and event.tag == self._as_applicant.room.tag:
            self._as_applicant.saw_own(url, received)
        elif event.author == self._friends_key:
            self._friend = self._friend if self._friend.key == event.author else Presence(event.author)
            is_newest = self._friend.take(received, self.history, now)
            if is_newest and received.is_fresh and Greeting() in received.messages and self._is_here:
                self._outbox.owe(EPHEMERAL)

    async def work(self, opened: Sequence[str]) -> float:
        now = self.relays.device_time()
        if self._is_stale:
            self._is_stale = False
            await self._store(lambda game: game, skips_trial=True)
        if self.has_asked_all:  # Another copy of this seat may have moved in time.
            await self._store(lambda game: game.timed_out(now))
        if request := self._requests.due(self.game, self._friend, self.has_asked_all, now):
            await self._store(lambda game: granted(game, request) if request in game.agreed else game)
        was_here, self._was_here = self._was_here, self._is_here
        self._greet(opened if was_here else self.caught_up)
        self._resend_or_heartbeat(monotonic())
        self._flush()
        await self._note_progress()
        if self.status != (status := self._status()):
            self.status = status
            self._notify()
        is_pressing = status.delivery is not Delivery.DELIVERED or self.game.agreed or self.game.started
        is_watched = self._is_on_screen or status.delivery in (Delivery.SENDING, Delivery.FAILED)
        return 1 if is_pressing and is_watched else 5

    @property
    def _friends_key(self) -> bytes:
        return b"".join(self.history.keys[1 - self.game.seat :][:1])

    @property
    def _is_here(self) -> bool:
        """A page that is being asked about its seat says that it is here, so that the friend waits for its answer."""
        is_asked = any(each.seat == self.game.seat for each in self._requests.unanswered(self.game, self._friend))
        return self._is_on_screen or is_asked

    @property
    def _is_friend_here(self) -> bool:
        return self.game.is_seated and self.relays.device_time() < self._friend.here_until and not self.is_cut_off

    @property
    def _outbox(self) -> Outbox:
        """Until the others know this page's key, it signs with the invitation's token."""
        game = self.game
        is_unanswered = game.seat == GUEST and len(game.history.replies) == 2 and self._friend.progress < (2, False)
        return self._as_applicant if is_unanswered or game.seat_state is SeatState.ASKING else self._as_player

    @property
    def _delivery(self) -> Delivery:
        """Of this player's last reply."""
        lasting = coverage_of(self.history, self._messages()).lasting
        needed, outbox = Coverage(progress_to_store(self.game), lasting=lasting), self._outbox
        if self.game.is_seated and self._friend.progress >= self.history.progress:
            return Delivery.DELIVERED
        if outbox.has_stored(needed):
            return Delivery.STORED
        is_failing = (status.is_down or outbox.is_refusing(url, needed) for url, status in self.relays.status.items())
        return Delivery.FAILED if all(is_failing) else Delivery.SENDING

    def _status(self) -> ConnectionStatus:
        return ConnectionStatus(
            self.game.link,
            self._delivery,
            self.is_cut_off,
            self._is_friend_here if self.caught_up else None,
            any(blames_clock(status.reason) for status in self.relays.status.values()),
            self._problem or (self.newer.message if self.newer else ""),
            self._requests.unanswered(self.game, self._friend),
            self._friend.phrase,
            self._friend.is_outdated,
        )

    def _greet(self, urls: Iterable[str]) -> None:
        for url in urls:
            self._as_player.states[url].greets = self._is_here and not self.history.is_invitation

    async def _store(self, work: Callable[[Game], Game], skips_trial: bool = False) -> None:
        """Most events change nothing, so the work is tried on the game in memory before a transaction is opened."""
        with suppress(BarpointError):  # What no honest page sends, such as a turn past the end of the chain.
            if skips_trial or work(self.game) is not self.game:
                try:
                    self.game, self._problem = await self._change(work), ""
                except BarpointError as error:  # No receipt goes, so the friend sends it again.
                    self._problem = error.message

    def _with_rematch(self, game: Game, received: Received) -> Game:
        network = self.relays.network
        for message in received.messages if received.event.author == self._friends_key else ():
            if isinstance(message, RematchOffered) and game.is_seated and game.history.dealer.is_over:
                link = network.decrypt(message.sealed_invitation, network.key_between(game.secret, self._friends_key))
                if link != game.friends_rematch and is_rematch_offer(game, parse_turn_link(link)):
                    return replace(game, friends_rematch=link, unseen=True)
        return game

    def _resend_or_heartbeat(self, now: int) -> None:
        """A relay's word does not prove that it kept a turn, so one with no receipt goes again, ever more seldom."""
        game, is_friend_here, outbox = self.game, self._is_friend_here, self._outbox
        if self._awaited != self.history.progress or self._delivery is Delivery.DELIVERED or self.is_cut_off:
            self._awaited, self._awaited_since, self._retries = self.history.progress, now, 0
        is_ours = game.has_reply or not game.is_seated or self.history.author == game.seat
        is_late = now - self._awaited_since >= min(_RETRY_MS[is_friend_here] << self._retries, _LONGEST_RETRY_MS)
        if is_ours and is_late and not self.history.is_invitation:
            self._awaited_since, self._retries = now, min(self._retries + 1, 10)
            outbox.owe(STORED)
            is_limited = any(now < each.rate_limited_until for each in self.relays.status.values())
            if self._retries >= _GONE_AFTER_RETRIES and not is_limited:
                self._friend.here_until = 0
        elif self._is_here and is_friend_here and now - outbox.last_sent >= HEARTBEAT_MS:
            outbox.last_sent = now
            outbox.owe(EPHEMERAL if outbox.has_stored(coverage_of(self.history, self._messages())) else STORED)

    def _flush(self, is_last: bool = False) -> None:
        game = self.game
        is_withdrawing = game.seat_state is SeatState.WITHDRAWN and game.seat == HOST
        has_a_say = game.is_seated or game.seat_state is SeatState.ASKING or game.history.disputed or is_withdrawing
        if game.history.keys and has_a_say and not game.unsure:
            self._outbox.flush(game, self._messages(), sorted(self.caught_up), self._is_friend_here, is_last)

    def _messages(self) -> tuple[Message, ...]:
        game, network = self.game, self.relays.network
        messages = [*messages_of(game, self.relays.device_time()), *[Here()] * self._is_here]
        if self._phrase and len(self.history.replies) <= self._phrase[1] + 1:
            messages.append(self._phrase[0])
        if game.own_rematch:
            if not self._rematch or self._rematch[0] != game.own_rematch:
                sealed = network.encrypt(game.own_rematch, network.key_between(game.secret, self._friends_key))
                self._rematch = game.own_rematch, RematchOffered(parse_turn_link(game.own_rematch).id, sealed)
            messages.append(self._rematch[1])
        return tuple(messages)

    async def _note_progress(self) -> None:
        game = self.game
        if game.unsure and self._has_own_event and len(self.caught_up) == len(self.relays.status):
            await self._store(lambda stored: replace(stored, unsure=False))
            self._woken.set()
        elif self._delivery in (Delivery.STORED, Delivery.DELIVERED) and not self._problem:
            await self._store(lambda stored: stored if stored.unsure else marked_sent(stored, game))


def _has_new_play(game: Game, before: Game) -> bool:
    return any(isinstance(event, Play) for event in game.dealer.events[len(before.dealer.events) :])
