"""A block that is still being built: its next point slotted, that slot covered, and a last checker contained."""

from barpoint.coach.facts import BAR_POINT, FAR_HOME, ZONE, Facts, closed_points, points_of
from barpoint.coach.reasons.blocking import point_worth
from barpoint.coach.reasons.comparison import Outcome, Reason, Reasons, Topic
from barpoint.rules.dice import ROLLS
from barpoint.rules.plays import legal_plays
from barpoint.rules.position import BAR, HOME
from barpoint.text import t

_WORTH_EXTENDING = 4
_WORTH_COVERING = range(3, BAR_POINT + 2)
_FEWEST_COVERS = 4
_LAST_BLOCKING_POINT = ZONE + 1


def slotted_end(played: Outcome, best: Outcome) -> int | None:
    """The point at an end of a long block that only the best play starts."""
    if not max(_WORTH_EXTENDING, len(played.prime)) <= len(best.prime) < HOME:
        return None
    for point in (best.prime.stop, best.prime.start - 1):
        is_new = not (played.mine[point] or best.before.mover[point] or point in best.hits)
        if best.mine[point] == 1 and is_new and max(best.their_rearmost, 2) < point <= _LAST_BLOCKING_POINT:
            return point
    return None


def extending(played: Outcome, best: Outcome) -> Reasons:
    if point := slotted_end(played, best):
        count = len(best.prime) + 1
        sentence = t(
            "The best play slots the {point} point, to extend your block to {count} point in a row.",
            "The best play slots the {point} point, to extend your block to {count} points in a row.",
            point=str(point),
            count=count,
        )
        yield Reason(1.5 * count, Topic.SHAPE, sentence, helped_points=[point])


def covering(played: Outcome, best: Outcome) -> Reasons:
    slots = [point for point in _WORTH_COVERING if best.mine[point] == played.mine[point] == 1]
    slots = [point for point in slots if point <= HOME or point > best.their_rearmost]
    # A play that has made a point instead has used its cover, not lost it.
    if not slots or not best.outside or len(_blocking(played)) > len(_blocking(best)):
        return
    point = max(slots, key=lambda point: point_worth(best, point))
    ways, other = _covers(best, point), _covers(played, point)
    if ways >= other + _FEWEST_COVERS:
        sentence = t(
            "After the best play, you can cover the {point} point with {ways} of 36 rolls instead of {other}.",
            ways=ways,
            point=str(point),
            other=other,
        )
        lengthens = point in (best.prime.start - 1, best.prime.stop)
        worth = point_worth(best, point) + 7 * len(best.prime) * lengthens
        yield Reason(worth * (ways - other) / 36, Topic.PLAN, sentence)


def _blocking(facts: Facts) -> set[int]:
    return {point for point in facts.points if point <= _LAST_BLOCKING_POINT}


def _covers(facts: Facts, point: int) -> int:
    """The rolls that can make the point and give up no other on this side of the board."""
    wanted = {point, *_blocking(facts)}
    return sum(
        ways
        for dice, ways in ROLLS
        if any(wanted <= points_of(play.position.mover) for play in legal_plays(facts.after, dice))
    )


def containing(played: Outcome, best: Outcome) -> Reasons:
    """Against a last checker whose own home board is weak, blots cost little and each adds shots at it."""
    theirs = best.before.opponent
    is_alone = sum(theirs[HOME + 1 :]) == sum(theirs[FAR_HOME:]) == 1 and closed_points(theirs) <= 3
    occupied, other = (sum(map(bool, facts.mine[BAR_POINT:BAR])) for facts in (best, played))
    if is_alone and occupied > other and len(played.prime) <= len(best.prime) < HOME:
        sentence = t("The best play spreads your checkers out to contain your opponent’s last checker.")
        yield Reason(9, Topic.PLAN, sentence)
