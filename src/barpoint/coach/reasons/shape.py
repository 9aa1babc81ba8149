"""Where the spare checkers stand: buried, stacked, or ready to build and attack."""

from barpoint.coach.facts import BAR_POINT, MIDPOINT, ZONE, Facts
from barpoint.coach.reasons.comparison import Outcome, Reason, Reasons, Topic
from barpoint.coach.replies import Tactic
from barpoint.rules.position import BAR, HOME
from barpoint.text import t

_TARGETS = (6, 5, 4, BAR_POINT, 3)
"""The points to build next, best first."""
_ENOUGH_TO_ATTACK = 11


def burying(played: Outcome, best: Outcome) -> Reasons:
    deep = [point for point in (1, 2, 3) if played.mine[point] > max(best.mine[point], best.before.mover[point])]
    # The 3 point is worth having unless the opponent is past it, but a third checker there is not.
    is_passed = played.their_rearmost > 3
    deep = [point for point in deep if point < 3 or is_passed or played.mine[point] > 2]
    more = sum(played.mine[1 : max(deep, default=0) + 1]) - sum(best.mine[1 : max(deep, default=0) + 1])
    is_attacking = played.after.opponent[BAR] and played.home_points > max(best.home_points, 2)
    if deep and more > 0 and best.outside and not is_attacking:
        point = deep[0]
        useful = max(best.before.mover[point], 2 if point == 3 and not is_passed else 0)
        sentence = t(
            "Your play buries {count} checker on the {point} point, where it is of little use.",
            "Your play buries {count} checkers on the {point} point, where they are of little use.",
            count=played.mine[point] - useful,
            point=str(point),
        )
        # It matters less on the way home, or where the real loss is a point that those checkers could have made.
        share = 1 if best.rearmost > 12 and best.home_points <= played.home_points else 0.5
        yield Reason(share * (9 - 1.7 * point) * min(more, 1.5), Topic.SHAPE, sentence, harmed_points=deep)


def stacking(played: Outcome, best: Outcome) -> Reasons:
    point = max(range(1, BAR), key=lambda point: (played.mine[point] > best.mine[point]) * played.mine[point])
    high, low = played.mine[point], best.mine[point]
    if high > max(5 if point == MIDPOINT else 4, low) and low > 1 and point > 3 and best.outside:
        sentence = t(
            "Your play leaves a stack of {count} checker on the {point} point. The best play puts more to work.",
            "Your play leaves a stack of {count} checkers on the {point} point. The best play puts more to work.",
            count=high,
            point=str(point),
        )
        if high > best.before.mover[point]:
            yield Reason(min(1.5 * (high - 3), 5), Topic.SHAPE, sentence, harmed_points=[point])
        else:
            yield Reason(2 if high == 5 else 2.5, Topic.SHAPE, sentence, helped_points=[point])


def builders(played: Outcome, best: Outcome) -> Reasons:
    if played.points - best.points or not best.outside:
        return
    if played.has_rolls and played.my_rolls.ways(Tactic.MAKE_POINT) >= best.my_rolls.ways(Tactic.MAKE_POINT):
        return
    target = _next_point(best)
    if target and played.mine[target] <= best.mine[target] and best.builders_for(target) > played.builders_for(target):
        sentence = t(
            "You want the {point} point next. The best play gives you {count} builder for it instead of {other}.",
            "You want the {point} point next. The best play gives you {count} builders for it instead of {other}.",
            count=best.builders_for(target),
            point=str(target),
            other=played.builders_for(target),
        )
        gained = [point for point in range(target + 1, target + HOME + 1) if best.mine[point] > played.mine[point]]
        yield Reason(3 + 2 * best.mine[target], Topic.SHAPE, sentence, helped_points=gained, harmed_points=gained)


def _next_point(facts: Facts) -> int | None:
    open_points = [point for point in _TARGETS if facts.mine[point] < 2 and facts.theirs(point) < 2]
    open_points = [point for point in open_points if point <= HOME or point > facts.their_rearmost]
    return max(open_points, key=lambda point: facts.mine[point], default=None)


def attackers(played: Outcome, best: Outcome) -> Reasons:
    has_target = best.their_rearmost <= HOME and not best.their_anchors and best.home_points < HOME
    has_more = _ENOUGH_TO_ATTACK > played.in_zone < best.in_zone > 8
    if has_target and has_more and best.buried <= played.buried and best.outside:
        sentence = t(
            "Your opponent has no anchor. The best play has {count} checker ready to attack instead of {other}.",
            "Your opponent has no anchor. The best play has {count} checkers ready to attack instead of {other}.",
            count=best.in_zone,
            other=played.in_zone,
        )
        gained = [point for point in range(1, ZONE + 1) if best.mine[point] > played.mine[point]]
        yield Reason(4 if best.after.opponent[BAR] else 2, Topic.SHAPE, sentence, helped_points=gained)


def home_blots(played: Outcome, best: Outcome) -> Reasons:
    """Blots that are safe for now can be hit from the bar once the player hits."""
    many, few = len(played.home_blots), len(best.home_blots)
    if many > few and played.outside and not played.blots_in_range & set(played.home_blots):
        sentence = t(
            "Your play leaves {count} blot in your home board instead of {other}. That is a weakness if you hit.",
            "Your play leaves {count} blots in your home board instead of {other}. That is a weakness if you hit.",
            count=many,
            other=few,
        )
        yield Reason(
            3 * (many - few), Topic.SHAPE, sentence, helped_points=played.home_blots, harmed_points=played.home_blots
        )
