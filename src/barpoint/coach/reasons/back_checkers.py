"""What the best play does with the checkers that have farthest to go: anchor, escape, split or step up."""

from barpoint.coach.facts import ADVANCED_ANCHORS, BAR_POINT, FAR_BAR_POINT, FAR_HOME, MIDPOINT, Facts
from barpoint.coach.reasons.comparison import Outcome, Reason, Reasons, Topic, points_listed
from barpoint.rules.position import BAR, HOME
from barpoint.text import t

_ANCHOR_WORTH = {18: 11, 19: 10, 20: 14, 21: 12, 22: 9, 23: 6, 24: 4}
_BACK = range(FAR_BAR_POINT, BAR)
_SHORTEST_RUN = 4


def anchor(played: Outcome, best: Outcome) -> Reasons:
    only = [point for point in best.anchors if point not in played.anchors and point > best.their_rearmost]
    if not only:
        return
    point = max(only, key=_ANCHOR_WORTH.__getitem__)
    worth, other = _ANCHOR_WORTH[point], max((_ANCHOR_WORTH[each] for each in played.anchors), default=0)
    at, is_kept = str(point), best.before.mover[point] > 1
    if worth <= other and len(best.anchors) <= len(played.anchors):
        return
    weight = worth - other / 2 if worth > other else 4
    if is_kept:
        sentence = t("Your play gives up your anchor on the {point} point, which the best play keeps.", point=at)
        yield Reason(weight, Topic.BACK, sentence, harmed_points=[point])
        return
    if (len(played.anchors), len(best.anchors)) == (1, 2):
        sentence = t("The best play makes a second anchor, on the {point} point.", point=at)
    elif point in ADVANCED_ANCHORS and _in_front(best, point) > 2:
        sentence = t(
            "The best play makes an advanced anchor on the {point} point, safe from attack and hard to block.", point=at
        )
    else:
        sentence = t("The best play anchors on the {point} point, where you cannot be attacked.", point=at)
    yield Reason(weight, Topic.BACK, sentence, helped_points=[point])


def escape(played: Outcome, best: Outcome) -> Reasons:
    prime, left = best.their_prime, [point for point in _BACK if best.mine[point] < played.mine[point]]
    moved = [point for point in left if best.mine[point] < best.before.mover[point] <= played.mine[point]]
    if len(prime) > 2 and best.trapped < played.trapped and best.back_checkers:
        sentence = t(
            "The best play gets a checker past your opponent’s {count} point in a row.",
            "The best play gets a checker past your opponent’s {count} points in a row.",
            count=len(prime),
        )
        yield Reason(3 * len(prime), Topic.BACK, sentence, helped_points=left)
    if best.back_checkers >= played.back_checkers or not left or best.their_rearmost > left[-1]:
        return
    landed = max((point for point in range(FAR_BAR_POINT) if best.mine[point] > best.before.mover[point]), default=0)
    if (moved or left)[-1] - landed < _SHORTEST_RUN or not _in_front(best, left[-1]):
        return
    if not best.back_checkers and played.back_checkers == 1:
        yield Reason(9, Topic.BACK, t("The best play runs your last back checker."), helped_points=left)
    elif moved:
        sentence = t("The best play runs a back checker from the {point} point.", point=str(moved[-1]))
        yield Reason(6, Topic.BACK, sentence, helped_points=left)


def step_up(played: Outcome, best: Outcome) -> Reasons:
    reached = [point for point in _BACK if best.starts(point, played)]
    if not reached or best.back_checkers != played.back_checkers or _in_front(best, reached[0]) < 3:
        return
    point, prime, spread = reached[0], best.their_prime, _spread(best)
    is_higher = _spread(played) and point < min(_spread(played))
    if len(prime) > 2 and point == prime[-1] + 1:
        sentence = t(
            "The best play steps up to the {point} point, at the edge of your opponent’s block, ready to jump it.",
            point=str(point),
        )
        yield Reason(2 + 1.5 * len(prime), Topic.BACK, sentence, helped_points=[point])
    elif len(_spread(played)) == 1 < len(spread) and min(_spread(played)) > 22:
        sentence = t(
            "The best play splits your back checkers to the {points} points, to find a better anchor or a way out.",
            points=points_listed(spread),
        )
        yield Reason(6, Topic.BACK, sentence, helped_points=[point])
    elif is_higher and point in ADVANCED_ANCHORS and best.back_checkers > 1:
        sentence = t("The best play steps up to the {point} point, to try for an advanced anchor.", point=str(point))
        yield Reason(5, Topic.BACK, sentence, helped_points=[point])
    elif is_higher and best.back_checkers == 1 and point >= FAR_HOME and best.lead > -10:
        sentence = t("The best play steps up to the {point} point, where it is easier to escape.", point=str(point))
        yield Reason(4.5, Topic.BACK, sentence, helped_points=[point])


def freeing_sixes(played: Outcome, best: Outcome) -> Reasons:
    stuck, free = played.rearmost, best.rearmost
    has_moved_up = MIDPOINT < free < stuck < BAR and best.mine[free] > best.before.mover[free]
    # Checkers that are spread out have other sixes to play.
    is_together = not any(best.mine[FAR_BAR_POINT:free]) and not any(played.mine[FAR_BAR_POINT:stuck])
    if has_moved_up and is_together and best.theirs(stuck - HOME) > 1 >= best.theirs(free - HOME):
        sentence = t(
            "Your sixes are blocked from the {point} point, so the best play moves up to the {other} point.",
            point=str(stuck),
            other=str(free),
        )
        yield Reason(5, Topic.BACK, sentence, helped_points=[free])


def _in_front(facts: Facts, point: int) -> int:
    """The opponent's checkers that could still block or attack a checker here, their back ones aside."""
    return sum(facts.theirs(each) for each in range(BAR_POINT + 1, point))


def _spread(facts: Facts) -> list[int]:
    return [point for point in _BACK if facts.mine[point]]
