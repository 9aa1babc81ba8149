"""A game as a browser with no seat in it sees it, and the cards that offer it one."""

from dataclasses import dataclass, replace

from barpoint.components.game import view as board_view
from barpoint.components.game.model import GameBoard
from barpoint.formats.links.match import make_link
from barpoint.friend.game import Game, SeatState
from barpoint.friend.history import History
from barpoint.friend.live.spectator import WatchedGame
from barpoint.friend.live.status import ConnectionStatus, Delivery
from barpoint.friend.terms import GUEST, HOST
from barpoint.msg import Msg
from barpoint.rules.state import Phase
from barpoint.runtime.screen import Shared, StoreChanged
from barpoint.screens.play.friend import sending
from barpoint.screens.play.friend.board_parts import Tick, card, clock_faces, code_line, moves_panel
from barpoint.screens.play.friend.games import ConnectionChanged, Loaded, Remove, Watched
from barpoint.screens.play.friend.relay_check import CUT_OFF
from barpoint.screens.play.friend.terms_view import terms_name
from barpoint.session.friend import clock_between
from barpoint.text import joined, sentences, t
from barpoint.ui.cards import result_card
from barpoint.ui.icons import tool
from barpoint.ui.markup import NOTHING, Child, Markup, button, h, link_button
from barpoint.ui.move_list import Show
from barpoint.ui.speech import describe
from barpoint.ui.views import BoardView


@dataclass(frozen=True, slots=True)
class Watching:
    watched: WatchedGame
    board: GameBoard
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


def view(watching: Watching, shared: Shared) -> BoardView:
    history, offer = watching.history, _offer(watching, shared)
    tools = tool("moves", t("Move list"), Show(), aria_keyshortcuts="m")
    board = board_view.view(watching.board, shared, tools, (watching.shows_card and offer) or _result(watching))
    number = watching.board.session.state.game + 1
    return replace(
        board,
        title=t("Watching"),
        subtitle=joined(
            " · ", history.terms.length > 1 and t("Game {number}", number=number), terms_name(history.terms)
        ),
        status="" if board.holds_score else _status(watching),
        dock=_dock(watching, bool(offer) and not watching.shows_card),
        panel=moves_panel(watching.board, history),
        panel_shown=watching.shows_moves,
        badges=clock_faces(clock_between(history, watching.watched.started, watching.now)),
        back="friends" if watching.stored else "",
        reach=None,
        keys={},
        allows_help=False,
    )


def _dock(watching: Watching, hides_offer: bool) -> Markup:
    ends = [*sorted(watching.history.dealer.results), None]
    shown = ends.index(watching.end) if watching.end in ends else len(ends) - 1
    return h(
        "div.row",
        shown > 0 and button(t("Previous game"), ShowGame(ends[shown - 1])),
        shown < len(ends) - 1 and button(t("Next game"), ShowGame(ends[shown + 1])),
        hides_offer and button(t("Carry on here…"), ToggleCard(), kind="quiet"),
    )


def _result(watching: Watching) -> Markup:
    history, state = watching.history, watching.board.session.state
    if watching.watched.claimed and watching.end is None:
        claimant, mover = history.labels[1 - history.dealer.sender], history.labels[history.dealer.sender]
        text = t("It is final once {name}’s page confirms it. A move that they made in time overrules it.", name=mover)
        return card(t("{name} claims the win on time", name=claimant), text)
    if not state.result:
        return NOTHING
    # The replay comes with analysis, so it waits for the end.
    replay = history.dealer.is_over and h(
        "a.button.primary", t("Replay from the start"), href=f"#match={make_link(history.match)}"
    )
    return result_card(state, watching.board.seating, replay)


def _status(watching: Watching) -> str:
    session, seating = watching.board.session, watching.board.seating
    if watching.watched.is_cut_off:
        return CUT_OFF
    if session.state.result or watching.is_disputed:
        return ""
    if watching.history.is_invitation or session.state.phase is Phase.OPENING:
        return t("The game has not begun yet.")
    turn = t("It is {name}’s turn.", name=seating.names[session.state.actor])
    return sentences(describe(session.moments[-1], seating), turn)


def _offer(watching: Watching, shared: Shared) -> Markup:
    """What this browser's user may have to do with a seat."""
    history, stored = watching.history, watching.stored
    if watching.is_disputed:
        title, text = (
            t("This game is disputed"),
            t("A player says that someone else played as them, so it has no result."),
        )
        if stored and stored.seat_state is SeatState.RETIRED and not (stored.sent or _is_relayed(watching)):
            return card(title, text, actions=sending.buttons(t("Send reply"), t("Copy reply"), shared))
        may_remove = stored is not None and (stored.sent or not watching.is_live)
        return card(title, text, actions=may_remove and button(t("Remove this game"), Remove()))
    if stored and watching.is_unseated:
        text = t("{name} has let another browser carry on as you. If that was not you, the game will have no result.")
        answers = button(t("Yes, it was me"), AnswerMove(1), kind="primary"), button(t("No"), AnswerMove(0))
        return card(t("Was this you?"), text.fill(name=stored.friend), actions=answers)
    if watching.only_watches or history.is_watch_only or history.is_invitation or history.dealer.is_over:
        return NOTHING
    watch = button(t("Watch the game"), ToggleCard())
    if stored and stored.seat_state is SeatState.ASKING:
        return _asking_card(watching, stored, watch, shared)
    # The guest comes first, since it is they who open a link in a chat app. A link by hand is for its next mover.
    seats = (stored.seat,) if stored else (GUEST, HOST) if watching.is_live else (history.dealer.sender,)
    labels = (t("Carry on here as {name}", name=history.labels[seat]) for seat in seats)
    asks = (
        button(label, AskForSeat(seat), kind="primary" * (seat == seats[0]))
        for label, seat in zip(labels, seats, strict=True)
    )
    pairing = t("{near} v {far}", near=history.labels[HOST], far=history.labels[GUEST])
    by_hand = not watching.is_live and (
        button(t("Copy this link"), sending.Copy()),
        link_button(t("Paste a recovery code"), "open"),
    )
    return card(
        t("This game is in another browser now") if stored else pairing,
        t("If you are one of the players, you can carry on here once the other agrees."),
        not watching.is_live and t("Or open this link in the browser where you began the game."),
        actions=h("div.stack", asks, by_hand, watch),
    )


def _asking_card(watching: Watching, game: Game, watch: Markup, shared: Shared) -> Markup:
    if game.refused:
        again = button(t("Ask again"), AskForSeat(game.seat), kind="primary")
        text = t("It was refused by {name}, or in your old browser.", name=game.friend)
        return card(t("Your request was refused"), text, actions=(again, watch))
    assert game.history.request
    actions: Child = watch
    text = t("If your old browser is open, agree there too, or else wait two minutes.")
    if not _is_relayed(watching):
        text = t("Send them this request as a link, and open their answer in this browser.")
        send = sending.buttons(t("Send request"), t("Copy request"), shared)
        actions = h("div.stack", send, link_button(t("Paste their link"), "open"), watch)
    title, code = t("Waiting for {name} to agree", name=game.friend), code_line(game.history.request.code)
    return card(title, t("Tell them this code:"), code, text, actions=actions)


def _is_relayed(watching: Watching) -> bool:
    return watching.is_live and not (watching.connection.is_cut_off or watching.connection.delivery is Delivery.FAILED)
