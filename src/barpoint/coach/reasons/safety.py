"""Shots that the other play leaves, and why they matter."""

from barpoint.coach.facts import FAR_BAR_POINT, FAR_HOME, ZONE, Facts, closed_points
from barpoint.coach.reasons.comparison import Outcome, Reason, Reasons, Topic, points_listed, rolls_listed
from barpoint.coach.replies import Tactic
from barpoint.rules.position import BAR, HOME, across
from barpoint.text import Message, t

# A shot costs less than the hit gains, because of return shots and what the blot may achieve.
_NOTICEABLE = 0.85
_NOTABLE_RISK = 4
_MOSTLY = 0.75
_ENOUGH_TO_ATTACK = 9


def shots(played: Outcome, best: Outcome) -> Reasons:
    if (weight := _danger(played, best)) <= 0:
        return
    point = _costliest_blot(played, best)
    if sentence := _exposed(played, best, point):
        # Where the best play holds that point, the point is the reason and the shots follow from it.
        share = 0.55 if point in best.points else 1
        detail = _why_it_hurts(played, best) if sentence != _more_blots(played, best) else None
        yield Reason(share * weight, Topic.SAFETY, sentence, detail=detail)


def _danger(played: Outcome, best: Outcome) -> float:
    """How much more the opponent's hits are worth after the play made than after the best."""
    if played.has_rolls:
        return _NOTICEABLE * (played.their_rolls.worth(Tactic.HIT) - best.their_rolls.worth(Tactic.HIT))
    saved = played.pips_at_risk - best.pips_at_risk
    guess = (1.2 * saved + 0.2 * (played.shots - best.shots)) * (0.6 + 0.3 * closed_points(best.after.opponent))
    # A play that is gammoned more often is seldom the safer one.
    is_riskier = best.chances.lose_gammon > played.chances.lose_gammon + 0.005
    return guess * (0.4 if is_riskier == (guess > 0) else 1) if saved * guess > 0 else 0


def _costliest_blot(played: Outcome, best: Outcome) -> int | None:
    """Among the blots that only the play made leaves within range."""
    costs = {point: _cost(played, point) for point in sorted(played.blots_in_range) if best.mine[point] != 1}
    point = max(costs, key=costs.__getitem__, default=None)
    return point if point and costs[point] >= 0.4 * _danger(played, best) else None


def _cost(played: Outcome, point: int) -> float:
    if played.has_rolls:
        return played.their_rolls.worth_of_hitting(point)
    return played.shots_at(point) * (BAR - point) / 24


def _exposed(played: Outcome, best: Outcome, point: int | None) -> Message | None:
    if point and point in played.hits and not best.hits:
        return _hit_back(played, point)
    # Nearly any roll can reach a back checker, and few want to, so a total that counts those says little.
    is_plain = all(blot < FAR_HOME for blot in played.blots_in_range)
    if is_plain and played.shots and not best.shots:
        return t(
            "After your play, your opponent can hit with {count} of 36 rolls. The best play leaves no shot.",
            count=played.shots,
        )
    if point and point > FAR_HOME and (attackers := _attackers(played, point)) >= _ENOUGH_TO_ATTACK:
        return t(
            "Your play leaves a blot on the {point} point, where {count} opposing checker can attack it.",
            "Your play leaves a blot on the {point} point, where {count} opposing checkers can attack it.",
            point=str(point),
            count=attackers,
        )
    is_fewer = played.shots > 1.15 * best.shots > 0
    if point and not (is_plain and is_fewer) and (sentence := _shots_at(played, best, point)):
        return sentence
    if is_fewer and (is_plain or not point):
        return t(
            "After your play, your opponent can hit with {other} of 36 rolls. The best play cuts that to {count}.",
            count=best.shots,
            other=played.shots,
        )
    return None if point and point >= FAR_HOME else _more_blots(played, best)


