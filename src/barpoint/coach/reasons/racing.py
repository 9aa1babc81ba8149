"""The race: whether to run or to wait, and how to bring the checkers home and off."""

from barpoint.coach.facts import FAR_BAR_POINT, FAR_HOME, MIDPOINT, ZONE
from barpoint.coach.reasons.blocking import slotted_end
from barpoint.coach.reasons.comparison import Outcome, Reason, Reasons, Topic, points_listed
from barpoint.coach.reasons.gains import gains_of
from barpoint.coach.reasons.safety import while_their_board_has_blots
from barpoint.rules.position import BAR, HOME, OFF, across, pips
from barpoint.text import t

_CLEAR_LEAD = 8


def contact(played: Outcome, best: Outcome) -> Reasons:
    if best.lead != played.lead:
        return
    lead, last, other = best.lead, best.rearmost, played.rearmost
    # Wasted pips and trapped checkers can make the count misleading, so it is quoted only where the chances agree.
    is_ahead, is_behind = lead > 0 and best.chances.win >= 0.5, lead < 0 and played.chances.win <= 0.5
    if is_ahead and played.after.has_contact and not best.after.has_contact:
        sentence = t(
            "You lead by {count} pip after this roll, so the best play breaks contact and makes it a race.",
            "You lead by {count} pips after this roll, so the best play breaks contact and makes it a race.",
            count=lead,
        )
        yield Reason(20, Topic.RACE, sentence)
    elif is_behind and best.after.has_contact and other < last:
        if played.after.has_contact and (lead > -_CLEAR_LEAD or last == BAR or last < MIDPOINT):
            return
        sentence = t(
            "You trail by {count} pip after this roll, so the best play waits on the {point} point for a shot.",
            "You trail by {count} pips after this roll, so the best play waits on the {point} point for a shot.",
            count=-lead,
            point=str(last),
        )
        yield Reason(7 if played.after.has_contact else 20, Topic.RACE, sentence, harmed_points=[last])
    elif is_ahead and lead >= _CLEAR_LEAD and last < min(other, FAR_BAR_POINT) and MIDPOINT < other < BAR:
        if not best.before.mover[other]:
            return
        sentence = t(
            "You lead by {count} pip after this roll, so the best play heads for home from the {point} point.",
            "You lead by {count} pips after this roll, so the best play heads for home from the {point} point.",
            count=lead,
            point=str(other),
        )
        yield Reason(7, Topic.BACK, sentence, helped_points=[other])


def waiting(played: Outcome, best: Outcome) -> Reasons:
    last, other = best.rearmost, played.rearmost
    ahead, fewer = (sum(best.after.opponent[across(point) + 1 :]) for point in (last, other))
    if other < last < BAR and last >= FAR_HOME and best.back_checkers < 3 and ahead >= fewer + 3 and not played.hits:
        sentence = t(
            "The best play stays on the {point} point, where {count} opposing checker must still get past it.",
            "The best play stays on the {point} point, where {count} opposing checkers must still get past it.",
            point=str(last),
            count=ahead,
        )
        yield Reason(4, Topic.RACE, sentence, harmed_points=[last])


def clearing(played: Outcome, best: Outcome) -> Reasons:
    point = played.rearmost
    if best.rearmost > point or point > MIDPOINT + 3 or min(played.mine[point], best.before.mover[point]) < 2:
        return
    if slotted_end(played, best) or len(best.prime) > max(len(played.prime), 3):
        return  # The checkers leave to build a block, not to get home.
    if best.rearmost < point and best.shots <= played.shots:
        sentence = t(
            "The best play clears your rearmost point, the {point} point, which would be harder to do later.",
            point=str(point),
        )
        yield Reason(9 if best.lead > 0 else 3, Topic.RACE, sentence, helped_points=[point])
    elif best.mine[point] < 2 and best.shots > played.shots and best.lead > 0 and best.their_anchors:
        sentence = t(
            "The best play takes the risk now and leaves the {point} point, which would only get harder to clear.",
            point=str(point),
        )
        # No points for the engine to test: taking the steps back would only put off clearing this point.
        yield Reason(8, Topic.RACE, sentence)
        if timely := while_their_board_has_blots(best):
            yield Reason(6, Topic.THREAT, timely)
    elif best.rearmost == point <= ZONE and best.mine[point] == 2 < played.mine[point] and best.shots <= played.shots:
        sentence = t(
            "The best play leaves just two checkers on your rearmost point, the {point} point, ready to clear it.",
            point=str(point),
        )
        yield Reason(3, Topic.RACE, sentence, helped_points=[point])


