"""How the player has fared against each level of the computer."""

from collections.abc import Sequence
from typing import NamedTuple

from barpoint.coach.terms import Rating, pooled
from barpoint.engine.levels import LEVELS
from barpoint.storage.match_record import Kind
from barpoint.storage.stats import MatchStats


class Results(NamedTuple):
    level: str
    won: int
    lost: int
    rating: Rating


def results_by_level(outings: Sequence[MatchStats]) -> list[Results]:
    """Easiest first, for the levels that have been played. A money session goes to whoever is ahead in it.

    A game from a position that was set up is neither a win nor a loss, though its decisions are rated.
    """
    rows = []
    for level in LEVELS:
        played = [each for each in outings if each.summary.kind == Kind.COMPUTER and each.summary.level == level.key]
        leads = [
            1 if each.summary.winner == each.seat else -1
            for each in played
            if each.summary.winner is not None and not (each.summary.is_set_up or each.is_repeat)
        ]
        rating = pooled(each.rating for each in played)
        if leads or rating.decisions:
            rows.append(Results(level.name, sum(lead > 0 for lead in leads), sum(lead < 0 for lead in leads), rating))
    return rows
