"""The board's state, and its messages."""

from dataclasses import dataclass
from typing import NamedTuple

from barpoint.components import analysis
from barpoint.components.analysis import Analysis
from barpoint.formats.annotations import Annotations
from barpoint.msg import Msg
from barpoint.rules.match import DEFAULT_PLAYERS
from barpoint.screens.analyse.board.draft import Draft
from barpoint.screens.analyse.board.edit_mode import EditMode
from barpoint.storage.match_record import MatchRecord
from barpoint.storage.preferences import Preferences
from barpoint.ui.seating import Seating, seating_for

ERASER = "erase"


class XgPosition(NamedTuple):
    """The last position of an imported match, with what eXtreme Gammon stored about it."""

    draft: Draft
    match_id: str
    event_index: int
    annotations: Annotations


@dataclass(frozen=True, slots=True)
class Model:
    draft: Draft
    is_editing: bool
    wants_analysis: bool
    """Once it has been asked for, the analysis follows every edit."""
    analysis: Analysis | None = None
    earlier: tuple[Draft, ...] = ()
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
        return self.draft.state.actor if self.analysis else self.side

    @property
    def edit_mode(self) -> EditMode:
        adds = "" if self.is_erasing else "mover" if self.side == self.numbered_for else "opponent"
        return EditMode(self.draft.state.seen_by(self.numbered_for), adds)

    def seating(self, preferences: Preferences) -> Seating:
        seating = seating_for(DEFAULT_PLAYERS, None, preferences)
        return seating.flipped() if self.is_flipped else seating

    def problem(self, preferences: Preferences) -> str:
        """An ID is analysed as it came, even where the editor would not have made it."""
        return self.draft.problem(self.seating(preferences).names) if self.is_editing else ""


class Edit(Msg): ...


class Analyse(Msg): ...


class ShowTab(Msg):
    tab: str


class ChangeField(Msg):
    name: str
    value: str


class ClearBoard(Msg): ...


class ResetBoard(Msg): ...


class StepBack(Msg): ...


class AskForDice(Msg): ...


class SetDice(Msg):
    """Two zeros are no dice."""

    high: int
    low: int


class MakePlay(Msg): ...


class Flip(Msg): ...


class OpenMenu(Msg): ...


class KeepAddress(Msg): ...


Message = (
    Edit
    | Analyse
    | ShowTab
    | ChangeField
    | ClearBoard
    | ResetBoard
    | StepBack
    | AskForDice
    | SetDice
    | MakePlay
    | Flip
    | OpenMenu
    | KeepAddress
    | analysis.Message
)
