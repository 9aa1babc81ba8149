"""Deciding what to send to which relay, and when. Each turn is stored once, and all else is kept rare."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from barpoint.friend.decisions import NoDouble, in_words
from barpoint.friend.game import Game
from barpoint.friend.history import History
from barpoint.friend.inviting import for_watchers
from barpoint.friend.live.incoming import Received
from barpoint.friend.live.messages import AboutThisTurn, Envelope, Greeting, Lasting, Message, dump_envelope
from barpoint.friend.live.network import EPHEMERAL, STORED, Draft, RelayError, Room
from barpoint.friend.live.relays import Relays, blames_clock, monotonic
from barpoint.friend.turn_link import make_turn_link

_MINUTE = 60_000
_REFRESH_SECONDS = 7 * 24 * 3600
"""A stored event expires, so one that is older than this is sent again."""
_OPTIONAL_A_MINUTE = 2
"""While a relay limits the rate, an event that could be done without goes only if fewer than these went lately."""

Progress = tuple[int, bool]


class Coverage(NamedTuple):
    """How much an envelope says, for telling whether another adds anything."""

    progress: Progress = (0, False)
    of_the_turn: frozenset[object] = frozenset()
    lasting: frozenset[object] = frozenset()

    def covers(self, other: "Coverage") -> bool:
        has_the_turn = self.progress == other.progress and self.of_the_turn >= other.of_the_turn
        return self.lasting >= other.lasting and (has_the_turn or self.progress > other.progress)


def coverage_of(link: History, messages: tuple[Message, ...]) -> Coverage:
    lasting = {*(each for each in messages if isinstance(each, Lasting)), link.request, link.disputed} - {None, False}
    of_the_turn = (each for each in messages if isinstance(each, AboutThisTurn))
    return Coverage(link.progress, frozenset(of_the_turn), frozenset(lasting))


def progress_to_store(game: Game, is_friend_listening: bool = False) -> Progress:
    """Up to this seat's last reply, and at least the acceptance, which shows that the invitation is taken.

    The choice not to double reveals nothing, and a friend who is listening answers it at once, so it is not stored.
    """
    history = game.history
    if not game.is_seated:
        return 1, False
    if game.has_reply and history.pending_resignation:
        return history.progress
    for number in reversed(range(2, len(history.replies))):
        is_passing = is_friend_listening and history.replies[number] == in_words((NoDouble(),))
        if history.dealer.authors[number] == game.seat and not is_passing:
            return number + 1, False
    return min(len(history.replies), 2), False


@dataclass
class RelayState:
    """What one relay has been told of one game."""

    stored: Coverage = field(default_factory=Coverage)
    storing: Coverage = field(default_factory=Coverage)
    """As `stored`, with what is still on its way."""
    told: Coverage = field(default_factory=Coverage)
    """As `storing`, with ephemeral events."""
    created_at: int = 0
    """Of the latest stored event. The next must be later, or the relay would drop it."""
    owed: set[int] = field(default_factory=set)
    """The kinds of event that are to go even if they say nothing new."""
    greets: bool = False
    unanswered: int = 0
    refusals: int = 0
    turns_wait_until: int = 0
    others_wait_until: int = 0
    sent_at: deque[int] = field(default_factory=lambda: deque(maxlen=_OPTIONAL_A_MINUTE))


class Outbox:
    def __init__(self, relays: Relays, secret: bytes, room: Room, wake: Callable[[], None]) -> None:
        self._relays, self._secret, self.room, self._wake = relays, secret, room, wake
        self.states = {url: RelayState() for url in relays.status}
        self._last_at = self.last_sent = 0
        self._link = "", ""
        self._answers: set[asyncio.Future[None]] = set()

    def saw_own(self, url: str, received: Received) -> None:
        """A relay shows what it has from this seat, which another tab may have sent."""
        state, event = self.states[url], received.event
        self._last_at = max(self._last_at, received.envelope.at)
        if event.kind == STORED and event.created_at >= state.created_at:
            state.created_at = event.created_at
            if not received.is_fresh and self._relays.now() // 1000 - event.created_at < _REFRESH_SECONDS:
                state.stored = state.storing = coverage_of(received.link, received.messages)

    def forget(self, url: str) -> None:
        """The connection has dropped, and the relay may have lost all that it had by the time it is back."""
        state = self.states[url]
        state.stored = state.storing = state.told = Coverage()

    def has_stored(self, coverage: Coverage) -> bool:
        return any(state.stored.covers(coverage) for state in self.states.values())

    def is_refusing(self, url: str, coverage: Coverage) -> bool:
        state = self.states[url]
        has_refused = state.refusals > 0 or STORED in self._relays.status[url].refused_kinds
        return has_refused and not state.stored.covers(coverage)

    def owe(self, kind: int) -> None:
        for state in self.states.values():
            state.owed.add(kind)

    def flush(
        self,
        game: Game,
        messages: tuple[Message, ...],
        urls: Iterable[str],
        is_friend_here: bool,
        is_last: bool = False,
    ) -> None:
        """Send each relay what it lacks. Only a refused turn delays a turn. `is_last` is for a closing page."""
        now, coverage = monotonic(), coverage_of(game.history, messages)
        envelope, turn = Envelope("", max(self._relays.now(), self._last_at + 1), messages), progress_to_store(game)
        for url in urls:
            state, status = self.states[url], self._relays.status[url]
            is_free = now >= state.others_wait_until
            passes_on = is_friend_here and not is_last and is_free and EPHEMERAL not in status.refused_kinds
            must_store = not state.storing.covers(
                Coverage(progress_to_store(game, passes_on), lasting=coverage.lasting)
            )
            is_turn = must_store or max(state.told.progress, state.storing.progress) < turn
            # A running clock is stored, so that a watcher who comes in mid-turn sees it.
            is_kept_for_later = (is_last or not is_friend_here or game.started) and not state.storing.covers(coverage)
            kind = STORED if must_store or is_kept_for_later or STORED in state.owed else EPHEMERAL
            if is_turn:
                goes = now >= state.turns_wait_until
            else:
                is_news = is_friend_here and not state.told.covers(coverage)
                is_busy = len(state.sent_at) == _OPTIONAL_A_MINUTE and now - state.sent_at[0] <= _MINUTE
                is_held = (state.unanswered and not is_last) or (now < status.rate_limited_until and is_busy)
                goes = (kind == STORED or is_news or state.greets or bool(state.owed)) and is_free and not is_held
            if goes and kind not in status.refused_kinds:
                self._send(url, kind, game, envelope, is_turn)

    def _send(self, url: str, kind: int, game: Game, envelope: Envelope, is_turn: bool) -> None:
        state, coverage = self.states[url], coverage_of(game.history, envelope.messages)
        if self._link[0] != game.link:
            self._link = game.link, make_turn_link(for_watchers(game.history))
        envelope = replace(envelope, link=self._link[1], messages=envelope.messages + (Greeting(),) * state.greets)
        created_at = max(self._relays.now() // 1000, state.created_at + 1 if kind == STORED else 0)
        draft = Draft(kind, self._secret, self.room, created_at, dump_envelope(envelope))
        answer = self._answer(url, draft, self._relays.publish(url, draft), game, coverage, is_turn, state.created_at)
        if kind == STORED:
            state.storing, state.created_at = coverage, created_at
        state.told, state.owed, state.greets, self._last_at = coverage, set(), False, envelope.at
        state.unanswered += 1
        self.last_sent = monotonic()
        state.sent_at.append(self.last_sent)
        self._answers.add(task := asyncio.ensure_future(answer))
        task.add_done_callback(self._answers.discard)

    async def _answer(
        self, url: str, draft: Draft, sent: Awaitable[None], game: Game, coverage: Coverage, is_turn: bool, before: int
    ) -> None:
        state, is_stored = self.states[url], draft.kind == STORED
        try:
            await sent
            if is_stored and game.history.is_invitation and not await self._relays.has_stored(url, draft):
                raise RelayError
        except RelayError as error:
            now, first_pause = monotonic(), 10_000 if str(error).startswith("rate-limited:") else 2_000
            state.storing = state.told = state.stored if is_stored else state.storing
            state.others_wait_until = now + min(first_pause << min(state.refusals, 5), _MINUTE)
            if is_stored and blames_clock(str(error)):
                state.created_at = before
            if is_stored and is_turn:
                state.turns_wait_until, state.refusals = state.others_wait_until, state.refusals + 1
        else:
            if is_stored and coverage.progress >= state.stored.progress:
                state.stored, state.refusals = coverage, 0
        state.unanswered -= 1
        self._wake()
