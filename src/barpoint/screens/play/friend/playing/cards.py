"""The cards that lie over the board in a game with a friend."""

from barpoint.components.game.view import next_game_button
from barpoint.friend.game import Game, Status
from barpoint.friend.history import SeatRequest
from barpoint.friend.seats import throws_again
from barpoint.rules.state import Phase
from barpoint.screens.play.friend.board_parts import card, code_line
from barpoint.screens.play.friend.playing import model as m
from barpoint.text import t
from barpoint.ui.cards import result_card
from barpoint.ui.markup import NOTHING, Child, Markup, button, h


def notice(playing: m.Playing) -> Markup:
    game, session, name = playing.game, playing.board.session, playing.game.friend
    if game.unsure and not game.dealer.is_over:
        text = t("If you have played on in another browser, first open the last link that you sent from there.")
        sure = button(t("It is up to date"), m.BeSure(), kind="primary")
        return card(t("This copy may be out of date"), text, actions=sure)
    if request := playing.request_on_show:
        return _request_card(game, request, playing.second_guest if request == playing.request_in_hand else "")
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
        return next_game_button()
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
