"""The lesson that each row of leaks links to."""

from collections import Counter
from collections.abc import Sequence

from barpoint.coach.leaks.groupings import ScoreKind
from barpoint.coach.leaks.mistake_kinds import MistakeKind as Mistake
from barpoint.coach.leaks.position_kinds import PositionKind as Position
from barpoint.coach.terms import Kind

_TEACHES: dict[str, tuple[Kind, ...]] = {
    "opening": (Position.OPENING,),
    "points": (Mistake.MISSED_POINT, Mistake.POINT_GIVEN_UP, Mistake.BURIED_CHECKER, Position.MIDDLE_GAME),
    "anchors": (Mistake.ANCHOR_GIVEN_UP, Mistake.MISSED_ANCHOR, Position.AGAINST_A_BLITZ),
    "hitting": (Mistake.MISSED_HIT, Mistake.NEEDLESS_HIT, Mistake.WRONG_HIT),
    "blitz": (Position.BLITZ,),
    "priming": (Position.PRIME, Position.PRIME_AGAINST_PRIME, Position.CONTAINMENT),
    "holding": (Position.HOLDING_GAME, Position.BREAKING_CONTACT, Position.WAITING_FOR_A_SHOT),
    "backgame": (Position.BACK_GAME, Position.AGAINST_A_BACK_GAME),
    "race": (Mistake.WASTAGE, Position.RACE, Position.BEAR_OFF),
    "bearing_in": (Position.BEARING_IN, Position.BEAR_OFF_WITH_CONTACT),
    "cube": (
        *(Mistake.MISSED_DOUBLE, Mistake.EARLY_DOUBLE, Mistake.TOO_GOOD, Mistake.WRONG_TAKE, Mistake.WRONG_PASS),
        *(Mistake.MISSED_BEAVER, Mistake.WRONG_BEAVER, ScoreKind.MONEY),
    ),
    "score": tuple(kind for kind in ScoreKind if kind is not ScoreKind.MONEY),
}
_LESSONS = {kind.key: lesson for lesson, kinds in _TEACHES.items() for kind in kinds}
# These are made in any kind of game.
_GENERAL = {
    Mistake.STAYED_TOO_LONG.key: "holding",
    Mistake.RAN_TOO_SOON.key: "holding",
    Mistake.TOO_BOLD.key: "anchors",
    Mistake.TOO_SAFE.key: "anchors",
    Mistake.PLACEMENT.key: "points",
}


def lesson_for(row: str, positions: Sequence[str]) -> str:
    """A general mistake gets the lesson for the kinds of position in which it was most often made."""
    if row not in _GENERAL:
        return _LESSONS.get(row, "")
    lessons = Counter(_LESSONS[each] for each in positions if each in _LESSONS)
    return lessons.most_common(1)[0][0] if lessons else _GENERAL[row]
