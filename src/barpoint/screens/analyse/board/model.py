"""The board's state, and its messages."""

from dataclasses import dataclass
from typing import NamedTuple

from barpoint.components import analysis
from barpoint.components.analysis import Analysis
from barpoint.formats.annotations import Annotations
from barpoint.msg import Msg
from barpoint.rules.match import DEFAULT_PLAYERS
from barpoint.rules.state import State
from barpoint.screens.analyse.board.editing import EditMode, why_impossible
from barpoint.storage.match_record import MatchRecord
from barpoint.storage.preferences import Preferences
from barpoint.ui.form_messages import ChangeField
from barpoint.ui.seating import Seating, seating_for

ERASER = "erase"


class XgPosition(NamedTuple):
    """The last position of an imported match, with what eXtreme Gammon stored about it."""

    draft: State
    match_id: str
    event_index: int
    annotations: Annotations


@dataclass(frozen=True, slots=True)
class Model:
    draft: State
    is_editing: bool
    wants_analysis: bool
    """Once it has been asked for, the analysis follows every edit."""
    analysis: Analysis | None = None
    earlier: tuple[State, ...] = ()
    tab: str = "checkers"
    side: int = 1
    """Whose checkers a tap adds."""
    is_erasing: bool = False
    refusal: str = ""
    is_flipped: bool = False
    xg: XgPosition | None = None
    running_games: tuple[MatchRecord, ...] = ()
    seen_games: frozenset[str] = frozenset()
    """The running games whose checkers have been on this board. Analysis then counts as a hint in them."""

    @property
    def numbered_for(self) -> int:
        """The player whose numbering the board shows. Arrows need that of the player who must act."""
        return self.draft.actor if self.analysis else self.side

    @property
    def edit_mode(self) -> EditMode:
        adds = "" if self.is_erasing else "mover" if self.side == self.numbered_for else "opponent"
        return EditMode(self.draft.seen_by(self.numbered_for), adds)

    def seating(self, preferences: Preferences) -> Seating:
        seating = seating_for(DEFAULT_PLAYERS, None, preferences)
        return seating.flipped() if self.is_flipped else seating

    def problem(self, preferences: Preferences) -> str:
        """An ID is analysed as it came, even where the editor would not have made it."""
        return why_impossible(self.draft, self.seating(preferences).names) if self.is_editing else ""


class SetEditing(Msg):
    is_editing: bool


class ShowTab(Msg):
    tab: str


class ResetBoard(Msg):
    is_empty: bool


class StepBack(Msg): ...


class AskForDice(Msg): ...


class MakePlay(Msg): ...


class Flip(Msg): ...


class OpenMenu(Msg): ...


Editing = SetEditing | ShowTab | ChangeField | ResetBoard | StepBack
Message = Editing | AskForDice | MakePlay | Flip | OpenMenu | analysis.Message
