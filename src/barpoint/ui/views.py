"""What a screen asks to have shown: the board with its surroundings, or a page."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from barpoint.msg import Msg
from barpoint.rules.match import Match
from barpoint.rules.state import State
from barpoint.ui.markup import NOTHING, Markup
from barpoint.ui.scene import Scene
from barpoint.ui.seating import Seating


@dataclass(frozen=True, slots=True)
class BoardView:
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
    """Where the back arrow leads if the player came from no screen of ours; the start screen if empty."""
    holds_score: bool = False
    """Whether the strips still show the score from before this game."""
    is_game: bool = False
    """A game hides the bar of places, and its arrow leads to `back` wherever the player came from."""
    badges: tuple[Markup, Markup] = (NOTHING, NOTHING)
    """By seat, what follows the name in a strip: a clock, or whether a friend is here."""
    reach: Callable[[int], Mapping[int, bool]] | None = None
    """Where a checker dragged from a point may land, and whether it hits there. With none the board takes no moves."""
    keys: Mapping[str, Msg] = field(default_factory=dict)
    """Keys that have no button to declare them, by `KeyboardEvent.key` with letters in lower case."""
    match: Match | None = None
    """What Share offers a link to."""
    match_id: str = ""
    """Its id in the library, where Export finds its comments."""
    allows_help: bool = True
    """Whether a menu may lead from this position to the engine's advice."""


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
    title: str = ""
    """For the tab, where something waits for the player."""


View = BoardView | Page | Home
