"""Following a game from outside, and asking for a seat in it or answering for one that has been taken."""

from dataclasses import replace
from typing import assert_never

from barpoint.components.game import update as board_update
from barpoint.components.game.model import GameBoard
from barpoint.friend.game import Game, SeatState
from barpoint.friend.history import History
from barpoint.friend.live.spectator import WatchedGame
from barpoint.friend.live.status import ConnectionStatus
from barpoint.friend.seats import ask_for_seat, disputed, retired
from barpoint.friend.turn_link import make_turn_link
from barpoint.rules.state import Phase
from barpoint.runtime.effects import after, cancel, go, run, save, toast
from barpoint.runtime.screen import Effect, Next, Screen, Shared, Start, StoreChanged
from barpoint.runtime.services import Services
from barpoint.screens.play.friend import games, sending
from barpoint.screens.play.friend.board_parts import Tick, board_of, replayed, ticks
from barpoint.screens.play.friend.games import ConnectionChanged, Loaded, Watched
from barpoint.screens.play.friend.watching.view import (
    AnswerMove,
    AskForSeat,
    Message,
    ShowGame,
    ToggleCard,
    Watching,
    view,
)
from barpoint.session.friend import record_at
from barpoint.session.session import Session, session_for
from barpoint.storage import friend_games
from barpoint.storage.object_stores import FRIENDS
from barpoint.storage.preferences import Preferences
from barpoint.text import t
from barpoint.ui.move_list import Show

_RESULT_SECONDS = 8
_BACK_TO_PLAY = "back_to_play"


def start(services: Services, link: History, stored: Game | None = None, only_watches: bool = False) -> Start:
    watched, dealer = WatchedGame(replace(link, request=None)), link.dealer
    is_live = games.is_live(services, link)
    # Between games the one that has just ended says more than an empty board.
    end = max(dealer.results, default=None) if dealer.state.phase is Phase.OPENING and not is_live else None
    board = _board(watched, end, stored, services.preferences)
    watching = Watching(watched, board, stored, is_live, only_watches, ConnectionStatus(), services.device.now(), end)
    return SCREEN.start(watching, run(games.watch, watched.history), run(ticks, link), *_background_effects(stored))


def update(watching: Watching, message: Message, shared: Shared) -> Next[Watching, Message]:
    history, stored = watching.history, watching.stored
    if isinstance(message, sending.Message):
        link, words = make_turn_link(history), t("Open this link about our game of backgammon.")
        to_send = stored if stored and (stored.history.request or stored.history.disputed) else None
        return watching, [sending.effect(message, to_send.link if to_send else link, words, to_send, shared)]
    match message:
        case Watched(watched):
            return _followed(watching, watched, shared)
        case ShowGame(end):
            board = _board(watching.watched, end, stored, shared.preferences)
            return replace(watching, board=board, end=end), [cancel(_BACK_TO_PLAY)]
        case Show(number):
            if number is None:
                return replace(watching, shows_moves=not watching.shows_moves), []
            return watching, replayed(watching.board, number)
        case ToggleCard():
            return replace(watching, shows_card=not watching.shows_card), []
        case AskForSeat(seat):
            return watching, [save(_ask, history, seat, stored)]
        case AnswerMove(was_me):
            answer = retired if was_me else disputed
            return watching, [save(games.change, history.id, lambda game: answer(game, history))]
        case games.Remove():
            return watching, [save(games.remove, stored)] if stored else []
        case StoreChanged(changes):
            is_stale = changes.touch(FRIENDS, history.id) and not watching.only_watches
            return watching, [run(games.load, history.id).named("load")] * is_stale
        case Loaded(game):
            was_seated = game and stored and stored.is_seated and stored.secret == game.secret
            if game and game.is_seated and not (was_seated or game.history.disputed):
                return watching, [go(f"friend={game.id}", replace=True)]
            is_same = game and stored and (game.secret, game.unseen) == (stored.secret, stored.unseen)
            return replace(watching, stored=game), [] if is_same else _background_effects(game)
        case ConnectionChanged(status):
            return replace(watching, connection=status), []
        case Tick(now, _):
            return replace(watching, now=now), []
    assert_never(message)


def _background_effects(stored: Game | None) -> list[Effect[Message]]:
    if stored is None or (stored.seat_state is SeatState.RETIRED and not stored.history.disputed):
        return []
    return [run(games.show, stored).named("show"), *[run(games.mark_seen, stored.id)] * stored.unseen]


def _session(watched: WatchedGame, end: int | None, earlier: Session | None = None) -> Session:
    dealer = watched.dealer
    return session_for(record_at(watched.history, dealer, None, end if end in dealer.results else None), earlier, False)


def _board(watched: WatchedGame, end: int | None, stored: Game | None, preferences: Preferences) -> GameBoard:
    """A player who has had a seat sees it from their own side."""
    board = board_of(_session(watched, end), watched.history, preferences)
    return replace(board, seating=replace(board.seating, bottom=stored.seat)) if stored else board


def _followed(watching: Watching, watched: WatchedGame, shared: Shared) -> Next[Watching, Message]:
    """A game that ends under the watcher's eyes stays on the board for a while."""
    was, end, effects = watching.history, watching.end, list[Effect[Message]]()
    ended = watched.history.dealer.results.keys() - was.dealer.results.keys()
    if ended and end is None and not was.is_invitation:
        end, effects = max(ended), [after(_RESULT_SECONDS, ShowGame(None)).named(_BACK_TO_PLAY)]
    if watching.watched.claimed and not (watched.claimed or watched.history.dealer.is_over or watched.history.disputed):
        effects.append(toast(t("The claim is overruled: {name} moved in time.", name=was.labels[was.dealer.sender])))
    board, told = board_update.advance(watching.board, _session(watched, end, watching.board.session))
    if was.names != watched.history.names:
        board = _board(watched, end, watching.stored, shared.preferences)
    return replace(watching, watched=watched, board=board, end=end), [*told, *effects]


async def _ask(services: Services, history: History, seat: int, seen: Game | None) -> None:
    asking = ask_for_seat(history, seat, *await games.new_keys(services, games.is_live(services, history)))

    def unless_seated_meanwhile(stored: Game | None) -> Game:
        return stored if stored and stored != seen and stored.seat_state is not SeatState.RETIRED else asking

    services.spawn(games.keep_storage(services))
    await friend_games.change(await services.store.library(), asking.id, services.device.now(), unless_seated_meanwhile)


SCREEN = Screen(update, view)
