"""What a screen asks to have shown: the board with its surroundings, or a page."""

from dataclasses import dataclass
from functools import lru_cache

from barpoint.rules.position import OFF, pips
from barpoint.rules.state import State
from barpoint.view.markup import Markup, h, join
from barpoint.view.scene import Scene
from barpoint.view.seating import Seating
from barpoint.view.speech import format_name

NOTHING = Markup()


@dataclass(frozen=True, slots=True)
class Stage:
    title: str
    state: State
    """The last confirmed state: it gives `data-xgid`, the scores and whose turn it is."""
    seating: Seating
    scene: Scene
    status: str = ""
    alert: bool = False
    """Whether the status is a refusal."""
    dock: Markup = NOTHING
    """The buttons under the thumb."""
    notice: Markup = NOTHING
    """A card over the board, shown once the checkers have stopped moving."""
    panel: Markup = NOTHING
    panel_shown: bool = False
    """Whether the board shrinks to make room for the panel on a small screen; a large one always shows it."""
    numbers_stay: bool = False
    """Whether the points keep the near player's numbers during the other's turn."""
    tools: Markup = NOTHING
    subtitle: str = ""
    back: str = ""
    """The route that the back arrow leads to; the start screen if empty."""


@dataclass(frozen=True, slots=True)
class Page:
    """A scrolling page, or the contents of a dialog."""

    title: str
    body: Markup
    tools: Markup = NOTHING
    back: str = ""


@dataclass(frozen=True, slots=True)
class Home:
    body: Markup


def game_name(state: State) -> str:
    """Which game of what: "Match to 7 · Crawford"."""
    name = format_name(state.settings)
    return f"{name} · Crawford" if state.crawford else name


def strip(stage: Stage, near: bool) -> Markup:
    state, position = stage.state, stage.scene.position
    player = stage.seating.bottom if near else 1 - stage.seating.bottom
    side = position.mover if near else position.opponent
    score = None if state.settings.length == 1 else state.totals[player]
    return _strip(stage.seating.names[player], near, pips(side), side[OFF], score, state.settings.length)


@lru_cache(maxsize=512)
def _strip(name: str, near: bool, pip_count: int, off: int, score: int | None, length: int) -> Markup:
    return join(
        h(f"span.chip.{'near' if near else 'far'}"),
        h("bdi.name", name),
        off > 0 and h("span.figure", h("b", off), " off"),
        h("span.figure.pips", h("b", pip_count), " pip" if pip_count == 1 else " pips"),
        score is not None and h("span.score", h("span.unseen", "Score "), h("b", score), length > 0 and f"/{length}"),
    )
