"""What the panel's controls send, and what the engine answers."""

from collections.abc import Mapping

from barpoint.coach.decisions import Decision
from barpoint.coach.reference import EffectivePips, ReplyPair, Score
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


class CopyAnalysis(Msg): ...


class SearchAgain(Msg): ...


class Searched(Msg):
    depth: int
    decision: Decision | None
    estimate: CubeVerdict | None = None
    has_all_plays: bool = True


class Explained(Msg):
    reasons: tuple[str, ...]


class SearchFailed(Msg):
    error: BarpointError


class ToggleTool(Msg):
    tab: str


class ChangeOption(Msg):
    """A field of one of the forms. A play's box for a rollout is named by its index."""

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


class BeginRollout(Msg): ...


class ToggleRollout(Msg):
    """Stop, continue or, once it is finished, play as many trials again."""


class ShowRollout(Msg):
    key: str


class RolloutsChanged(Msg):
    rollouts: tuple[RolloutStatus, ...]


Found = RepliesFound | ScoresJudged | PipsCounted | RolloutsChanged
ToolMessage = ToggleTool | ChangeOption | PickCell | BeginRollout | ToggleRollout | ShowRollout | Found
Search = SearchAgain | Searched | Explained | SearchFailed
Message = Move | PickPlay | ToggleFigures | ToggleAllPlays | CopyAnalysis | Search | ToolMessage
