"""The host's invitation, until it is accepted."""

from dataclasses import dataclass, replace
from typing import assert_never

from barpoint.friend.game import Game
from barpoint.friend.inviting import by_hand
from barpoint.friend.live.status import ConnectionStatus, Delivery
from barpoint.friend.terms import HOST
from barpoint.friend.turn_link import make_turn_link
from barpoint.msg import Msg
from barpoint.runtime.effects import go, open_dialog, run, save, set_address
from barpoint.runtime.screen import Next, Screen, Shared, Start, StoreChanged
from barpoint.runtime.services import Services
from barpoint.screens.play.friend import games, sending
from barpoint.screens.play.friend.games import ConnectionChanged, Loaded
from barpoint.screens.play.friend.recovery_code import ShowRecoveryCode, recovery_dialog
from barpoint.screens.play.friend.relay_check import CUT_OFF, WRONG_CLOCK
from barpoint.screens.play.friend.terms_view import board_picture, terms_list
from barpoint.storage.object_stores import FRIENDS
from barpoint.text import sentences, t
from barpoint.ui.icons import icon
from barpoint.ui.markup import Child, button, h, link_button
from barpoint.ui.views import Page


@dataclass(frozen=True, slots=True)
class Invitation:
    game: Game
    is_meant_live: bool
    connection: ConnectionStatus = ConnectionStatus()  # noqa: RUF009

    @property
    def is_live(self) -> bool:
        """Only once a relay has kept it."""
        return self.is_meant_live and self.game.sent

    @property
    def is_ready(self) -> bool:
        has_failed = self.connection.is_cut_off or self.connection.delivery is Delivery.FAILED
        return self.is_live or has_failed or self.game.unsure or not self.is_meant_live

    @property
    def link(self) -> str:
        return self.game.link if self.is_live else make_turn_link(by_hand(self.game.history))


class Withdraw(Msg): ...


Message = sending.Message | ShowRecoveryCode | Withdraw | ConnectionChanged | Loaded | StoreChanged


def start(services: Services, game: Game) -> Start:
    invitation = Invitation(game, games.is_live(services, game.history))
    return SCREEN.start(invitation, set_address(f"friend={game.id}"), run(games.show, game))


def update(invitation: Invitation, message: Message, shared: Shared) -> Next[Invitation, Message]:
    game = invitation.game
    if isinstance(message, sending.Message):
        words = headline(game.name, bool(game.history.terms.rematch_of))
        return invitation, [sending.effect(message, invitation.link, words, None, shared)]
    match message:
        case ShowRecoveryCode():
            return invitation, [open_dialog(recovery_dialog(game))]
        case Withdraw():
            return invitation, [save(games.withdraw, game.id)]
        case ConnectionChanged(status):
            return replace(invitation, connection=status), []
        case StoreChanged(changes):
            return invitation, [run(games.load, game.id).named("load")] if changes.touch(FRIENDS, game.id) else []
        case Loaded(stored):
            if stored is None or not stored.is_seated:
                return invitation, [go("friends", replace=True)]
            if not stored.history.is_invitation:
                return invitation, [go(f"friend={game.id}", replace=True)]
            return replace(invitation, game=stored), []
    assert_never(message)


def headline(host: str, is_rematch: bool) -> str:
    return (t("{name} wants a rematch") if is_rematch else t("{name} invites you to play backgammon")).fill(name=host)


def view(invitation: Invitation, shared: Shared) -> Page:
    history, is_ready = invitation.game.history, invitation.is_ready
    card = h(
        "section.card",
        h("h2", t("Send the invitation to one friend") if is_ready else t("Getting your invitation ready…")),
        terms_list(history.terms, HOST, "", invitation.is_live or not is_ready),
        is_ready and _ways_to_send(invitation, shared),
    )
    others = h(
        "div.menu",
        is_ready and not invitation.is_live and link_button((icon("paste"), t("Paste their link")), "open"),
        button((icon("backup"), t("Recovery code")), ShowRecoveryCode()),
        button((icon("delete"), t("Remove this invitation")), Withdraw()),
    )
    body = h(
        "div.friend-columns",
        h("div", card),
        h("div", board_picture(history.dealer.state, HOST, bool(history.terms.start)), others),
    )
    return Page(t("Your rematch") if history.terms.rematch_of else t("Your invitation"), body, back="friends")


def _ways_to_send(invitation: Invitation, shared: Shared) -> Child:
    connection = invitation.connection
    if invitation.is_live:
        what_next = t("The game begins here as soon as they accept. You can also close this page and come back later.")
    else:
        what_next = t("Your friend sends a link back. Open it in this browser, and the game begins.")
    cause = WRONG_CLOCK if connection.is_clock_wrong else None
    if invitation.is_meant_live and not invitation.is_live:
        trouble = sentences(t("No relay has kept your invitation, so you will send each turn as a link."), cause)
    else:
        trouble = CUT_OFF if connection.is_cut_off else ""
    return (
        h("p.problem", trouble and (trouble, " ", h("a", t("Check the connection"), href="#relays")), role="status"),
        sending.buttons(t("Send invitation"), t("Copy invitation"), shared),
        h("p.muted.what-next", what_next),
    )


SCREEN = Screen(update, view)
