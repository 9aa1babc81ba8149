"""Points that the best play makes, keeps, slots or covers on its own side, and the block that they build."""

from barpoint.coach.facts import BAR_POINT, FAR_BAR_POINT, FAR_HOME, MIDPOINT, ZONE, Facts, closed_points, points_of
from barpoint.coach.reasons.comparison import Outcome, Reason, Reasons, Topic, points_listed
from barpoint.rules.dice import ROLLS
from barpoint.rules.plays import legal_plays
from barpoint.rules.position import BAR, HOME
from barpoint.text import Message, t

_POINT_WORTH = {1: 3, 2: 5, 3: 8, 4: 11, 5: 14, 6: 16, 7: 9, 8: 7, 9: 5, 10: 4, 11: 4, MIDPOINT: 5}
_WORTH_STARTING = {3: 3.5, 4: 5, 5: 6, 6: 6, BAR_POINT: 4}
_WORTH_EXTENDING = 4
_WORTH_COVERING = range(3, BAR_POINT + 2)
_FEWEST_COVERS = 4
_LAST_BLOCKING_POINT = ZONE + 1


def point_worth(facts: Facts, point: int) -> float:
    """A guess at what holding the point is worth."""
    worth: float = _POINT_WORTH.get(point, 3)
    if point < facts.their_rearmost:
        # It blocks nothing now, and counts only after a later hit. Then each home point adds more than the last.
        may_hit = facts.back_checkers or facts.their_rearmost > HOME
        return 0.7 * worth + max(facts.home_points - 2, 0) if point <= HOME and may_hit else 0.35 * worth
    if point <= HOME:
        return worth + 5 * bool(facts.after.opponent[BAR])
    if point == facts.rearmost and facts.lead > 0:
        return worth / 3  # It is the next point to clear.
    return worth + 2 * bool(_blocked_anchor(facts, point)) + 3 * (point in facts.prime and len(facts.prime) > 3)


def points(played: Outcome, best: Outcome) -> Reasons:
    ours, theirs = _held_only(best, played), _held_only(played, best)
    # A point counts for less where the other play holds one instead, and for little where that one is as good.
    offset = sum(theirs.values()) / 2
    share = 1 if sum(ours.values()) > sum(theirs.values()) else 0.5
    if not any(best.before.mover[HOME + 1 :]):
        share /= 4  # In a bear-off every point must go sooner or later.
    kept = {point: worth for point, worth in ours.items() if best.before.mover[point] > 1}
    # A point made on a blot that only this play hits is reported as a hit.
    made = {
        point: ours[point] for point in ours if point not in kept and (point in played.hits or point not in best.hits)
    }
    if best.rearmost > MIDPOINT:
        made.pop(best.rearmost, None)  # The last checkers, moving on together, have built nothing.
    if len(made) == len(kept) == 1 and min(ours) > HOME and len(best.prime) <= max(len(played.prime), 3):
        sentence = _kept_and_made(best, min(kept), min(made))
        yield Reason(
            share * max(sum(ours.values()) - offset, 2), Topic.POINTS, sentence, helped_points=made, harmed_points=kept
        )
        return
    if made:
        instead = max(theirs, key=theirs.__getitem__, default=None)
        weight = share * max(sum(made.values()) - offset, 2)
        yield Reason(weight, Topic.POINTS, _made(played, best, made, instead), helped_points=made)
    if kept:
        point = max(kept, key=kept.__getitem__)
        weight = share * max(sum(kept.values()) - offset, 2)
        yield Reason(weight, Topic.KEPT, _given_up(played, best, point), harmed_points=kept)


def _held_only(facts: Facts, other: Facts) -> dict[int, float]:
    return {point: point_worth(facts, point) for point in sorted(facts.points - other.points) if point < FAR_BAR_POINT}


def _blocked_anchor(facts: Facts, *points: int) -> int | None:
    """The opponent's foremost anchor that is within a die of each point."""
    return max(
        (each for each in facts.their_anchors if each < min(points) and max(points) <= each + HOME), default=None
    )


def _kept_and_made(best: Facts, kept: int, made: int) -> Message:
    if anchor := _blocked_anchor(best, kept, made):
        sentence = t(
            "The best play keeps the {kept} point and makes the {made} point, which both block your opponent’s anchor "
            "on your {anchor} point.",
            anchor=str(anchor),
        )
    else:
        sentence = t("The best play keeps the {kept} point and also makes the {made} point.")
    return sentence.fill(kept=str(kept), made=str(made))