def saving_the_gammon(played: Outcome, best: Outcome) -> Reasons:
    """Against a bear-off that is as good as lost, contact may matter less than getting home."""
    gains = gains_of(played, best)
    if gains.gammons_saved > max(gains.wins, 0) and not any(best.after.opponent[HOME + 1 :]):
        yield from coming_home(played, best)


def bearing_off(played: Outcome, best: Outcome) -> Reasons:
    off, other = (facts.mine[OFF] - facts.before.mover[OFF] for facts in (best, played))
    if off > other:
        sentence = t(
            "The best play bears off {count} checker instead of {other}.",
            "The best play bears off {count} checkers instead of {other}.",
            count=off,
            other=other,
        )
        yield Reason((6 if best.before.has_contact else 12) * (off - other), Topic.OFF, sentence)


def coming_home(played: Outcome, best: Outcome) -> Reasons:
    if best.outside < played.outside:
        sentence = t(
            "The best play brings more checkers home: it leaves {count} outside instead of {other}.",
            count=best.outside,
            other=played.outside,
        )
        yield Reason(8, Topic.RACE, sentence)
    elif best.crossovers < played.crossovers:
        sentence = t("The best play crosses into the next quarter of the board more often, to get home sooner.")
        yield Reason(6, Topic.RACE, sentence)
    wasted, other = (sum(facts.mine[point] * (HOME - point) for point in range(1, HOME)) for facts in (played, best))
    if best.outside and played.outside and wasted > other:
        sentence = t(
            "Your play wastes {count} more pip inside your home board, while checkers are still outside.",
            "Your play wastes {count} more pips inside your home board, while checkers are still outside.",
            count=wasted - other,
        )
        yield Reason(4 + wasted - other, Topic.SHAPE, sentence)


def waste(played: Outcome, best: Outcome) -> Reasons:
    if played.mine[OFF] != best.mine[OFF]:
        return
    if best.lead > played.lead:
        sentence = t(
            "Your play wastes part of the roll: it leaves {count} pip to go instead of {other}.",
            "Your play wastes part of the roll: it leaves {count} pips to go instead of {other}.",
            count=pips(played.mine),
            other=pips(best.mine),
        )
        yield Reason(5.5, Topic.SHAPE, sentence)
    lowest = next((point for point in range(1, HOME + 1) if played.mine[point] != best.mine[point]), HOME)
    if lowest < 4 and played.mine[lowest] > max(best.mine[lowest], best.before.mover[lowest]):
        sentence = t(
            "Your play moves a checker down to the {point} point, where bearing it off will waste pips.",
            point=str(lowest),
        )
        yield Reason(3, Topic.SHAPE, sentence)


def gaps(played: Outcome, best: Outcome) -> Reasons:
    filled = [
        point for point in range(1, min(played.rearmost, HOME + 1)) if best.mine[point] and not played.mine[point]
    ]
    opened = [point for point in range(1, min(best.rearmost, HOME + 1)) if played.mine[point] and not best.mine[point]]
    is_level = played.mine[OFF] == best.mine[OFF] and played.outside == best.outside
    if filled and is_level and max(filled) > max(opened, default=0) and (max(filled) > 2 or not best.outside):
        sentence = t(
            "Your play leaves a gap on the {points} point, which will waste pips.",
            "Your play leaves gaps on the {points} points, which will waste pips.",
            points=points_listed(filled),
            count=len(filled),
        )
        yield Reason(5, Topic.SHAPE, sentence)
