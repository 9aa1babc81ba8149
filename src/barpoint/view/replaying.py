"""The replay screen's controls and words."""

from collections.abc import Sequence
from functools import cache

from barpoint.app.replay import Stop
from barpoint.app.saved import Kind, Saved
from barpoint.rules.events import IllegalPlay, Play
from barpoint.rules.state import State
from barpoint.view.icons import tool
from barpoint.view.markup import Markup, h, join
from barpoint.view.seating import Seating
from barpoint.view.speech import counted, describe, dice_text


@cache
def replay_tools() -> Markup:
    return join(
        tool("flip", "Turn the board round", "flip", aria_keyshortcuts="f"),
        tool("share", "Share", "dialog", "share"),
        tool("menu", "Menu", "dialog", "menu"),
    )


def caption(stop: Stop, seating: Seating) -> str:
    state = stop.state
    if stop.moment:
        dice = stop.moment.before.dice
        rolled = f"{dice_text(dice)}: " if dice and isinstance(stop.moment.event, Play | IllegalPlay) else ""
        return rolled + describe(stop.moment, seating)
    if state.dice:
        return f"{seating.subject(state.turn)} rolled {dice_text(state.dice)}."
    return f"The start of game {state.game + 1}."


def game_label(state: State, last: State) -> str:
    return f"Game {state.game + 1} of {last.game + 1}{' · Crawford' * state.crawford}" if last.game else "Replay"


def stepper(at: int, count: int) -> Markup:
    at_start, at_end = at == 0, at == count - 1
    return h(
        "div.row.stepper",
        tool("first", "Previous game", "game", "-1", disabled=at_start, aria_keyshortcuts="PageUp"),
        tool("back", "Previous move", "step", "-1", disabled=at_start, aria_keyshortcuts="ArrowLeft"),
        tool("next", "Next move", "step", "1", disabled=at_end, aria_keyshortcuts="ArrowRight"),
        tool("last", "Next game", "game", "1", disabled=at_end, aria_keyshortcuts="PageDown"),
    )


def scrubber(at: int, stops: Sequence[Stop], seating: Seating) -> Markup:
    words = {"aria_label": "Place in the match", "aria_valuetext": caption(stops[at], seating)}
    return h(
        "input.scrubber", type="range", name="at", min=0, max=len(stops) - 1, value=at, data_change="scrub", **words
    )


def notes(saved: Saved) -> Markup:
    """What was odd in the file that the match came from."""
    lines = dict(saved.match.details).get("notes", "").splitlines()
    summary = h("summary", f"{counted(len(lines), 'note')} on this file")
    return join(bool(lines) and h("details.notes", summary, (h("p", line) for line in lines)))


def way_back(saved: Saved) -> str:
    if saved.is_finished or saved.kind is Kind.IMPORTED:
        return ""
    return f"{'friend' if saved.kind is Kind.FRIEND else 'play'}={saved.id}"


def next_step(saved: Saved) -> Markup:
    if way_back(saved):
        return h("a.button.primary", "Play on", href=f"#{way_back(saved)}")
    return h("a.button", "Review", href=f"#review={saved.id}")
