"""Each way in which the best play can be seen to beat another, with a sentence that says so.

A weight is a rough guess at what the difference is worth, in hundredths of a point. It only decides which
sentences are said, and in what order.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from barpoint.coach.facts import FAR_HOME, ZONE, Facts, closed_points
from barpoint.coach.words import counted, points_named
from barpoint.rules.position import BAR, HOME, OFF, across, rearmost

_POINT_WORTH = {2: 4, 3: 7, 4: 11, 5: 14, 6: 16, 7: 9, 8: 7, 9: 5, 10: 4, 11: 4, 13: 5, 18: 9}
_ANCHOR_WORTH = {19: 10, 20: 14, 21: 12, 22: 9, 23: 6, 24: 4}
_CLEAR_LEAD = 8


class Reason(NamedTuple):
    weight: float
    topic: str
    """Only the weightiest reason on a topic is said."""
    sentence: str


Reasons = Iterator[Reason]


def board_reasons(played: Facts, best: Facts) -> Reasons:
    for find in _WITH_CONTACT if best.before.has_contact else _IN_A_RACE:
        yield from find(played, best)


def _hits(played: Facts, best: Facts) -> Reasons:
    gain, other = sum(best.hits), sum(played.hits)
    more = len(best.hits) - len(played.hits)
    if more < 0 or (more == 0 and gain < other + 4):
        return
    hit = f"The best play hits on the {points_named(best.hits)}"
    if not played.hits and gain > HOME:
        sentence = f"{hit}, which costs your opponent {gain} pips; yours hits nothing."
    elif not played.hits:
        sentence = f"{hit}, so your opponent must spend part of a roll entering; yours hits nothing."
    elif more:
        sentence = f"The best play hits {len(best.hits)} checkers, not {len(played.hits)}."
    else:
        sentence = f"{hit}, which costs your opponent {gain} pips, not {other}."
    yield Reason(10 * more + 0.8 * max(gain - other, 0), "hit", sentence)


def _shots(played: Facts, best: Facts) -> Reasons:
    fewer, saved = played.shots - best.shots, played.pips_at_risk - best.pips_at_risk
    board = closed_points(best.after.opponent)
    danger = 0.6 + 0.3 * board
    if fewer > 0 and saved > 0:
        hit = "hits" if (best.shots or played.shots) == 1 else "hit"
        if best.shots:
            sentence = f"After the best play, {best.shots} of 36 rolls {hit} you, not {played.shots}."
        else:
            sentence = f"The best play leaves no shot; after yours, {played.shots} of 36 rolls {hit} you."
        yield Reason((1.2 * saved + 0.25 * fewer) * danger, "safety", sentence)
    elif saved > 0 and (only := [point for point in played.blots_in_range if not best.mine[point]]):
        point = max(only, key=lambda point: played.shots_at(point) * (BAR - point))
        if (shots := played.shots_at(point)) > 1:
            blot = f"Your play leaves a blot on the {point} point, which {shots} of 36 rolls hit"
            yield Reason(1.5 * saved * danger, "safety", f"{blot}; the best play has none there.")
    many, few = len(played.blots_in_range), len(best.blots_in_range)
    if many > few > 0 and saved > 0:
        blots = f"Your play leaves {many} blots where they can be hit"
        yield Reason(2.5 * (many - few) * danger, "safety", f"{blots}; the best play leaves {few}.")


def _useful_points(facts: Facts, other: Facts) -> dict[int, int]:
    """The points, anchors aside, that only this play holds and that an opposing checker has still to pass."""
    only = facts.points - other.points
    return {point: _POINT_WORTH.get(point, 3) for point in only if facts.their_rearmost < point < FAR_HOME}


def _points(played: Facts, best: Facts) -> Reasons:
    ours, theirs = _useful_points(best, played), _useful_points(played, best)
    # A point counts for less where the other play holds one instead, and for nothing where that one is better.
    if sum(ours.values()) < sum(theirs.values()):
        return
    offset = sum(theirs.values()) / 2
    if made := [point for point in ours if best.before.mover[point] < 2]:
        instead = [point for point in theirs if best.before.mover[point] < 2]
        ending = f", not the {points_named(instead)}" if instead else "; yours does not"
        weight = sum(ours[point] for point in made) - offset
        yield Reason(weight, "made", f"The best play makes the {points_named(made)}{ending}.")
    if kept := [point for point in ours if point not in made]:
        weight = sum(ours[point] for point in kept) - offset
        yield Reason(weight, "kept", f"Your play gives up the {points_named(kept)}, which the best play keeps.")


def _anchor(played: Facts, best: Facts) -> Reasons:
    def worth(facts: Facts) -> int:
        return max((_ANCHOR_WORTH[point] for point in facts.anchors), default=0)

    if worth(best) <= worth(played) or best.their_rearmost > FAR_HOME:
        return
    point = max(best.anchors, key=_ANCHOR_WORTH.__getitem__)
    if best.before.mover[point] > 1:
        sentence = f"Your play gives up your anchor on the {point} point, which the best play keeps."
    else:
        sentence = f"The best play makes an anchor on the {point} point, a safe spot in your opponent’s home board."
    yield Reason(worth(best) - worth(played) / 2, "back", sentence)


def _prime(played: Facts, best: Facts) -> Reasons:
    if best.prime > max(played.prime, 2):
        row = f"After the best play you block your opponent with {best.prime} points in a row"
        sentence = f"{row}, not {played.prime}." if played.prime > 1 else f"{row}."
        yield Reason((best.prime - 2) * (2 + best.prime - played.prime), "block", sentence)


def _entering(played: Facts, best: Facts) -> Reasons:
    if best.after.opponent[BAR] and played.after.opponent[BAR] and best.home_points > max(played.home_points, 1):
        stuck, other = best.home_points**2, played.home_points**2
        fail = f"After the best play, {stuck} of 36 rolls fail to bring your opponent in from the bar"
        yield Reason(0.8 * (stuck - other), "block", f"{fail}, not {other}.")


def _escape(played: Facts, best: Facts) -> Reasons:
    wall = best.their_prime
    row = f"your opponent’s {len(wall)} points in a row"
    if len(wall) > 2 and best.trapped < played.trapped:
        left = f"Your play leaves {counted(played.trapped, 'checker')} behind {row}"
        yield Reason(3 * len(wall), "back", f"{left}; the best play leaves {best.trapped or 'none'}.")
    elif len(wall) > 3 and best.mine[edge := wall[-1] + 1] and not played.mine[edge] and edge < BAR:
        reach = f"The best play has a checker on the {edge} point, at the edge of {row}"
        yield Reason(len(wall), "back", f"{reach}; yours does not.")
    if best.back_checkers < played.back_checkers and not played.mine[BAR]:
        if best.back_checkers:
            left = f"leaves {counted(best.back_checkers, 'checker')} in your opponent’s home board"
            yield Reason(4, "back", f"The best play {left}, not {played.back_checkers}.")
        else:
            out = "The best play leaves no checker in your opponent’s home board"
            yield Reason(7, "back", f"{out}; yours leaves {played.back_checkers} there.")


def _split(played: Facts, best: Facts) -> Reasons:
    spread = [point for point in range(FAR_HOME - 1, BAR) if best.mine[point]]
    together = [point for point in range(FAR_HOME - 1, BAR + 1) if played.mine[point]]
    if (
        together in ([23], [24])
        and together[0] in played.points
        and best.before.mover[together[0]] > 1
        and len(spread) > 1
    ):
        split = f"The best play splits your back checkers to the {points_named(spread)}"
        yield Reason(5, "back", f"{split}; yours leaves them together on the {together[0]} point.")


def _race(played: Facts, best: Facts) -> Reasons:
    if best.lead != played.lead:
        return
    lead, last, other = best.lead, rearmost(best.mine), rearmost(played.mine)
    standing = f"You {'lead' if lead > 0 else 'trail'} the race by {counted(abs(lead), 'pip')} after this roll"
    if lead > 0 and played.after.has_contact and not best.after.has_contact:
        yield Reason(14, "race", f"{standing}, and the best play gets past all your opponent’s checkers.")
    elif lead < 0 and best.after.has_contact and not played.after.has_contact:
        yield Reason(14, "race", f"{standing}, and your play gives up every chance to hit.")
    elif lead >= _CLEAR_LEAD and last < other < BAR and other > HOME and best.after.has_contact:
        yield Reason(5, "race", f"{standing}, and the best play moves on from the {other} point; yours stays.")
    elif lead <= -_CLEAR_LEAD and other < last < BAR and last > 12 and best.after.has_contact:
        yield Reason(6, "race", f"{standing}, and the best play waits back on the {last} point; yours does not.")


def _waiting(played: Facts, best: Facts) -> Reasons:
    last, other = rearmost(best.mine), rearmost(played.mine)
    ahead, fewer = (sum(best.after.opponent[across(point) + 1 :]) for point in (last, other))
    if other < last < BAR and last >= FAR_HOME and best.back_checkers < 3 and ahead >= fewer + 4 and not played.hits:
        waits = f"The best play waits on the {last} point, which {ahead} of your opponent’s checkers must still pass"
        yield Reason(3.6, "race", f"{waits}; yours does not.")


def _structure(played: Facts, best: Facts) -> Reasons:
    if played.buried > best.buried and best.outside and played.buried > sum(best.before.mover[1:3]):
        deep = f"Your play leaves {counted(played.buried, 'checker')} deep on your two lowest points"
        sentence = f"{deep}; the best play leaves {best.buried or 'none'} there."
        yield Reason(5 * (played.buried - best.buried), "shape", sentence)
    tallest = max(range(1, BAR), key=lambda point: (played.mine[point] - best.mine[point] > 0) * played.mine[point])
    high, low = played.mine[tallest], best.mine[tallest]
    if high > max(4, low) and high >= max(best.mine[1:BAR]) and low > 1 and best.outside:
        stack = f"Your play leaves {high} checkers stacked on the {tallest} point"
        yield Reason((high - 3) * (high - low) * 1.2, "shape", f"{stack}; the best play leaves {low}.")


def _attack(played: Facts, best: Facts) -> Reasons:
    has_target = best.after.opponent[BAR] and best.home_points < HOME and best.anchors == played.anchors
    if has_target and best.in_zone > max(played.in_zone, 8) and best.buried <= played.buried and best.outside:
        near = f"The best play has {best.in_zone} checkers on the {ZONE} point or lower, ready to attack"
        yield Reason(3 + best.in_zone - played.in_zone, "shape", f"{near}; yours has {played.in_zone}.")


def _bearing_off(played: Facts, best: Facts) -> Reasons:
    off, other = (facts.mine[OFF] - facts.before.mover[OFF] for facts in (best, played))
    if off > other:
        sentence = f"The best play bears off {counted(off, 'checker')}; yours bears off {other or 'none'}."
        yield Reason((6 if best.before.has_contact else 12) * (off - other), "off", sentence)


def _coming_home(played: Facts, best: Facts) -> Reasons:
    if best.outside < played.outside:
        left = f"The best play leaves {counted(best.outside, 'checker')} still to come home"
        yield Reason(8, "home", f"{left}, not {played.outside}.")
    elif best.crossovers < played.crossovers:
        left = f"After the best play, getting home takes {counted(best.crossovers, 'crossing')} into a new quarter"
        yield Reason(6, "home", f"{left} of the board, not {played.crossovers}.")
    wasted, other = (sum(facts.mine[point] * (HOME - point) for point in range(1, HOME)) for facts in (played, best))
    if best.outside and played.outside and wasted > other:
        spent = f"Your play spends {counted(wasted - other, 'more pip')} inside your home board"
        yield Reason(4 + wasted - other, "waste", f"{spent}, while checkers are still outside.")


def _gaps(played: Facts, best: Facts) -> Reasons:
    gaps, other = (
        [point for point in range(1, rearmost(facts.mine)) if not facts.mine[point]] for facts in (played, best)
    )
    if (
        not (played.outside or best.outside)
        and played.mine[OFF] == best.mine[OFF]
        and len(other) < len(gaps)
        and rearmost(played.mine) <= rearmost(best.mine)
    ):
        filled = set(gaps) - set(other)
        yield Reason(4, "gaps", f"Your play leaves the {points_named(filled)} empty; the best play does not.")


_Finder = Callable[[Facts, Facts], Reasons]
_WITH_CONTACT: tuple[_Finder, ...] = (
    *(_hits, _shots, _points, _anchor, _prime, _entering),
    *(_escape, _split, _race, _waiting, _structure, _attack, _bearing_off),
)
_IN_A_RACE: tuple[_Finder, ...] = (_bearing_off, _coming_home, _gaps)