def _made(played: Facts, best: Facts, made: dict[int, float], instead: int | None) -> Message:
    point = max(made, key=made.__getitem__)
    at, more_home = str(point), point <= HOME and best.home_points > played.home_points
    if more_home and best.home_points == HOME:
        return t("The best play makes the {point} point, and so closes your home board.", point=at)
    if point in best.prime and len(best.prime) > max(len(played.prime), 3 if more_home else 2):
        return t(
            "The best play makes the {point} point, to block your opponent with {count} point in a row.",
            "The best play makes the {point} point, to block your opponent with {count} points in a row.",
            point=at,
            count=len(best.prime),
        )
    if more_home and best.after.opponent[BAR] and played.after.opponent[BAR] and played.home_points:
        return t(
            "The best play makes the {point} point, so your opponent fails to enter with {count} of 36 rolls instead"
            " of {other}.",
            point=at,
            count=best.home_points**2,
            other=played.home_points**2,
        )
    if more_home:
        return t(
            "The best play makes the {points} point, for a stronger home board: {held} points instead of {other}.",
            "The best play makes the {points} points, for a stronger home board: {held} points instead of {other}.",
            points=points_listed(home := [each for each in made if each <= HOME]),
            count=len(home),
            held=best.home_points,
            other=played.home_points,
        )
    if point > HOME and (anchor := _blocked_anchor(best, point)):
        return t(
            "The best play makes the {point} point, which blocks your opponent’s anchor on your {anchor} point.",
            point=at,
            anchor=str(anchor),
        )
    if instead:
        return t(
            "The best play makes the {point} point, which is worth more here than the {other} point.",
            point=at,
            other=str(instead),
        )
    if best.before.mover[point]:
        return t("The best play covers your blot and makes the {point} point.", point=at)
    return t("The best play makes the {point} point.", point=at)


def _given_up(played: Facts, best: Facts, point: int) -> Message:
    at = str(point)
    if point in best.prime and len(best.prime) > max(len(played.prime), 2):
        return t(
            "Your play gives up the {point} point, and so breaks your block of {count} point in a row.",
            "Your play gives up the {point} point, and so breaks your block of {count} points in a row.",
            point=at,
            count=len(best.prime),
        )
    if point <= HOME and best.home_points > played.home_points:
        return t("Your play gives up the {point} point, which weakens your home board.", point=at)
    if point == MIDPOINT and played.back_checkers:
        return t("Your play gives up your midpoint, the landing place for your back checkers.")
    if HOME < point < played.rearmost <= MIDPOINT and played.lead > 0 and played.their_rearmost < point:
        return t("Your play gives up the {point} point, a landing place for the checkers still to come home.", point=at)
    if anchor := _blocked_anchor(best, point):
        return t(
            "Your play gives up the {point} point, which blocks your opponent’s anchor on your {anchor} point.",
            point=at,
            anchor=str(anchor),
        )
    return t("Your play gives up the {point} point, which the best play keeps.", point=at)


def slot(played: Outcome, best: Outcome) -> Reasons:
    for point in (point for point in _WORTH_STARTING if best.starts(point, played)):
        if point in best.blots_in_range and not best.back_checkers and best.lead > 0 and best.their_anchors:
            continue  # On the way home such a blot is forced, and not a slot.
        if best.shots_at(point):
            sentence = t(
                "The best play slots the {point} point: making it is worth the risk of a hit.", point=str(point)
            )
        elif point <= HOME and best.blots_in_range <= played.blots_in_range:
            sentence = t("The best play slots the {point} point while the blot cannot be hit.", point=str(point))
        else:
            continue
        if best.outside:
            yield Reason(_WORTH_STARTING[point], Topic.SHAPE, sentence, helped_points=[point])


def slotted_end(played: Outcome, best: Outcome) -> int | None:
    """The point at an end of a long block that only the best play starts."""
    if not max(_WORTH_EXTENDING, len(played.prime)) <= len(best.prime) < HOME:
        return None
    for point in (best.prime.stop, best.prime.start - 1):
        if best.starts(point, played) and max(best.their_rearmost, 2) < point <= _LAST_BLOCKING_POINT:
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
