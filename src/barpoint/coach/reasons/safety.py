"""Shots that the other play leaves, and why they matter."""

from barpoint.coach.facts import FAR_BAR_POINT, FAR_HOME, ZONE, Facts, closed_points
from barpoint.coach.reasons.comparison import Comparison, Reason, Reasons, Topic, points_listed, rolls_listed
from barpoint.coach.replies import Tactic
from barpoint.rules.position import BAR, HOME, across
from barpoint.text import Message, t

# A shot costs less than the hit gains, because of return shots and what the blot may achieve.
_NOTICEABLE = 0.85
_NOTABLE_RISK = 4
_MOSTLY = 0.75
_ENOUGH_TO_ATTACK = 9


def shots(both: Comparison) -> Reasons:
    if (weight := _danger(both)) <= 0:
        return
    point = _costliest_blot(both)
    if sentence := _exposed(both, point):
        # Where the best play holds that point, the point is the reason and the shots follow from it.
        share = 0.55 if point in both.best.points else 1
        detail = _why_it_hurts(both) if sentence != _more_blots(both) else None
        yield Reason(share * weight, Topic.SAFETY, sentence, detail=detail)


def _danger(both: Comparison) -> float:
    """How much more the opponent's hits are worth after the play made than after the best."""
    played, best = both.played, both.best
    if both.next_rolls:
        after_played, after_best = both.next_rolls
        return _NOTICEABLE * (after_played.theirs.worth(Tactic.HIT) - after_best.theirs.worth(Tactic.HIT))
    saved = played.pips_at_risk - best.pips_at_risk
    guess = (1.2 * saved + 0.2 * (played.shots - best.shots)) * (0.6 + 0.3 * closed_points(best.after.opponent))
    # A play that is gammoned more often is seldom the safer one.
    is_riskier = both.better.chances.lose_gammon > both.worse.chances.lose_gammon + 0.005
    return guess * (0.4 if is_riskier == (guess > 0) else 1) if saved * guess > 0 else 0


def _costliest_blot(both: Comparison) -> int | None:
    """Among the blots that only the play made leaves within range."""
    played, best = both.played, both.best

    def cost(point: int) -> float:
        if both.next_rolls:
            return both.next_rolls[0].theirs.worth_of_hitting(point)
        return played.shots_at(point) * (BAR - point) / 24

    point = max((point for point in sorted(played.blots_in_range) if best.mine[point] != 1), key=cost, default=None)
    return point if point and cost(point) >= 0.4 * _danger(both) else None


def _exposed(both: Comparison, point: int | None) -> Message | None:
    played, best = both.played, both.best
    if point and point in played.hits and not best.hits:
        return _hit_back(played, point)
    # Nearly any roll can reach a back checker, and few want to, so a total that counts those says little.
    is_plain = all(blot < FAR_HOME for blot in played.blots_in_range)
    if is_plain and played.shots and not best.shots:
        return t(
            "The best play leaves no shot; after yours, {count} roll of 36 hits you.",
            "The best play leaves no shot; after yours, {count} rolls of 36 hit you.",
            count=played.shots,
        )
    if point and point > FAR_HOME and (attackers := _attackers(played, point)) >= _ENOUGH_TO_ATTACK:
        return t(
            "Your play leaves a blot on the {point} point, open to attack by {count} checker nearby.",
            "Your play leaves a blot on the {point} point, open to attack by {count} checkers nearby.",
            point=str(point),
            count=attackers,
        )
    is_fewer = played.shots > 1.15 * best.shots > 0
    if point and not (is_plain and is_fewer) and (sentence := _shots_at(both, point)):
        return sentence
    if is_fewer and (is_plain or not point):
        return t(
            "After the best play, {count} roll of 36 hits you, not {other}.",
            "After the best play, {count} rolls of 36 hit you, not {other}.",
            count=best.shots,
            other=played.shots,
        )
    return None if point and point >= FAR_HOME else _more_blots(both)


