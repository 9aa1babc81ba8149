"""What the dialogs of a game with a friend hold."""

from barpoint.errors import BarpointError
from barpoint.friend.decisions import Question, loses_match, resignations
from barpoint.friend.game import Game
from barpoint.rules.events import Resign
from barpoint.rules.state import State
from barpoint.text import joined, sentences, t
from barpoint.ui.forms import problem
from barpoint.ui.icons import icon, menu_link
from barpoint.ui.markup import Markup, button, h, join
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
"""Posts carry the keys."""
_LEVELS = {1: t("A single game"), 2: t("A gammon"), 3: t("A backgammon")}


def menu(game: Game, can_resign: bool, is_live: bool, has_request: bool) -> Page:
    items = (
        has_request and button((icon("next"), t("Answer a request to change browser")), "show_request"),
        can_resign and button((icon("flag"), t("Resign…")), "offer_resignation"),
        is_live and button((icon("share"), t("Copy a link to watch")), "copy_watch"),
        game.has_reply and button((icon("share"), t("Link and QR code")), "link"),
        button((icon("paste"), t("Paste a link")), "paste"),
        button((icon("library"), t("Recovery code")), "recovery_code"),
        button((icon("moves"), t("Read out the position")), "read_position"),
        menu_link("rules", t("Rules"), "rules"),
        menu_link("keys", t("Keys"), "keys"),
        menu_link("settings", t("Settings"), "settings"),
        button((icon("close"), t("Remove this game…")), "ask_to_remove"),
    )
    return Page(t("Menu"), h("div.menu", items))


def phrases() -> Page:
    return Page(t("Say something"), h("div.phrases", (button(words, "say", key) for key, words in PHRASES.items())))


def resign(game: Game) -> Page:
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
    buttons = (button(_offer(state, offer), "resign", f"{game.seat} {offer.level}") for offer in offers)
    return Page(t("Resign?"), join(h("p", explanation), h("div.stack", buttons)))


def recovery(code: str, note: str) -> Page:
    body = join(
        h("p", t("To move this game to another browser, open Play a friend there and paste this code.")),
        h("p", t("Once you have played on there, remove the game here: two copies could answer one turn twice.")),
        h("p", h("b", t("Never send it to your opponent."))),
        h("label.field", h("span", t("Recovery code")), h("textarea", code, rows=4, readonly=True, dir="ltr")),
        h("div.row", button(t("Copy the code"), "copy_code", kind="primary")),
        h("p.note", note, role="status"),
    )
    return Page(t("Recovery code"), body)


def removal(game: Game) -> Page:
    warning = t("{name} is not told. To play on, you would need its recovery code or their consent.", name=game.friend)
    text = t("It leaves the library too.") if game.dealer.is_over else warning
    actions = h("div.row", button(t("Keep it"), "close_dialog", kind="primary"), button(t("Remove"), "remove"))
    return Page(t("Remove this game?"), join(h("p", text), actions))


def refusal(text: str) -> Page:
    body = join(
        h("p", text, role="alert"),
        h("p.muted", t("Your game is as it was.")),
        h("div.row", button(t("Show the game"), "close_dialog", kind="primary", autofocus=True)),
    )
    return Page(t("About this link"), body)


def paste_form(label: str, handler: str, action: str, error: BarpointError | None) -> Markup:
    box = h(
        "textarea", name="text", rows=3, required=True, spellcheck="false", autocapitalize="off", autocomplete="off"
    )
    return h(
        "form",
        h("label.field", h("span", label), box),
        problem(error),
        h("div.row", h("button.primary", action, type="submit")),
        data_submit=handler,
    )


def _offer(state: State, offer: Resign) -> str:
    if state.settings.length == 1:
        return t("Resign the game")
    words = t("{what}: {points}", what=_LEVELS[offer.level], points=points_text(offer.level * state.cube.value))
    return joined(" · ", words, loses_match(state, offer) and t("loses the match"))
