"""An invitation as its guest sees it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import assert_never

from barpoint.errors import BarpointError
from barpoint.friend.game import Game
from barpoint.friend.history import History, game_id
from barpoint.friend.terms import GUEST, HOST
from barpoint.friend.turn_link import make_turn_link
from barpoint.msg import Msg
from barpoint.runtime.effects import go, run, save
from barpoint.runtime.screen import Effect, Next, Screen, Shared, Start, static
from barpoint.runtime.services import Services
from barpoint.screens.play.friend import games
from barpoint.screens.play.friend.games import Watched
from barpoint.screens.play.friend.invitation import headline
from barpoint.screens.play.friend.terms_view import board_picture, name_field, relay_note, terms_list
from barpoint.text import t
from barpoint.ui.form_messages import Failed
from barpoint.ui.forms import problem
from barpoint.ui.markup import form, h
from barpoint.ui.views import Page


@dataclass(frozen=True, slots=True)
class Acceptance:
    invitation: History
    name: str
    is_rematch: bool
    is_live: bool
    is_free: bool
    """Whether every relay has had its chance to say that the invitation is taken."""
    is_accepting: bool = False
    is_withdrawn: bool = False
    problem: BarpointError | None = None


class AcceptAndPlay(Msg):
    fields: Mapping[str, str]


Message = AcceptAndPlay | Failed | Watched


async def start(services: Services, invitation: History) -> Start:
    earlier = await games.find(services, game_id(invitation.terms.rematch_of)) if invitation.terms.rematch_of else None
    name, is_live = earlier.name if earlier else services.preferences.name, games.is_live(services, invitation)
    acceptance = Acceptance(invitation, name, earlier is not None, is_live, not is_live)
    return SCREEN.start(acceptance, _ask_relays(invitation))


def update(acceptance: Acceptance, message: Message, shared: Shared) -> Next[Acceptance, Message]:
    match message:
        case AcceptAndPlay(fields):
            after = replace(acceptance, name=fields["name"], is_accepting=True, problem=None)
            if acceptance.problem and not acceptance.is_free:
                return after, [_ask_relays(after.invitation)]
        case Failed(error):
            return replace(acceptance, is_accepting=False, problem=error), []
        case Watched(_) if acceptance.is_free and acceptance.is_accepting:
            return acceptance, []
        case Watched(watched):
            if not watched.history.is_invitation:
                return acceptance, [go(f"turn={make_turn_link(watched.history)}", replace=True)]
            is_free = watched.has_asked_all and not watched.withdrawn
            after = replace(acceptance, is_free=is_free, is_withdrawn=watched.withdrawn)
        case _:
            assert_never(message)
    is_due = after.is_accepting and after.is_free and not (acceptance.is_accepting and acceptance.is_free)
    return after, [save(_accept, after).on_error(Failed)] if is_due else []


def _ask_relays(invitation: History) -> Effect[Message]:
    return run(games.watch, invitation).on_error(Failed)


async def _accept(services: Services, acceptance: Acceptance) -> None:
    game = await games.join(services, acceptance.invitation, acceptance.name)
    services.set_preferences({"name": game.name})
    services.go(f"friend={game.id}", replace=True)


def view(acceptance: Acceptance, shared: Shared) -> Page:
    invitation, host = acceptance.invitation, acceptance.invitation.players[HOST]
    if acceptance.is_withdrawn:
        return _withdrawn_page(t("{name} has withdrawn this invitation", name=host))
    label = t("Joining…") if acceptance.is_accepting else t("Accept and play")
    submit = h("div.row", h("button.primary", label, type="submit"))
    card = h(
        "section.card",
        h("h2", headline(host, acceptance.is_rematch)),
        terms_list(invitation.terms, GUEST, host, acceptance.is_live),
        form(name_field(acceptance.name), problem(acceptance.problem), submit, on_submit=AcceptAndPlay),
        relay_note()
        if acceptance.is_live
        else h("p.muted", t("You take turns by sending each other links in any chat app.")),
    )
    learn = h("p", h("a", t("New to the game? Learn it in five minutes."), href="#learn"))
    board = board_picture(invitation.dealer.state, GUEST, bool(invitation.terms.start))
    return Page(t("Invitation"), h("div.friend-columns", h("div", card), h("div", board, learn)))


def withdrawn(game: Game) -> Start:
    words = t("{name} has withdrawn this invitation", name=game.history.players[HOST])
    page = _withdrawn_page(t("You have removed this invitation") if game.seat == HOST else words)
    return static(page, run(games.mark_seen, game.id))


def _withdrawn_page(words: str) -> Page:
    again = h("div.row", h("a.button.primary", t("Invite a friend"), href="#friends"))
    return Page(t("Invitation"), h("section.card", h("h2", words), again))


SCREEN = Screen(update, view)
