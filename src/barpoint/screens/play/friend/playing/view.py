"""The board of a game with a friend, with its status line and the cards that lie over it."""

from dataclasses import replace

from barpoint.components.game import view as board_view
from barpoint.friend.game import Game, Status
from barpoint.friend.history import SeatRequest
from barpoint.friend.live.status import Delivery
from barpoint.friend.seats import throws_again
from barpoint.rules import events
from barpoint.rules.state import Phase
from barpoint.runtime.screen import Shared
from barpoint.screens.play.friend import sending
from barpoint.screens.play.friend.board_parts import card, clock_faces, code_line, moves_panel
from barpoint.screens.play.friend.playing import model as m
from barpoint.screens.play.friend.relay_check import CUT_OFF, WRONG_CLOCK
from barpoint.session.friend import clock_between, may_claim
from barpoint.text import joined, sentences, t
from barpoint.ui.cards import result_card
from barpoint.ui.icons import tool
from barpoint.ui.markup import NOTHING, Child, Markup, button, h, join, link_button
from barpoint.ui.move_list import Show
from barpoint.ui.prompts import prompt
from barpoint.ui.views import BoardView

REFUSED = t("{name} has refused your resignation, so the game goes on.")
_DELIVERIES = {
    Delivery.SENDING: t("Sending…"),
    Delivery.STORED: t("Sent. {name} has not seen it yet."),
    Delivery.DELIVERED: t("Delivered. Waiting for {name}."),
}
_HEADINGS = {Status.TO_PLAY: t("Your turn"), Status.TO_SEND: t("Send your reply"), Status.OVER: t("Finished")}


def view(playing: m.Playing, shared: Shared) -> BoardView:
    game, session = playing.game, playing.board.session
    board = board_view.view(playing.board, shared, _tools(playing), _notice(playing))
    is_playing = session.person_acts and not (session.state.result and playing.is_live)
    badges = list(clock_faces(clock_between(game.history, game.started, playing.now)))
    badges[1 - game.seat] = join(_presence(playing), badges[1 - game.seat])
    return replace(
        board,
        title=_heading(playing),
        subtitle=joined(" · ", board.title, board.subtitle),
        status="" if board.holds_score else status_line(playing, shared),
        dock=board.dock if is_playing else _sending_dock(playing, shared),
        panel=moves_panel(playing.board, game.history) if game.history.handovers else board.panel,
        panel_shown=playing.shows_moves,
        badges=(badges[0], badges[1]),
        back="friends",
        allows_help=False,
    )


def _heading(playing: m.Playing) -> str:
    if playing.awaits_dice and playing.connection.is_friend_here and not playing.goes_by_hand:
        return _HEADINGS[Status.TO_PLAY]
    return _HEADINGS.get(playing.status) or t("{name}’s turn", name=playing.game.friend)


def _tools(playing: m.Playing) -> Markup:
    seat = playing.game.seat
    theirs = [each.number for each in playing.news if isinstance(each.event, events.Play) and each.before.turn != seat]
    return join(
        bool(theirs) and tool("first", t("See their play again"), Show(theirs[-1])),
        playing.is_live and tool("say", t("Say something"), m.Phrases()),
        tool("menu", t("Menu"), m.OpenMenu()),
    )


def _presence(playing: m.Playing) -> Markup:
    connection = playing.connection
    if connection.is_cut_off:
        return h("span.presence.cut-off", t("offline"))
    if connection.is_friend_here is None:
        return NOTHING
    if connection.is_friend_here:
        return h("span.presence.here", t("here", context="friend"))
    return h("span.presence", t("away", context="friend"))


