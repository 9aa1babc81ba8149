"""What the panel's controls send, and what the engine answers."""

from collections.abc import Mapping

from barpoint.coach.decisions import Decision
from barpoint.coach.reference.grids import ReplyPair, Score
from barpoint.coach.reference.races import EffectivePips
from barpoint.components.analysis.model import Pair
from barpoint.engine.answers import CubeVerdict
from barpoint.errors import BarpointError
from barpoint.jobs.rollouts import RolloutStatus
from barpoint.msg import Msg
from barpoint.rules.dice import Dice
from barpoint.session.pending_play import Move


class PickPlay(Msg):
    """Picking the same play again shows the position after it, or goes back."""

    index: int


class ToggleFigures(Msg): ...


class ToggleAllPlays(Msg): ...


class ChooseDepth(Msg):
    name: str
    depth: str


class CopyAnalysis(Msg): ...


class SearchAgain(Msg): ...


class Searched(Msg):
    depth: int
    decision: Decision | None
    outlook: CubeVerdict | None = None
    has_all_plays: bool = True


class Explained(Msg):
    reasons: tuple[str, ...]


class SearchFailed(Msg):
    error: BarpointError


class ToggleTool(Msg):
    tab: str


class ChangeTool(Msg):
    name: str
    value: str


class PickCell(Msg):
    row: int
    column: int


class RepliesFound(Msg):
    pair: Pair
    replies: Mapping[Dice, ReplyPair]


class ScoresJudged(Msg):
    verdicts: Mapping[Score, CubeVerdict]


class PipsCounted(Msg):
    counts: tuple[EffectivePips, ...]


class TickPlay(Msg):
    index: str
    is_ticked: str


class BeginRollout(Msg): ...


class ToggleRollout(Msg):
    """Stop, continue or, once it is finished, play as many trials again."""


class ShowRollout(Msg):
    key: str


class RolloutsChanged(Msg):
    rollouts: tuple[RolloutStatus, ...]


ToolMessage = (
    ToggleTool
    | ChangeTool
    | PickCell
    | RepliesFound
    | ScoresJudged
    | PipsCounted
    | TickPlay
    | BeginRollout
    | ToggleRollout
    | ShowRollout
    | RolloutsChanged
)
Message = (
    Move
    | PickPlay
    | ToggleFigures
    | ToggleAllPlays
    | ChooseDepth
    | CopyAnalysis
    | SearchAgain
    | Searched
    | Explained
    | SearchFailed
    | ToolMessage
)
