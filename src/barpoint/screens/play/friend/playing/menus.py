"""The dialogs of a game with a friend, and the commands that change nothing on its board."""

from typing import Never, assert_never

from barpoint.components.board_menu import board_menu
from barpoint.components.friend_games import connections
from barpoint.components.game.model import AskToResign, Resign
from barpoint.components.game.view import offer_label
from barpoint.friend.decisions import Question, resignations
from barpoint.friend.game import Game
from barpoint.friend.inviting import for_watchers, invitation_to
from barpoint.friend.turn_link import make_turn_link
from barpoint.runtime.effects import copy, open_dialog, run, save, toast
from barpoint.runtime.screen import Effect, Shared
from barpoint.screens.play.friend import games, sending
from barpoint.screens.play.friend.playing import model as m
from barpoint.screens.play.friend.playing.view import view
from barpoint.screens.play.friend.recovery_code import ShowRecoveryCode, recovery_dialog
from barpoint.text import sentences, t
from barpoint.ui.actions import CloseDialog
from barpoint.ui.icons import icon, menu_link
from barpoint.ui.markup import button, h, join
from barpoint.ui.move_list import Show
from barpoint.ui.views import Page

PHRASES = {
    "luck": t("Good luck!"),
    "roll": t("Nice roll!"),
    "play": t("Well played!"),
    "oops": t("Oops!"),
    "soon": t("Back soon."),
    "later": t("I have to go. Later?"),
    "game": t("Good game!"),
    "thanks": t("Thanks!"),
}
"""Messages carry the keys, so each player reads a phrase in their own language."""


def command(playing: m.Playing, message: m.Command, shared: Shared) -> list[Effect[Never]]:
    game = playing.game
    match message:
        case m.OpenMenu():
            return [open_dialog(_menu(playing, shared))]
        case m.Phrases():
            buttons = (button(words, m.Say(key)) for key, words in PHRASES.items())
            return [open_dialog(Page(t("Say something"), h("div.phrases", buttons)))]
        case m.Say(key):
            return [run(lambda services: connections(services).say(game.id, key)), said(game.name, key)]
        case m.CopyWatchLink():
            link = make_turn_link(for_watchers(invitation_to(game.history)))
            return [copy(shared.link_to(f"watch={link}"), sending.COPIED)]
        case ShowRecoveryCode():
            return [open_dialog(recovery_dialog(game))]
        case m.AskToRemove():
            return [open_dialog(_removal(game))]
        case games.Remove():
            return [save(games.remove, game)]
    assert_never(message)


def said(name: str, key: str) -> Effect[Never]:
    return toast(t("{name}: {phrase}", name=name, phrase=PHRASES[key]))


def _menu(playing: m.Playing, shared: Shared) -> Page:
    game, state = playing.game, playing.board.session.state
    can_resign = not (state.result or state.resignation or game.history.pending_resignation)
    return board_menu(
        view(playing, shared),
        bool(playing.requests) and button((icon("next"), t("Answer a request to change browser")), m.ShowRequest()),
        button((icon("moves"), t("Move list")), Show()),
        can_resign and button((icon("flag"), t("Resign…")), AskToResign()),
        playing.is_live and button((icon("share"), t("Copy a link to watch")), m.CopyWatchLink()),
        playing.is_live and menu_link("tick", t("Check the connection"), "relays"),
        game.has_reply and button((icon("share"), t("Link and QR code")), sending.ShowQr()),
        not playing.is_live and menu_link("paste", t("Paste their link"), "open"),
        button((icon("backup"), t("Recovery code")), ShowRecoveryCode()),
        button((icon("delete"), t("Remove this game…")), m.AskToRemove()),
    )


def resign_question(game: Game) -> Page:
    """The last offer is the most that the friend could win, so it needs no answer."""
    state = game.dealer.state
    offers = resignations(state, game.seat)[: 1 if game.question is Question.TAKE else None]
    note = sentences(t("Your opponent can accept, or play on for more."), t("The last offer takes effect at once."))
    buttons = (button(offer_label(state, game.seat, each.level), Resign(game.seat, each.level)) for each in offers)
    return Page(t("Resign?"), join(len(offers) > 1 and h("p", note), h("div.stack", buttons)))


def _removal(game: Game) -> Page:
    warning = t("{name} is not told, and you will not be able to play on here.", name=game.friend)
    text = t("It is removed from your matches too.") if game.dealer.is_over else warning
    actions = h("div.row", button(t("Keep it"), CloseDialog(), kind="primary"), button(t("Remove"), games.Remove()))
    return Page(t("Remove this game?"), join(h("p", text), actions))
