"""The board's surroundings in a game by link: whose turn it is, and what is still to be sent."""

from barpoint.app.correspondence import Visit
from barpoint.app.hand import Hand
from barpoint.formats.link import make_link
from barpoint.friend.game import Game, Status
from barpoint.friend.table import NoDouble, Question
from barpoint.rules import events
from barpoint.rules.match import Match, Moment
from barpoint.rules.state import Phase
from barpoint.view import playing
from barpoint.view.dock import action, hand_buttons
from barpoint.view.icons import icon, tool
from barpoint.view.markup import Markup, button, h, join
from barpoint.view.seating import Seating
from barpoint.view.speech import describe
from barpoint.view.stage import NOTHING

_HEADINGS = {Status.TO_PLAY: "Your turn", Status.TO_SEND: "Send your reply", Status.OVER: "Finished"}


def heading(game: Game) -> str:
    return _HEADINGS.get(game.status) or f"{game.friend}’s turn"


def message(game: Game) -> str:
    """The words that go with a link in the share sheet."""
    if game.history.is_invitation:
        return f"{game.name} invites you to {'a rematch at' if game.history.terms.rematch_of else 'play'} backgammon."
    return "Here is how our backgammon ended." if game.history.table.is_over else "Your turn at backgammon."


def watchers_dock(match: Match, is_over: bool) -> Markup:
    """The replay comes with analysis, so it waits for the end."""
    return h("a.button.primary", "Replay from the start", href=f"#match={make_link(match)}") if is_over else NOTHING


def tools(visit: Visit) -> Markup:
    seat = visit.game.seat
    theirs = [m.number for m in visit.news if isinstance(m.event, events.Play) and m.before.turn != seat]
    return join(
        bool(theirs) and tool("first", "See their play again", "show", str(theirs[-1])),
        tool("moves", "Move list", "moves", aria_keyshortcuts="m"),
        tool("menu", "Menu", "menu"),
    )


def status(visit: Visit, hand: Hand | None, seating: Seating, note: str) -> str:
    game = visit.game
    if visit.can_go_on:
        return "The next game is ready."
    if game.status is Status.TO_SEND:
        return note or f"Not sent yet. {game.friend} needs this link."
    if game.status is Status.WAITING:
        return note or f"Waiting for {game.friend}. Open their link when it comes."
    prompt = playing.prompt(visit.state, hand, seating)
    if hand and hand.turn.is_complete and not hand.turn.steps:
        return f"{prompt} Press Done."
    if game.status is Status.OVER:
        return note or prompt
    news = [] if hand and hand.turn.steps else [describe(m, seating) for m in visit.news[-2:] if _is_worth_saying(m)]
    return " ".join([*news[-1:], prompt])


def dock(visit: Visit, hand: Hand | None, can_share: bool) -> Markup:
    game = visit.game
    if visit.can_go_on:
        return NOTHING
    if hand:
        return hand_buttons(hand)
    if game.question is Question.CUBE:
        return join(action("double"), action("roll"))
    if game.question is Question.TAKE:
        return join(action("take"), action("pass"))
    if game.status is Status.TO_SEND:
        send = button((icon("share"), "Send reply" if can_share else "Copy reply"), "send", kind="primary", id="send")
        return h("div.row.sending", button("QR code", "link"), send)
    if not game.has_reply:
        return NOTHING
    again = button("Send again" if can_share else "Copy again", "send")
    return h("div.row", game.status is Status.WAITING and button("Paste their link", "paste"), again)


def notice(visit: Visit, seating: Seating) -> Markup:
    game, state = visit.game, visit.state
    if state.result:
        return playing.result_card(state, seating, _after_a_game(visit))
    if game.question is Question.RESIGNATION:
        return playing.resignation_card(state, seating)
    if game.status is Status.TO_SEND and (reason := _why_send(visit)):
        return h("div.card", h("h2", reason[0]), (h("p", text) for text in reason[1:]))
    return NOTHING


def _after_a_game(visit: Visit) -> Markup:
    game = visit.game
    if visit.can_go_on:
        return button("Next game", "next_game", kind="primary")
    if game.status is Status.OVER:
        return join(button("Rematch", "rematch", kind="primary"), h("a.button", "Review", href=f"#review={game.id}"))
    if game.status is Status.TO_SEND:
        return h("p.muted", f"Send your reply, so that {game.friend} sees it too.")
    return h("p.muted", f"The next game begins with {game.friend}’s link.")


def _why_send(visit: Visit) -> tuple[str, ...]:
    """A heading and an explanation for a reply that holds no move."""
    game, state = visit.game, visit.state
    friend, decisions = game.friend, game.history.messages[-1]
    if len(game.history.messages) == 2:
        return "You’re in", f"Send your reply to {friend}. When their next link comes, open it in this same browser."
    if decisions == (NoDouble(),):
        return "No double", f"Send your reply. Your dice come with {friend}’s answer, so that nobody can peek."
    if decisions:
        return ()
    if len(game.history.messages) == 3 or (visit.moments and visit.moments[-1].before.phase is Phase.OPENING):
        won = f"{friend} won the opening roll. " * (not game.history.terms.start or state.game > 0)
        return f"{friend} starts", f"{won}Send your reply, so that they can play."
    return f"{friend} does not double", "Send your reply: it gives them their dice."


def _is_worth_saying(moment: Moment) -> bool:
    is_roll = isinstance(moment.event, events.Roll)
    return (
        moment.before.phase is Phase.OPENING
        if is_roll
        else not isinstance(moment.event, events.NextGame | events.SetUp)
    )
