"""The dialogs of a game with a friend, and the commands that change nothing on its board."""

from typing import assert_never

from barpoint.components.game.model import AskToResign, Resign
from barpoint.friend.decisions import Question, loses_match, resignations
from barpoint.friend.game import Game
from barpoint.friend.inviting import for_watchers, invitation_to
from barpoint.friend.turn_link import make_turn_link
from barpoint.rules import events
from barpoint.rules.state import State
from barpoint.runtime.effects import copy, open_dialog, run, save, toast
from barpoint.runtime.screen import Effect, Shared
from barpoint.screens.play.friend import games
from barpoint.screens.play.friend.dialogs import QrDrawn, ShowQr, draw_qr, qr_dialog, recovery_dialog
from barpoint.screens.play.friend.playing import effects
from barpoint.screens.play.friend.playing import model as m
from barpoint.text import joined, sentences, t
from barpoint.ui.actions import CloseDialog, ReadPosition
from barpoint.ui.icons import icon, menu_link
from barpoint.ui.markup import button, h, join
from barpoint.ui.move_list import Show
from barpoint.ui.speech import points_text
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
_LEVELS = {1: t("A single game"), 2: t("A gammon"), 3: t("A backgammon")}


def command(playing: m.Playing, message: m.Command, shared: Shared) -> list[Effect[QrDrawn]]:
    game = playing.game
    match message:
        case m.Menu():
            return [open_dialog(_menu(playing))]
        case m.Phrases():
            buttons = (button(words, m.Say(key)) for key, words in PHRASES.items())
            return [open_dialog(Page(t("Say something"), h("div.phrases", buttons)))]
        case m.Say(key):
            return [
                run(effects.say_phrase, game, key),
                toast(t("{name}: {phrase}", name=game.name, phrase=PHRASES[key])),
            ]
        case m.SendReply():
            words = t("Here is how our backgammon ended.") if game.dealer.is_over else t("Your turn at backgammon.")
            return [save(games.send, game, shared.link_to(f"turn={game.link}"), words)]
        case ShowQr():
            return [run(draw_qr, shared.link_to(f"turn={game.link}"))]
        case QrDrawn():
            mark = button(t("Mark as not sent") if game.sent else t("Mark as sent"), m.MarkSent(int(not game.sent)))
            return [open_dialog(qr_dialog(message, not playing.is_live and mark))]
        case m.CopyWatchLink():
            link = make_turn_link(for_watchers(invitation_to(game.history)))
            return [copy(shared.link_to(f"watch={link}"), t("Link copied. Paste it in any chat."))]
        case m.ShowRecoveryCode():
            return [open_dialog(recovery_dialog(game))]
        case m.AskToRemove():
            return [open_dialog(_removal(game))]
        case m.Remove():
            return [save(games.remove, game)]
        case _:
            assert_never(message)


def _menu(playing: m.Playing) -> Page:
    game, state = playing.game, playing.board.session.state
    can_resign = not (state.result or state.resignation or game.history.pending_resignation)
    rows = (
        bool(playing.requests) and button((icon("next"), t("Answer a request to change browser")), m.ShowRequest()),
        button((icon("moves"), t("Move list")), Show()),
        can_resign and button((icon("flag"), t("Resign…")), AskToResign()),
        playing.is_live and button((icon("share"), t("Copy a link to watch")), m.CopyWatchLink()),
        playing.is_live and menu_link("tick", t("Check the connection"), "relays"),
        game.has_reply and button((icon("share"), t("Link and QR code")), ShowQr()),
        menu_link("paste", t("Paste a link"), "paste"),
        button((icon("backup"), t("Recovery code")), m.ShowRecoveryCode()),
        button((icon("say"), t("Read out the position")), ReadPosition()),
        menu_link("rules", t("Rules"), "rules"),
        menu_link("keys", t("Keys"), "keys"),
        menu_link("settings", t("Settings"), "settings"),
        button((icon("delete"), t("Remove this game…")), m.AskToRemove()),
    )
    return Page(t("Menu"), h("div.menu", rows))


def resign_question(game: Game) -> Page:
    """The last offer needs no answer, so it says what it costs."""
    state = game.dealer.state
    offers = resignations(state, game.seat)[: 1 if game.question is Question.TAKE else None]
    if len(offers) > 1:
        explanation = sentences(
            t("{name} can accept, or play on for more.", name=game.friend),
            t("The last offer takes effect at once, and loses the match.")
            if loses_match(state, offers[-1])
            else t("The last offer takes effect at once."),
        )
    elif state.settings.length > 1 and loses_match(state, offers[0]):
        explanation = t("{name} wins the match at once.", name=game.friend)
    else:
        explanation = t("{name} wins the game at once.", name=game.friend)
    buttons = (button(_offer(state, offer), Resign(game.seat, offer.level)) for offer in offers)
    return Page(t("Resign?"), join(h("p", explanation), h("div.stack", buttons)))


def _offer(state: State, offer: events.Resign) -> str:
    if state.settings.length == 1:
        return t("Resign the game")
    words = t("{what}: {points}", what=_LEVELS[offer.level], points=points_text(offer.level * state.cube.value))
    return joined(" · ", words, loses_match(state, offer) and t("loses the match"))


def _removal(game: Game) -> Page:
    warning = t("{name} is not told. To play on, you would need its recovery code or their consent.", name=game.friend)
    text = t("It leaves the library too.") if game.dealer.is_over else warning
    actions = h("div.row", button(t("Keep it"), CloseDialog(), kind="primary"), button(t("Remove"), m.Remove()))
    return Page(t("Remove this game?"), join(h("p", text), actions))
