"""The play screen's words and cards."""

from functools import cache

from barpoint.components.game.view import resignation_card
from barpoint.errors import BarpointError
from barpoint.rules import events
from barpoint.rules.match import Moment
from barpoint.rules.position import BAR
from barpoint.rules.state import Phase, State
from barpoint.session.fair_dice import game_seed, seed_hash
from barpoint.session.session import Session
from barpoint.session.take_back import roll_to_correct
from barpoint.storage.preferences import Preferences
from barpoint.text import sentences, t
from barpoint.ui.cards import result_card
from barpoint.ui.dock import turn_buttons
from barpoint.ui.drawing import die_face
from barpoint.ui.forms import problem
from barpoint.ui.icons import tool
from barpoint.ui.markup import NOTHING, Markup, button, h, join
from barpoint.ui.prompts import prompt
from barpoint.ui.seating import Seating
from barpoint.ui.speech import describe, dice_text

_FIRST_EVENTS = 8


@cache
def play_tools() -> Markup:
    return join(
        tool("hint", t("Hint"), "hint", aria_keyshortcuts="h"),
        tool("moves", t("Move list"), "show", aria_keyshortcuts="m"),
        tool("share", t("Share"), "dialog", "share"),
        tool("menu", t("Menu"), "dialog", "menu"),
    )


def dock(table: Session) -> Markup:
    if not table.person_acts or table.entered is not None:
        return NOTHING
    again = roll_to_correct(table) and button(
        t("Other dice"), "enter_again", kind="spot-roll quiet", aria_keyshortcuts="o"
    )
    return join(turn_buttons(table.state, table.pending), again)


def status(table: Session, seating: Seating, preferences: Preferences) -> str:
    state, last = table.state, table.moments[-1] if table.moments else None
    if table.refusal:
        return table.refusal
    if table.entered is not None:
        return t("Throw your own dice and enter them.")
    news = _news(last, seating) if last and not table.record.steps and state.phase is not Phase.OVER else ""
    tie = bool(news and table.opening_throws) and t("A tie at {face}.", face=str(table.opening_throws[0][0]))
    if not table.person_acts:
        return sentences(
            tie, news, t("Thinking…") if news else t("{name} is thinking…", name=seating.names[state.actor])
        )
    return sentences(tie, news, prompt(state, table.pending, seating), _tip(table, preferences))


def _tip(table: Session, preferences: Preferences) -> str:
    """In the first turns of a first game."""
    hand, state = table.pending, table.state
    if len(table.moments) >= _FIRST_EVENTS or state.resignation:
        return ""
    if hand and not hand.turn.is_complete:
        return "" if preferences.has_played or hand.turn.steps else t("Tap a ringed checker, or drag it.")
    if preferences.knows_taps:
        return ""
    if hand:
        return t("Or tap the dice.") if hand.turn.steps else ""
    return t("You can tap the board to roll.") if state.phase is Phase.ROLL and not state.position.is_closed_out else ""


def _news(last: Moment, seating: Seating) -> str:
    """What just happened, where the board alone might not make it plain."""
    before, event = last.before, last.event
    if isinstance(event, events.Roll) and before.phase is not Phase.OPENING:
        return ""
    if not (isinstance(event, events.Play) and event.steps and before.dice):
        return describe(last, seating)
    if seating.me in (None, before.turn):
        return ""
    was_hit = last.after.position.mover[BAR] > before.position.opponent[BAR]
    words = t("{name} played {play} and hit you.") if was_hit else t("{name} played {play}.")
    return words.fill(name=seating.names[before.turn], play=dice_text(before.dice))


def notice(table: Session, seating: Seating, is_newcomer: bool = False, rating: str | None = None) -> Markup:
    state, saved = table.state, table.record
    if table.entered is not None:
        return _dice_entry(state, table.entered, seating)
    if state.resignation and table.person_acts:
        return resignation_card(state, seating)
    if state.phase is Phase.OPENING and saved.secret and not is_newcomer:
        seal = h("code", seed_hash(game_seed(saved.secret, state.game))[:16])
        return h("a.seal", t("Dice sealed: {seal}", seal=seal), href=f"#dice={saved.id}")
    if not state.result:
        return NOTHING
    return result_card(
        state,
        seating,
        button(t("Next game"), "next_game", kind="primary")
        if state.match_winner is None
        else button(t("Rematch"), "rematch", kind="primary"),
        h("a.button", t("Review", context="button"), href=f"#review={saved.id}"),
        bool(saved.secret) and h("a.small", t("Check the dice"), href=f"#dice={saved.id}"),
        below=rating,
    )


def retry_card(error: BarpointError) -> Markup:
    return h("div.card", problem(error), h("div.row", button(t("Try again"), "retry", kind="primary")))


def _dice_entry(state: State, entered: tuple[int, ...], seating: Seating) -> Markup:
    if state.phase is Phase.OPENING:
        question = seating.about(0 if entered else 1, t("You threw…"), t("{name} threw…"))
    elif entered:
        question = seating.about(
            state.turn, t("You rolled {die} and…"), t("{name} rolled {die} and…"), die=str(entered[0])
        )
    else:
        question = seating.about(state.turn, t("You rolled…"), t("{name} rolled…"))
    faces = (
        button(
            h("svg.die.near", die_face(face, 90), viewBox="-50 -50 100 100", aria_hidden="true"),
            "die",
            face,
            "face",
            aria_label=str(face),
            aria_keyshortcuts=str(face),
        )
        for face in range(1, 7)
    )
    again = button(t("Start over"), "die", 0, "quiet", disabled=not entered)
    return h("div.card", h("h2", question), h("div.faces", faces), again)
