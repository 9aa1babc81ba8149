"""The board's surroundings in a game with a friend: whose turn it is, and where the last turn has got to."""

from barpoint.features.friend.invitation_view import CUT_OFF
from barpoint.features.friend.model import Situation
from barpoint.friend.game import Game, Status
from barpoint.friend.live.line import Delivery
from barpoint.rules import events
from barpoint.rules.match import Moment
from barpoint.rules.state import Phase
from barpoint.session.clock import Clock
from barpoint.session.session import Session
from barpoint.text import sentences, t
from barpoint.ui.clock_face import clock_face
from barpoint.ui.icons import icon, tool
from barpoint.ui.markup import NOTHING, Markup, button, h, join
from barpoint.ui.prompts import prompt
from barpoint.ui.seating import Seating
from barpoint.ui.speech import describe

_HEADINGS = {Status.TO_PLAY: t("Your turn"), Status.TO_SEND: t("Send your reply"), Status.OVER: t("Finished")}
_DELIVERIES = {
    Delivery.SENDING: t("Sending…"),
    Delivery.POSTED: t("Sent. {name} has not seen it yet."),
    Delivery.DELIVERED: t("Delivered. Waiting for {name}."),
}


def heading(situation: Situation) -> str:
    if situation.awaits_dice and situation.line and situation.line.is_friend_here and not situation.goes_by_hand:
        return _HEADINGS[Status.TO_PLAY]
    return _HEADINGS.get(situation.status) or t("{name}’s turn", name=situation.game.friend)


def message(game: Game) -> str:
    """The words that go with a link in the share sheet."""
    if not game.is_seated:
        return t("Open this to let me carry on our backgammon in another browser.")
    if game.history.is_invitation:
        is_rematch = game.history.terms.rematch_of
        return (t("{name} wants a rematch") if is_rematch else t("{name} invites you to play backgammon")).fill(
            name=game.name
        )
    return t("Here is how our backgammon ended.") if game.dealer.is_over else t("Your turn at backgammon.")


def tools(news: tuple[Moment, ...], seat: int, is_live: bool) -> Markup:
    theirs = [m.number for m in news if isinstance(m.event, events.Play) and m.before.turn != seat]
    return join(
        bool(theirs) and tool("first", t("See their play again"), "show", str(theirs[-1])),
        is_live and tool("say", t("Say something"), "phrases"),
        tool("moves", t("Move list"), "moves", aria_keyshortcuts="m"),
        tool("menu", t("Menu"), "menu"),
    )


def badges(situation: Situation, clock: Clock | None) -> tuple[Markup, Markup]:
    host, guest = (
        join(seat != situation.game.seat and _presence(situation), clock is not None and clock_face(clock, seat))
        for seat in (0, 1)
    )
    return host, guest


def status(situation: Situation, table: Session, news: tuple[Moment, ...], seating: Seating) -> str:
    game, line = situation.game, situation.line
    if line and (problem := line.problem or line.newer):
        return problem.message
    if situation.goes_by_hand and (situation.is_live or not table.person_acts):
        return _by_hand(situation)
    if table.state.result:
        return t("The next game is ready.") if table.person_acts else prompt(table.state, None, seating)
    if game.has_reply:
        return _waiting(situation)
    told = [] if table.record.steps else [describe(m, seating) for m in news[-2:] if _is_worth_saying(m)]
    return sentences(*told[-1:], prompt(table.state, table.pending, seating))


def sending_dock(situation: Situation, can_share: bool, may_claim: bool) -> Markup:
    """Nothing that files a reply as sent lies where Done was."""
    game, paste = situation.game, button(t("Paste their link"), "paste")
    if may_claim and not situation.is_cut_off:
        return h("div.row", button(t("Claim the win on time"), "claim"))
    if not situation.goes_by_hand:
        return h("div.row", paste) if situation.is_cut_off and situation.status is Status.WAITING else NOTHING
    if game.status is Status.TO_SEND:
        label = t("Send reply") if can_share else t("Copy reply")
        send = button((icon("share"), label), "send", kind="primary", id="send")
        return h("div.row.sending", send, button(t("QR code"), "link"))
    again = button(t("Send again") if can_share else t("Copy again"), "send")
    return h("div.row", again, game.status is Status.WAITING and paste)


def _presence(situation: Situation) -> Markup:
    line = situation.line
    if line is None or line.is_connecting:
        return NOTHING
    if line.is_cut_off:
        return h("span.presence.cut-off", t("offline"))
    return (
        h("span.presence.here", t("here", context="friend"))
        if line.is_friend_here
        else h("span.presence", t("away", context="friend"))
    )


def _by_hand(situation: Situation) -> str:
    game = situation.game
    if game.status is Status.TO_SEND:
        if situation.is_live:
            return t("No relay has taken your turn. Barpoint keeps trying, or you can send it as a link.")
        return t("Not sent yet. {name} needs this link.", name=game.friend)
    if situation.is_live:
        return CUT_OFF
    waiting = t("Waiting for {name}. Open their link when it comes.", name=game.friend)
    return waiting if game.status is Status.WAITING else ""


def _waiting(situation: Situation) -> str:
    game, line = situation.game, situation.line
    if situation.is_cut_off:
        return CUT_OFF
    if game.history.rider:
        return t("You have resigned. It counts once {name} has seen it.", name=game.friend)
    if situation.awaits_dice and line and line.is_friend_here:
        return t("Rolling…")
    if situation.awaits_dice:
        return t("No double. Your dice come when {name} opens the game.", name=game.friend)
    return _DELIVERIES[situation.delivery].fill(name=game.friend)


def _is_worth_saying(moment: Moment) -> bool:
    if isinstance(moment.event, events.Roll):
        return moment.before.phase is Phase.OPENING
    return not isinstance(moment.event, events.NextGame | events.SetUp | events.SetScore)
