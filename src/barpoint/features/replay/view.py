"""The replay screen's controls and words."""

from collections.abc import Sequence
from functools import cache

from barpoint.features.replay.model import Stop
from barpoint.formats.ids.xgid import make_xgid
from barpoint.formats.notes import notes_of
from barpoint.rules.events import IllegalPlay, Play
from barpoint.rules.state import State
from barpoint.storage.match_record import Kind, MatchRecord
from barpoint.text import joined, sentences, t
from barpoint.ui.icons import tool
from barpoint.ui.markup import Markup, button, h, join
from barpoint.ui.seating import Seating
from barpoint.ui.speech import ROLLED, describe, dice_text


@cache
def replay_tools() -> Markup:
    return join(
        tool("flip", t("Turn the board round"), "flip", aria_keyshortcuts="f"),
        tool("share", t("Share"), "dialog", "share"),
        tool("menu", t("Menu"), "dialog", "menu"),
    )


def caption(stop: Stop, seating: Seating) -> str:
    state = stop.state
    if stop.moment:
        dice = stop.moment.before.dice
        rolled = f"{dice_text(dice)}:" if dice and isinstance(stop.moment.event, Play | IllegalPlay) else ""
        return sentences(rolled, describe(stop.moment, seating))
    if state.dice:
        return seating.about(state.turn, *ROLLED, dice=dice_text(state.dice))
    return t("The start of game {number}.", number=state.game + 1)


def game_label(state: State, last: State) -> str:
    """Empty where there is just one game."""
    which = t("Game {number} of {games}", number=state.game + 1, games=last.game + 1)
    return joined(" · ", which, state.crawford and t("Crawford")) if last.game else ""


def stepper(at: int, count: int) -> Markup:
    at_start, at_end = at == 0, at == count - 1
    return h(
        "div.row.stepper",
        tool("first", t("Previous game"), "game", "-1", disabled=at_start, aria_keyshortcuts="PageUp"),
        tool("back", t("Previous move"), "step", "-1", disabled=at_start, aria_keyshortcuts="ArrowLeft"),
        tool("next", t("Next move"), "step", "1", disabled=at_end, aria_keyshortcuts="ArrowRight"),
        tool("last", t("Next game"), "game", "1", disabled=at_end, aria_keyshortcuts="PageDown"),
    )


def scrubber(at: int, stops: Sequence[Stop], seating: Seating) -> Markup:
    words = {"aria_label": t("Place in the match"), "aria_valuetext": caption(stops[at], seating)}
    return h(
        "input.scrubber", type="range", name="at", min=0, max=len(stops) - 1, value=at, data_change="scrub", **words
    )


def notes(saved: MatchRecord) -> Markup:
    """What was odd in the file that the match came from."""
    lines = notes_of(saved.match)
    summary = h("summary", t("{count} note on this file", "{count} notes on this file", count=len(lines)))
    return join(bool(lines) and h("details.notes", summary, (h("p", line) for line in lines)))


def comments(texts: Sequence[str]) -> Markup:
    """It keeps its place when there is none, so that the moves below are not drawn afresh."""
    paragraphs = (h("p", text, dir="auto") for text in texts)
    return h("section.comments", paragraphs, hidden=not texts, tabindex=0, aria_label=t("Comment from the file"))


@cache
def comment_mark() -> Markup:
    return h("span.commented", "“", role="img", aria_label=t("Comment from the file"))


def way_back(saved: MatchRecord) -> str:
    if saved.is_finished or saved.kind is Kind.IMPORTED:
        return ""
    return f"{saved.kind.route}={saved.id}"


def next_step(saved: MatchRecord, stop: Stop) -> Markup:
    if way_back(saved) and saved.kind is not Kind.RECORDED:
        return h("a.button.primary", t("Play on"), href=f"#{way_back(saved)}")
    correct = h("a.button", t("Correct", context="button"), href=f"#record={saved.id}&at={max(stop.number, 0)}")
    review = h("a.button", t("Review", context="button"), href=f"#review={saved.id}")
    return join(saved.kind is Kind.RECORDED and correct, review)


def position_actions(saved: MatchRecord) -> Markup:
    xgid = make_xgid(saved.match.state).removeprefix("XGID=")
    analyse = h("a.button.primary", t("Analyse"), href=f"#analyse={xgid}&match={saved.id}")
    return h("div.row", analyse, button(t("Play on from here"), "dialog", f"setup={xgid}"))