def _sending_dock(playing: m.Playing, shared: Shared) -> Markup:
    """Nothing that marks a reply as sent lies where Done was."""
    game, paste, is_cut_off = playing.game, link_button(t("Paste their link"), "open"), playing.connection.is_cut_off
    if may_claim(game, playing.now) and not is_cut_off:
        return h("div.row", button(t("Claim the win on time"), m.Claim()))
    if not playing.goes_by_hand:
        return h("div.row", paste) if is_cut_off and playing.status is Status.WAITING else NOTHING
    if game.status is Status.TO_SEND:
        return sending.buttons(t("Send reply"), t("Copy reply"), shared)
    again = button(t("Send again"), sending.Send()) if shared.can_share else button(t("Copy again"), sending.Copy())
    return h("div.row", again, game.status is Status.WAITING and paste)


def status_line(playing: m.Playing, shared: Shared) -> str:
    game, session, seating = playing.game, playing.board.session, playing.board.seating
    if problem := session.refusal or playing.connection.problem:
        return problem
    if playing.goes_by_hand and (playing.is_live or not session.person_acts):
        return _by_hand(playing)
    if game.claimed:
        return ""
    if session.state.result:
        return t("The next game is ready.") if session.person_acts else prompt(session.state, None, seating)
    if was_resignation_refused(playing):
        to_do = session.person_acts and prompt(session.state, session.pending, seating)
        return sentences(REFUSED.fill(name=game.friend), to_do)
    if any(request.seat != game.seat for request in game.agreed):
        return t("{name} moves to the new browser unless their old one refuses.", name=game.friend)
    if game.has_reply:
        return _waiting(playing)
    if len(session.moments) > 1 and isinstance(session.moments[-1].event, events.Roll) and not session.record.steps:
        # With no cube the roll follows the friend's play at once, and would hide it.
        news = board_view.news_of(session.moments[-2], seating)
        return sentences(news, prompt(session.state, session.pending, seating))
    return board_view.status(session, seating, shared.preferences)


def was_resignation_refused(playing: m.Playing) -> bool:
    """Since this player's last play or cube action."""
    own_actions = events.Play | events.Double | events.Take | events.Resign
    for moment in reversed(playing.board.session.moments):
        is_own = getattr(moment.event, "player", moment.before.actor) == playing.game.seat
        if isinstance(moment.event, events.Refuse) and not is_own:
            return not playing.game.history.pending_resignation or playing.game.resignation_refused
        if is_own and isinstance(moment.event, own_actions):
            break
    return playing.game.resignation_refused


def _by_hand(playing: m.Playing) -> str:
    game = playing.game
    if game.status is not Status.TO_SEND:
        waiting = game.status is Status.WAITING and t(
            "Waiting for {name}. Open their link when it comes.", name=game.friend
        )
        return CUT_OFF if playing.is_live else waiting or ""
    if not playing.is_live:
        return t("Not sent yet. {name} needs this link.", name=game.friend)
    if playing.connection.is_clock_wrong:
        return WRONG_CLOCK
    return t("No relay has taken your turn. Barpoint keeps trying, or you can send it as a link.")


def _waiting(playing: m.Playing) -> str:
    game, connection = playing.game, playing.connection
    if connection.is_cut_off:
        return CUT_OFF
    if connection.is_friend_outdated and playing.delivery is not Delivery.DELIVERED:
        return t("{name} has an older version of Barpoint. Ask them to reload the page.", name=game.friend)
    if game.history.pending_resignation:
        return t("You have offered to resign. Waiting for {name}.", name=game.friend)
    if playing.awaits_dice and connection.is_friend_here:
        return t("Rolling…")
    if playing.awaits_dice:
        return t("No double. Your dice come when {name} opens the game.", name=game.friend)
    return _DELIVERIES[playing.delivery].fill(name=game.friend)


