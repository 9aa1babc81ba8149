"""The cards that lie over the board in a game with a friend."""

from barpoint.components.game.view import resignation_card
from barpoint.features.friend.model import Situation
from barpoint.friend.game import Game, Status
from barpoint.friend.history import History
from barpoint.friend.seats import throws_again
from barpoint.friend.terms import GUEST
from barpoint.rules.state import Phase
from barpoint.session.session import Session
from barpoint.text import sentences, t
from barpoint.ui.cards import result_card
from barpoint.ui.markup import NOTHING, Child, Markup, button, h, join
from barpoint.ui.seating import Seating


def card(title: str, text: str, *actions: Child) -> Markup:
    return h("div.card.wordy", h("h2", title), h("p", text), bool(actions) and h("div.row", actions))


def notice(situation: Situation, table: Session, seating: Seating, rematch: Markup) -> Markup:
    game, state = situation.game, table.state
    if game.unsure and not game.dealer.is_over:
        return _unsure_card(game)
    if request := situation.new_request:
        return request_card(game, request)
    if state.result:
        return result_card(state, seating, _after_a_game(situation, table, rematch))
    if state.resignation and table.person_acts:
        return resignation_card(state, seating)
    return _why_send(situation, table) if situation.status is Status.TO_SEND else NOTHING


def request_card(game: Game, link: History) -> Markup:
    if link.request:
        title = t("{name} asks to carry on in another browser", name=game.friend)
        text = t("Anyone with the link can ask, so accept only if it is {name}.", name=game.friend)
    else:
        title = t("{name} has accepted too", name=link.players[GUEST])
        text = t(
            "An invitation is for one game. Accept if this is {name} in another browser, and they carry on there.",
            name=game.friend,
        )
    again = throws_again(game) and t("Their next roll is thrown afresh, since only the old browser could know it.")
    answers = button(t("Accept"), "grant", kind="primary"), button(t("Not now"), "turn_down")
    return card(title, sentences(text, again), answers)


def rematch_offer(game: Game, own: Game | None, is_offered: bool) -> Markup:
    """What follows a finished match."""
    review = h("a.button", t("Review", context="button"), href=f"#review={game.id}")
    if own and own.history.is_invitation:
        waiting = h("a", t("Waiting for {name} to accept a rematch.", name=game.friend), href=f"#friend={own.id}")
        return join(h("p.whole", waiting), review)
    offer = is_offered and h("p.whole", h("b", t("{name} wants a rematch", name=game.friend)))
    return join(offer, button(t("Rematch"), "rematch", kind="primary"), review)


def _unsure_card(game: Game) -> Markup:
    text = t(
        "If you have played on in another browser, first open the last link that you sent from there. Answering twice "
        "could show {name} the dice early.",
        name=game.friend,
    )
    return card(t("This copy may be out of date"), text, button(t("It is up to date"), "be_sure", kind="primary"))


def _after_a_game(situation: Situation, table: Session, rematch: Markup) -> Markup:
    friend = situation.game.friend
    if table.person_acts:
        return button(t("Next game"), "next_game", kind="primary")
    if situation.status is Status.OVER:
        return rematch
    if situation.status is Status.TO_SEND:
        return h("p.muted", t("Send your reply, so that {name} sees it too.", name=friend))
    return h("p.muted", t("The next game begins with {name}’s link.", name=friend))


def _why_send(situation: Situation, table: Session) -> Markup:
    """For a reply that holds no move."""
    game = situation.game
    name, messages = game.friend, game.history.messages
    if game.history.rider:
        return card(t("You have resigned"), t("Send your reply, so that {name} sees it too.", name=name))
    if len(messages) - 1 in game.history.handovers:
        return card(t("Agreed"), t("Send your reply, for {name} to open in the new browser.", name=name))
    if len(messages) == 2:
        text = t("Send your reply to {name}. When their next link comes, open it in this same browser.", name=name)
        return card(t("You’re in"), text)
    if situation.awaits_dice:
        text = t("Send your reply. Your dice come with {name}’s answer, so that nobody can peek.", name=name)
        return card(t("No double"), text)
    if messages[-1]:
        return NOTHING
    if len(messages) == 3 or (table.moments and table.moments[-1].before.phase is Phase.OPENING):
        return card(t("{name} starts", name=name), t("Send your reply, so that they can play."))
    return card(t("{name} does not double", name=name), t("Send your reply: it gives them their dice."))
