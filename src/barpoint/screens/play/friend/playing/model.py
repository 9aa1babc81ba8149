"""How a game with a friend stands for its screen, whichever way its turns travel."""

from dataclasses import dataclass

from barpoint.components.game import model as board
from barpoint.friend.decisions import NoDouble, in_words
from barpoint.friend.game import Game, Status
from barpoint.friend.history import SeatRequest
from barpoint.friend.live.status import ConnectionStatus, Delivery
from barpoint.friend.seats import can_grant
from barpoint.msg import Msg
from barpoint.rules.match import Moment
from barpoint.rules.state import Phase
from barpoint.runtime.screen import StoreChanged
from barpoint.screens.play.friend import sending
from barpoint.screens.play.friend.board_parts import Tick
from barpoint.screens.play.friend.games import ConnectionChanged, Loaded, RematchLoaded, Remove
from barpoint.screens.play.friend.recovery_code import ShowRecoveryCode
from barpoint.session.friend import news_from
from barpoint.ui.form_messages import Failed

_MOST_REFUSED_CARDS = 3
"""So that nobody can keep covering the board, later requests for the friend's seat wait in the menu, and those for
this player's are refused."""


@dataclass(frozen=True, slots=True)
class Playing:
    game: Game
    board: board.GameBoard
    has_relays: bool
    now: int
    results_from: int
    """The player has left the results that come before this event index."""
    opened_request: SeatRequest | None = None
    """One that came as a link, or was chosen from the menu."""
    second_guest: str = ""
    """Who sent it, if that link was a second acceptance of the invitation."""
    connection: ConnectionStatus = ConnectionStatus()  # noqa: RUF009
    rematch: Game | None = None
    """The one that this player has offered."""
    is_saving: bool = False
    shows_moves: bool = False

    @property
    def is_live(self) -> bool:
        return self.has_relays and bool(self.game.history.keys)

    @property
    def delivery(self) -> Delivery:
        if self.connection.link == self.game.link:
            return self.connection.delivery
        if self.game.sent:
            return Delivery.STORED
        return Delivery.FAILED if self.connection.is_cut_off else Delivery.SENDING

    @property
    def goes_by_hand(self) -> bool:
        """Whether the reply is the player's to send."""
        return self.game.has_reply and not self.game.claimed and (not self.is_live or self.delivery is Delivery.FAILED)

    @property
    def status(self) -> Status:
        if self.game.status is Status.TO_SEND and not self.goes_by_hand:
            return Status.OVER if self.game.dealer.is_over else Status.WAITING
        return self.game.status

    @property
    def awaits_dice(self) -> bool:
        """With the strict cube, between declining to double and the friend's page revealing its part of the roll."""
        return self.game.has_reply and self.game.history.replies[-1].endswith(in_words((NoDouble(),)))

    @property
    def news(self) -> tuple[Moment, ...]:
        first = news_from(self.game)
        return tuple(moment for moment in self.board.session.moments if moment.number >= first)

    @property
    def requests(self) -> list[SeatRequest]:
        requests = filter(None, (self.opened_request, *self.connection.requests))
        return [each for each in requests if can_grant(self.game, each) and each not in self.game.agreed]

    @property
    def request_on_show(self) -> SeatRequest | None:
        first = next(iter(self.requests), None)
        return first if first == self.opened_request or not self.has_refused_many else None

    @property
    def has_refused_many(self) -> bool:
        return len(self.game.refused) >= _MOST_REFUSED_CARDS

    @property
    def is_clock_running(self) -> bool:
        """The player's own."""
        return bool(self.game.question and self.game.started)


def result_on_show(game: Game, results_from: int) -> int | None:
    """The next game starts by itself, but the board stays on the end of the last until the player leaves it."""
    return next((end for end in game.dealer.results if end >= results_from), None)


def first_results_from(game: Game) -> int:
    has_moved_on = game.status is Status.WAITING and game.dealer.state.phase is not Phase.OPENING
    return len(game.dealer.events) if has_moved_on else news_from(game)


class Saved(Msg):
    game: Game


class OpenMenu(Msg): ...


class Phrases(Msg): ...


class Say(Msg):
    key: str


class CopyWatchLink(Msg): ...


class AskToRemove(Msg): ...


class Rematch(Msg): ...


class ShowRequest(Msg): ...


class AnswerRequest(Msg):
    """It names the request, so that an answer never lands on another."""

    commitment: str
    agrees: int


class ConfirmUpToDate(Msg): ...


class Claim(Msg): ...


class PlayOn(Msg):
    """After an overruled claim."""


Stored = Saved | Failed | Loaded | RematchLoaded | StoreChanged | ConnectionChanged | Tick
Change = AnswerRequest | ConfirmUpToDate | Claim | PlayOn
Command = OpenMenu | Phrases | Say | CopyWatchLink | ShowRecoveryCode | AskToRemove | Remove
Message = board.Message | board.Decision | Stored | Change | Command | sending.Message | Rematch | ShowRequest