def _notice(playing: m.Playing) -> Markup:
    game, session, name = playing.game, playing.board.session, playing.game.friend
    if game.unsure and not game.dealer.is_over:
        text = t("If you have played on in another browser, first open the last link that you sent from there.")
        sure = button(t("It is up to date"), m.ConfirmUpToDate(), kind="primary")
        return card(t("This copy may be out of date"), text, actions=sure)
    if request := playing.request_on_show:
        return _request_card(game, request, playing.second_guest if request == playing.opened_request else "")
    if game.overruled:
        text = t("{name} moved in time, and the move has now arrived. Your clock starts when you play on.", name=name)
        return card(t("Your claim is overruled"), text, actions=button(t("Play on"), m.PlayOn(), kind="primary"))
    if game.claimed and m.result_on_show(game, playing.results_from) is None:
        text = t("It is final once {name}’s page confirms it. A move that they made in time overrules it.", name=name)
        return card(t("You claim the win on time"), text)
    if session.state.result:
        return result_card(session.state, playing.board.seating, _after_a_game(playing))
    return _why_send(playing) if playing.status is Status.TO_SEND else NOTHING


def _request_card(game: Game, request: SeatRequest, second_guest: str) -> Markup:
    yes, no = (m.AnswerRequest(request.commitment.hex(), agrees) for agrees in (1, 0))
    if request.seat == game.seat:
        text = t("Someone asks to carry on as you in another browser. If it is you, it shows this code:")
        answers = button(t("No, refuse"), no, kind="primary"), button(t("Yes, it is me"), yes)
        return card(t("Is this you?"), text, code_line(request.code), actions=answers)
    afresh = throws_again(game) and t("Their next roll will be thrown again, since only the old browser knows it.")
    if second_guest:  # Their page does not know that it is second, so it shows no code.
        text = t("{name} accepted it first. Accept only if this is them, in another browser.", name=game.friend)
        title = t("{name} has also accepted your invitation", name=second_guest)
        return card(title, text, afresh, actions=(button(t("Refuse"), no, kind="primary"), button(t("Accept"), yes)))
    return card(
        t("{name} asks to carry on in another browser", name=game.friend),
        t("Accept only if {name} tells you this code:", name=game.friend),
        code_line(request.code),
        afresh,
        actions=(button(t("Accept"), yes, kind="primary"), button(t("Refuse"), no)),
    )


def _after_a_game(playing: m.Playing) -> Child:
    game, name = playing.game, playing.game.friend
    if playing.board.session.person_acts:
        return board_view.next_game_button()
    if playing.status is Status.TO_SEND:
        return h("p.muted", t("Send your reply, so that {name} sees it too.", name=name))
    if playing.status is not Status.OVER:
        return h("p.muted", t("The next game begins with {name}’s link.", name=name))
    review = h("a.button", t("Review", context="button"), href=f"#review={game.id}")
    if playing.rematch and playing.rematch.history.is_invitation:
        waiting = t("Waiting for {name} to accept a rematch.", name=name)
        return h("p.whole", h("a", waiting, href=f"#friend={playing.rematch.id}")), review
    offer = game.friends_rematch and h("p.whole", h("b", t("{name} wants a rematch", name=name)))
    return offer, button(t("Rematch"), m.Rematch(), kind="primary"), review


def _why_send(playing: m.Playing) -> Markup:
    """For a reply that holds no move."""
    game, session = playing.game, playing.board.session
    name, replies = game.friend, game.history.replies
    if game.history.pending_resignation:
        return card(t("You have resigned"), t("Send your reply, so that {name} sees it too.", name=name))
    if len(replies) - 1 in game.history.handovers:
        return card(t("Agreed"), t("Send your reply, for {name} to open in the new browser.", name=name))
    if len(replies) == 2:
        text = t("Send your reply to {name}. When their next link comes, open it in this same browser.", name=name)
        return card(t("You’re in"), text)
    if playing.awaits_dice:
        text = t("Send your reply. Your dice come with {name}’s answer, so that nobody can peek.", name=name)
        return card(t("No double"), text)
    if replies[-1]:
        return NOTHING
    if len(replies) == 3 or (session.moments and session.moments[-1].before.phase is Phase.OPENING):
        return card(t("{name} starts", name=name), t("Send your reply, so that they can play."))
    return card(t("{name} does not double", name=name), t("Send your reply: it gives them their dice."))
