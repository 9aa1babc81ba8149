"""The true cause, where a game makes no sense as backgammon but all its plays are legal from another start."""

from collections.abc import Sequence

from barpoint.formats.errors import WholeMatchError
from barpoint.formats.recorded_plays import LOOK_AHEAD, legal_run
from barpoint.formats.transcript import ActionKind, GameRecord
from barpoint.formats.variants import HYPERGAMMON, not_played
from barpoint.rules.position import Position
from barpoint.rules.rule_sets import Rules
from barpoint.text import t

_TURNS_THAT_SHOW_A_VARIANT = 4


def unnamed_variant(
    game: GameRecord, rules: Rules, taken_doubles: Sequence[Position], has_failed: bool
) -> WholeMatchError | None:
    """`taken_doubles` are from the games before. A game that has not failed may still have had illegal plays."""
    turns = [action for action in game.actions[:LOOK_AHEAD] if action.kind is ActionKind.PLAY]
    if not turns or legal_run(rules.start, turns) == len(turns):
        return None
    for taken in taken_doubles:
        if len(turns) > 1 and legal_run(taken.turned(), turns) == len(turns):
            cause = t(
                "this is DailyGammon's double-repeat, where a game is played again from a double that was taken. "
                "Barpoint does not play that variant."
            )
            return WholeMatchError(cause)
    if not has_failed or len(turns) < _TURNS_THAT_SHOW_A_VARIANT:
        return None
    if legal_run(HYPERGAMMON, turns) == len(turns):
        return not_played("Hypergammon")
    if legal_run(Rules.NACKGAMMON.start, turns) == len(turns):
        return WholeMatchError(t("these plays are from Nackgammon, but the file does not say so."))
    return None