def _shots_at(played: Outcome, best: Outcome, point: int) -> Message | None:
    """The rolls that hit one blot, beside those that hit what the best play leaves instead."""
    count = played.shots_at(point)
    if point >= FAR_HOME and played.has_rolls:
        taken = sum(reply.ways for reply in played.their_rolls.hitting(point))
        if taken < _MOSTLY * count:
            return None
    # A back checker has little to lose, beside a blot that has come farther.
    limit = max(FAR_BAR_POINT, point + 1) if point < FAR_HOME else BAR
    instead = [blot for blot in sorted(best.blots_in_range) if blot < limit and played.mine[blot] != 1]
    if not instead:
        return t(
            "Your play leaves a blot on the {point} point, which can be hit with {count} of 36 rolls.",
            point=str(point),
            count=count,
        )
    if best.shots_at(*instead) >= count:
        return None
    return t(
        "Your blot on the {point} point can be hit with {ways} of 36 rolls. The best play leaves a blot on the "
        "{points} point instead, which can be hit with only {other} of 36.",
        "Your blot on the {point} point can be hit with {ways} of 36 rolls. The best play leaves blots on the "
        "{points} points instead, which can be hit with only {other} of 36.",
        point=str(point),
        ways=count,
        points=points_listed(instead),
        count=len(instead),
        other=best.shots_at(*instead),
    )


def _attackers(facts: Facts, point: int) -> int:
    """The opponent's checkers in the zone that have not gone past the point. None while they must enter first."""
    opponent = facts.after.opponent
    return 0 if opponent[BAR] else sum(opponent[across(point) + 1 : ZONE + 1])


def loose_hit(played: Outcome, best: Outcome) -> Reasons:
    """A hit that is not worth its return shots, even where the best play takes risks of its own."""
    for point in played.hits if not best.hits else ():
        if point in played.blots_in_range and point < FAR_HOME and best.mine[point] != 1:
            worth = played.their_rolls.worth_of_hitting(point) if played.has_rolls else played.shots_at(point) * 0.7
            yield Reason(worth / 2, Topic.SAFETY, _hit_back(played, point), detail=_why_it_hurts(played, best))


def _hit_back(played: Facts, point: int) -> Message:
    return t(
        "Your hit leaves a blot on the {point} point, and your opponent can hit back with {count} of 36 rolls.",
        point=str(point),
        count=played.shots_at(point),
    )


def _more_blots(played: Outcome, best: Outcome) -> Message | None:
    many, few = len(played.blots_in_range), len(best.blots_in_range)
    if not many > few > 0:
        return None
    return t(
        "Your play leaves {count} blot open to a shot instead of {other}.",
        "Your play leaves {count} blots open to a shot instead of {other}.",
        count=many,
        other=few,
    )


def _why_it_hurts(played: Outcome, best: Outcome) -> Message | None:
    theirs, mine = closed_points(played.after.opponent), max(played.home_points, best.home_points)
    if theirs >= max(3, mine + 1):
        return t("Being hit is costly here, because your opponent has the stronger home board.")
    if len(played.blots_in_range) > len(best.blots_in_range) + 1 and (blots := _more_blots(played, best)):
        return blots
    if rolls := played.their_rolls.ahead_of(best.their_rolls, Tactic.HIT):
        return t("Your opponent gains most by hitting with {rolls}.", rolls=rolls_listed(rolls))
    return None


def why_be_bold(played: Outcome, best: Outcome) -> Message | None:
    """What makes the best play's extra shots bearable."""
    if _danger(played, best) > -_NOTABLE_RISK or best.shots <= played.shots:
        return None
    if best.home_points > closed_points(best.after.opponent):
        return t("You can afford the risk of a hit, because you have the stronger home board.")
    return while_their_board_has_blots(best)


def while_their_board_has_blots(best: Facts) -> Message | None:
    if blots := best.after.opponent[1 : HOME + 1].count(1):
        return t(
            "Now is the time to take the risk, while your opponent’s home board has {count} blot.",
            "Now is the time to take the risk, while your opponent’s home board has {count} blots.",
            count=blots,
        )
    return None
