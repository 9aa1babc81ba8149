"""A game as it stands for a browser that has no seat in it."""

from dataclasses import dataclass

from barpoint.components.game import model as board
from barpoint.friend.game import Game, SeatState
from barpoint.friend.history import History
from barpoint.friend.live.spectator import WatchedGame
from barpoint.friend.live.status import ConnectionStatus
from barpoint.msg import Msg
from barpoint.runtime.screen import StoreChanged
from barpoint.screens.play.friend import sending
from barpoint.screens.play.friend.board_parts import Tick
from barpoint.screens.play.friend.games import ConnectionChanged, Loaded, Remove, Watched
from barpoint.ui.move_list import Show


@dataclass(frozen=True, slots=True)
class Watching:
    watched: WatchedGame
    board: board.GameBoard
    stored: Game | None
    """A request, or a seat that is or may be another browser's."""
    is_live: bool
    only_watches: bool
    connection: ConnectionStatus
    now: int
    end: int | None = None
    """Where in the log the game on show ends, if that is an earlier one."""
    shows_card: bool = True
    shows_moves: bool = False

    @property
    def history(self) -> History:
        return self.watched.history

    @property
    def is_disputed(self) -> bool:
        return self.history.disputed or (self.stored is not None and self.stored.history.disputed)

    @property
    def is_unseated(self) -> bool:
        """Whether the player has yet to say if it was they who took their seat."""
        stored = self.stored
        was_held = stored is not None and stored.commitment in self.history.commitments(stored.seat)[:-1]
        return was_held and stored is not None and stored.seat_state in (SeatState.SEATED, SeatState.UNSEATED)


class ShowGame(Msg):
    end: int | None


class ToggleCard(Msg): ...


class AskForSeat(Msg):
    seat: int


class AnswerMove(Msg):
    was_me: int


News = Watched | Loaded | ConnectionChanged | StoreChanged | Tick
Message = ShowGame | ToggleCard | AskForSeat | AnswerMove | Remove | Show | sending.Message | News