def _shots_at(both: Comparison, point: int) -> Message | None:
    """The rolls that hit one blot, beside those that hit what the best play leaves instead."""
    played, best, count = both.played, both.best, both.played.shots_at(point)
    if point >= FAR_HOME and both.next_rolls:
        taken = sum(reply.ways for reply in both.next_rolls[0].theirs.hitting(point))
        if taken < _MOSTLY * count:
            return None
    # A back checker has little to lose, beside a blot that has come farther.
    limit = max(FAR_BAR_POINT, point + 1) if point < FAR_HOME else BAR
    instead = [blot for blot in sorted(best.blots_in_range) if blot < limit and played.mine[blot] != 1]
    if not instead:
        return t(
            "Your play leaves a blot on the {point} point that {count} roll of 36 hits; the best play has none there.",
            "Your play leaves a blot on the {point} point that {count} rolls of 36 hit; the best play has none there.",
            point=str(point),
            count=count,
        )
    if best.shots_at(*instead) >= count:
        return None
    return t(
        "Your blot on the {point} point is hit by {ways} of 36 rolls; the best play’s, on the {points} point, by "
        "{other}.",
        "Your blot on the {point} point is hit by {ways} of 36 rolls; the best play’s, on the {points} points, by "
        "{other}.",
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


def loose_hit(both: Comparison) -> Reasons:
    """A hit that is not worth its return shots, even where the best play takes risks of its own."""
    played, best = both.played, both.best
    for point in played.hits if not best.hits else ():
        if point in played.blots_in_range and point < FAR_HOME and best.mine[point] != 1:
            worth = (
                both.next_rolls[0].theirs.worth_of_hitting(point) if both.next_rolls else played.shots_at(point) * 0.7
            )
            yield Reason(worth / 2, Topic.SAFETY, _hit_back(played, point), detail=_why_it_hurts(both))


def _hit_back(played: Facts, point: int) -> Message:
    return t(
        "Your hit leaves a blot on the {point} point, and {count} roll of 36 hits back.",
        "Your hit leaves a blot on the {point} point, and {count} rolls of 36 hit back.",
        point=str(point),
        count=played.shots_at(point),
    )


def _more_blots(both: Comparison) -> Message | None:
    many, few = len(both.played.blots_in_range), len(both.best.blots_in_range)
    if not many > few > 0:
        return None
    return t(
        "Your play leaves {count} blot where it can be hit; the best play leaves {other}.",
        "Your play leaves {count} blots where they can be hit; the best play leaves {other}.",
        count=many,
        other=few,
    )


def _why_it_hurts(both: Comparison) -> Message | None:
    theirs, mine = closed_points(both.played.after.opponent), max(both.played.home_points, both.best.home_points)
    if theirs >= max(3, mine + 1):
        return t(
            "Being hit is costly here: your opponent holds {count} home point to your {other}.",
            "Being hit is costly here: your opponent holds {count} home points to your {other}.",
            count=theirs,
            other=both.played.home_points,
        )
    if len(both.played.blots_in_range) > len(both.best.blots_in_range) + 1 and (blots := _more_blots(both)):
        return blots
    if both.next_rolls and (rolls := both.next_rolls[0].theirs.ahead_of(both.next_rolls[1].theirs, Tactic.HIT)):
        return t("Your opponent gains most by hitting with {rolls}.", rolls=rolls_listed(rolls))
    return None


def why_be_bold(both: Comparison) -> Message | None:
    """What makes the best play's extra shots bearable."""
    best = both.best
    if _danger(both) > -_NOTABLE_RISK or best.shots <= both.played.shots:
        return None
    theirs = closed_points(best.after.opponent)
    if best.home_points > theirs:
        return t(
            "You can afford the risk of a hit: you hold {count} home point to your opponent’s {other}.",
            "You can afford the risk of a hit: you hold {count} home points to your opponent’s {other}.",
            count=best.home_points,
            other=theirs,
        )
    return while_their_board_has_blots(both)


def while_their_board_has_blots(both: Comparison) -> Message | None:
    if blots := both.best.after.opponent[1 : HOME + 1].count(1):
        return t(
            "Now is the time to take the risk, while your opponent’s home board has {count} blot.",
            "Now is the time to take the risk, while your opponent’s home board has {count} blots.",
            count=blots,
        )
    return None
