"""Watching a live game. A watcher stores nothing and sends nothing."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from barpoint.friend.dealer import Dealer
from barpoint.friend.history import History
from barpoint.friend.live.incoming import Received, author_seat, followed
from barpoint.friend.live.listener import Listener
from barpoint.friend.live.messages import ClockStarted, InvitationWithdrawn, Rolled, TimeClaimed
from barpoint.friend.live.relays import Relays
from barpoint.friend.terms import HOST


@dataclass(frozen=True, slots=True)
class WatchedGame:
    history: History
    reveal: bytes = b""
    """For the roll that is being played."""
    started: int = 0
    """When the clock of the player on turn started, by this device's time."""
    claimed: bool = False
    """The waiting player has claimed a win on time, which a reply can still overrule."""
    withdrawn: bool = False
    has_asked_all: bool = False
    """Until every relay has answered or failed, an invitation may be taken without its showing."""
    is_cut_off: bool = False

    @property
    def dealer(self) -> Dealer:
        return self.history.with_roll(self.reveal)


class Spectator(Listener):
    def __init__(self, relays: Relays, history: History, notify: Callable[[], None]) -> None:
        super().__init__(relays, history, notify)
        self._game = WatchedGame(history)

    @property
    def history(self) -> History:
        return self._game.history

    @property
    def game(self) -> WatchedGame:
        return replace(self._game, has_asked_all=self.has_asked_all, is_cut_off=self.is_cut_off)

    async def take(self, received: Received, url: str) -> None:
        history = followed(self.history, received)
        game = self._game if history is self.history else WatchedGame(history, withdrawn=self._game.withdrawn)
        seat, dealer = author_seat(history, received), history.dealer
        is_current = received.link.replies == history.replies and not (dealer.is_over or history.disputed)
        is_mover, has_clock = is_current and seat == dealer.sender, is_current and history.terms.bank > 0
        for message in received.messages:
            match message:
                case InvitationWithdrawn() if seat == HOST and len(history.replies) <= 2:
                    game = replace(game, withdrawn=True)
                case Rolled(reveal) if is_mover and history.is_due(reveal):
                    game = replace(game, reveal=reveal)
                case ClockStarted(used) if is_mover and has_clock and not game.started:
                    age = 0 if received.is_fresh else self.relays.now() - received.envelope.at
                    game = replace(game, started=self.relays.device_time() - max(used + age, 0))
                case TimeClaimed() if has_clock and seat == 1 - dealer.sender and not history.is_invitation:
                    game = replace(game, claimed=True)
        self._game = game

    async def work(self, opened: Sequence[str]) -> float:
        return 3600
