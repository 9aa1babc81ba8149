"""The ways in which losses are sorted into rows. In each, every loss falls in exactly one row."""

from enum import StrEnum

from barpoint.coach.leaks.mistake_kinds import MistakeKind
from barpoint.coach.leaks.position_kinds import PositionKind
from barpoint.coach.terms import Kind
from barpoint.rules.state import State
from barpoint.text import Message, t


class ScoreKind(Kind):
    MONEY = t("Money play")
    DOUBLE_MATCH_POINT = t("Double match point")
    CRAWFORD_LEADING = t("Leading in the Crawford game")
    CRAWFORD_TRAILING = t("Trailing in the Crawford game")
    POST_CRAWFORD_LEADING = t("Leading after the Crawford game")
    POST_CRAWFORD_TRAILING = t("Trailing after the Crawford game")
    LEVEL = t("Level in the match")
    LEADING = t("Leading in the match")
    TRAILING = t("Trailing in the match")


class Grouping(StrEnum):
    LEAKS = "leaks"
    POSITIONS = "positions"
    SCORES = "scores"

    @property
    def label(self) -> Message:
        return _GROUPINGS[self][0]

    def label_of(self, kind: str) -> str:
        """A kind that a later release stored is shown by its key."""
        return next((each.label for each in _GROUPINGS[self][1] if each.key == kind), kind)


_GROUPINGS: dict[Grouping, tuple[Message, type[Kind]]] = {
    Grouping.LEAKS: (t("Kind of mistake"), MistakeKind),
    Grouping.POSITIONS: (t("Kind of position"), PositionKind),
    Grouping.SCORES: (t("Score"), ScoreKind),
}


def score_kind(state: State, player: int) -> ScoreKind:
    length = state.settings.length
    if not length:
        return ScoreKind.MONEY
    away, other = length - state.scores[player], length - state.scores[1 - player]
    if max(away, other) <= state.cube.value:
        return ScoreKind.DOUBLE_MATCH_POINT
    if away == other:
        return ScoreKind.LEVEL
    if min(away, other) > 1:
        return ScoreKind.LEADING if away < other else ScoreKind.TRAILING
    if state.crawford:
        return ScoreKind.CRAWFORD_LEADING if away < other else ScoreKind.CRAWFORD_TRAILING
    return ScoreKind.POST_CRAWFORD_LEADING if away < other else ScoreKind.POST_CRAWFORD_TRAILING
