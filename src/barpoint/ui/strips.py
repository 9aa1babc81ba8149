"""The line for each player beside the board, and what a game is called."""

from functools import lru_cache

from barpoint.rules.position import OFF, pips
from barpoint.rules.state import State
from barpoint.text import joined, t
from barpoint.ui.characters import face
from barpoint.ui.markup import Markup, h, join
from barpoint.ui.seating import Seating
from barpoint.ui.speech import RULES_NAMES, format_name
from barpoint.ui.views import BoardView


def crawford_word(state: State) -> str:
    if not state.settings.has_cube:
        return ""
    is_past = state.settings.length > 1 and state.settings.crawford and state.settings.length - 1 in state.scores
    return t("Crawford") if state.crawford else t("Post-Crawford") if is_past else ""


def game_name(state: State) -> str:
    """Which game of what: "Match to 7 · Crawford"."""
    settings = state.settings
    jacoby = settings.jacoby and not settings.length and t("Jacoby rule")
    return joined(" · ", format_name(settings), crawford_word(state), RULES_NAMES.get(settings.rules), jacoby)


def strip(view: BoardView, near: bool) -> Markup:
    state, position = view.state, view.scene.position
    player = view.seating.bottom if near else 1 - view.seating.bottom
    side, rival = (position.mover, position.opponent) if near else (position.opponent, position.mover)
    score, own = (state.scores if view.holds_score else state.totals)[player], pips(side)
    return join(
        _who(view.seating, player),
        view.badges[player],
        _race(own, pips(rival) - own if own else 0, side[OFF]),
        state.settings.length != 1 and _score(score, state.settings.length),
    )


@lru_cache(maxsize=8)
def _who(seating: Seating, player: int) -> Markup:
    return join(
        h("span.chip.near" if player == seating.bottom else "span.chip.far"),
        player != seating.me and seating.level and face(seating.level),
        h("bdi.name", seating.shown_name(player)),
    )


@lru_cache(maxsize=512)
def _race(pip_count: int, lead: int, off: int) -> Markup:
    return join(
        off > 0 and h("span.figure.off", t("{checkers} off", checkers=h("b", off))),
        lead > 0 and h("span.figure.pips.lead", t("{pips} ahead", pips=h("b", lead))),
        h("span.figure.pips", t("{pips} pip", "{pips} pips", count=pip_count, pips=h("b", pip_count))),
    )


@lru_cache(maxsize=16)
def _score(score: int, length: int) -> Markup:
    away = length > score and h("small", t("{points}-away", points=str(length - score)))
    return h("span.score", h("span.unseen", t("Score"), " "), h("b", score), " ", away)
