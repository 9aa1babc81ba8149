"""Hits that the best play makes, each with its purpose."""

from barpoint.coach.facts import BAR_POINT, back_checkers
from barpoint.coach.reasons.comparison import Outcome, Reason, Reasons, Topic
from barpoint.coach.reasons.gains import gains_of
from barpoint.coach.replies import Tactic
from barpoint.rules.position import BAR, HOME
from barpoint.text import Message, t

_WORTH_FIGHTING_FOR = (4, 5, BAR_POINT)


def hits(played: Outcome, best: Outcome) -> Reasons:
    only = [point for point in best.hits if point not in played.hits]
    others = [point for point in played.hits if point not in best.hits]
    if not only or len(others) > len(only):
        return
    point, gain = only[0], sum(only) - sum(others)
    if len(only) > len(others):
        yield Reason(12 + 0.8 * max(gain, 0), Topic.HIT, _more_hits(played, best, point), helped_points=only)
    elif best.mine[point] > 1 and played.mine[others[0]] < 2:
        yield Reason(12, Topic.HIT, _points_on_a_blot(point), helped_points=only)
    elif gain >= 4 and point > BAR_POINT:
        sentence = t(
            "The best play hits on the {point} point and sets your opponent back {count} pip instead of {other}.",
            "The best play hits on the {point} point and sets your opponent back {count} pips instead of {other}.",
            point=str(point),
            count=sum(best.hits),
            other=sum(played.hits),
        )
        yield Reason(2 + 0.7 * gain, Topic.HIT, sentence, helped_points=only)
    elif point in _WORTH_FIGHTING_FOR and others[0] < min(point, 4):
        sentence = t(
            "The best play hits on the {point} point, which matters more than the {other} point.",
            point=str(point),
            other=str(others[0]),
        )
        yield Reason(7, Topic.HIT, sentence, helped_points=only)


def _more_hits(played: Outcome, best: Outcome, point: int) -> Message:
    if point <= BAR_POINT and best.mine[point] > 1 and len(best.hits) - len(played.hits) == 1:
        return _points_on_a_blot(point)
    if played.hits and set(played.hits) < set(best.hits):
        return t(
            "The best play also hits on the {point} point, so your opponent needs the whole roll just to enter.",
            point=str(point),
        )
    if len(best.hits) > 1:
        return t(
            "The best play hits {count} checker, so your opponent needs the whole roll just to enter.",
            "The best play hits {count} checkers, so your opponent needs the whole roll just to enter.",
            count=len(best.hits),
        )
    if point > BAR_POINT:
        return t(
            "The best play hits on the {point} point and sets your opponent back {count} pip.",
            "The best play hits on the {point} point and sets your opponent back {count} pips.",
            point=str(point),
            count=point,
        )
    purposes = dict(_purposes(played, best, point))
    return max(purposes, key=purposes.__getitem__)


def _points_on_a_blot(point: int) -> Message:
    return t("The best play hits on the {point} point and makes that point.", point=str(point))


def _purposes(played: Outcome, best: Outcome, point: int) -> list[tuple[Message, float]]:
    """What a loose hit near home may be for, each with what it takes away from the opponent's roll."""

    def stopped(tactic: Tactic, guess: float) -> float:
        return played.their_rolls.worth(tactic) - best.their_rolls.worth(tactic) if played.has_rolls else guess

    at, found = str(point), []
    is_key = point in _WORTH_FIGHTING_FOR
    if played.their_rearmost < point:
        if any(anchor <= HOME for anchor in played.their_anchors):
            stop = t("The best play hits on the {point} point to stop your opponent making a second anchor.", point=at)
        else:
            stop = t("The best play hits on the {point} point before your opponent can anchor there.", point=at)
        found.append((stop, 3 * is_key + 2 + stopped(Tactic.ANCHOR, 4)))
    if not played.after.opponent[BAR]:
        run = t("The best play hits on the {point} point before that checker can escape.", point=at)
        found.append((run, stopped(Tactic.ESCAPE, 5 if back_checkers(played.after.opponent) == 1 else 0)))
        tempo = t(
            "The best play hits on the {point} point for tempo: your opponent must spend half the roll entering.",
            point=at,
        )
        found.append((tempo, max(3, stopped(Tactic.HIT, 0) + stopped(Tactic.MAKE_POINT, 0))))
    else:
        found.append((t("The best play keeps up the attack, with another hit on the {point} point.", point=at), 2))
    if is_key and best.mine[point]:
        found.append((t("The best play hits on the {point} point, to fight for that key point.", point=at), 4.5))
    gains = gains_of(played, best)
    is_blitz = point <= HOME and best.home_points >= 3 and not played.their_anchors
    if is_blitz and gains.gammons_won > abs(gains.wins):
        attack = t("The best play attacks on the {point} point, to shut that checker out and win a gammon.", point=at)
        found.append((attack, 200 * gains.gammons_won))
    return found
