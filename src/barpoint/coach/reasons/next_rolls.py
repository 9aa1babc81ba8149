"""Reasons that lie in the next roll of either side. With contact they need the engine's next_rolls."""

from barpoint.coach.facts import MIDPOINT
from barpoint.coach.reasons.comparison import Comparison, Reason, Reasons, Topic, rolls_listed
from barpoint.coach.reasons.roll_stats import RollStats
from barpoint.coach.replies import Tactic
from barpoint.coach.shots import count_shots
from barpoint.rules.dice import ROLLS
from barpoint.rules.plays import legal_plays
from barpoint.rules.position import CHECKERS, OFF, Position
from barpoint.text import Message, t

_FEWEST_ROLLS = 3
# The opponent moves first and may spoil it.
_OWN_ROLL_SHARE = 0.6


def their_replies(both: Comparison) -> Reasons:
    """Good replies that the best play takes away."""
    if not both.next_rolls:
        return
    loose, tight = (outlook.theirs for outlook in both.next_rolls)
    for tactic in (Tactic.POINT_ON_BLOT, Tactic.ANCHOR, Tactic.ESCAPE, Tactic.MAKE_POINT):
        count, other, rolls = loose.ways(tactic), tight.ways(tactic), loose.ahead_of(tight, tactic)
        if count >= other + _FEWEST_ROLLS and rolls:
            weight = _gap(loose, tight, tactic)
            share = {Tactic.POINT_ON_BLOT: 0.55, Tactic.MAKE_POINT: 0.5}.get(tactic, 0.75)
            # A roll that now hits instead is still a good roll, so it does not count as taken away.
            weight -= max(_gap(tight, loose, Tactic.HIT), 0) * (len(both.best.hits) <= len(both.played.hits))
            # Pointing on a blot is one way to hit it, and beside a count of shots would say the same twice.
            topic = Topic.SAFETY if tactic is Tactic.POINT_ON_BLOT else Topic.THREAT
            yield Reason(share * weight, topic, _allowed(tactic, count, other, rolls_listed(rolls)))


def _gap(more: RollStats, less: RollStats, tactic: Tactic) -> float:
    return more.worth(tactic) - less.worth(tactic)


def _allowed(tactic: Tactic, count: int, other: int, rolls: str) -> Message:
    if tactic is Tactic.POINT_ON_BLOT:
        sentence = t(
            "After your play your opponent would point on a blot with {ways} of 36 rolls, such as {rolls}; "
            "after the best play, with {other}."
        )
    elif tactic is Tactic.ANCHOR:
        sentence = t(
            "After your play your opponent would make a new anchor with {ways} of 36 rolls, such as {rolls}; "
            "after the best play, with {other}."
        )
    elif tactic is Tactic.ESCAPE:
        sentence = t(
            "After your play your opponent would run a back checker with {ways} of 36 rolls, such as {rolls}; "
            "after the best play, with {other}."
        )
    else:
        sentence = t(
            "After your play your opponent would make a new point with {ways} of 36 rolls, such as {rolls}; "
            "after the best play, with {other}."
        )
    return sentence.fill(ways=count, other=other, rolls=rolls)


def own_next_roll(both: Comparison) -> Reasons:
    """Good rolls that the best play prepares. What the other play has done already is no gain."""
    played, best = both.played, both.best
    if not both.next_rolls or played.hits != best.hits:
        return
    poor, rich = (outlook.mine for outlook in both.next_rolls)
    is_blocked = len(best.their_prime) > 3 or best.back_checkers == 1
    prepared = {
        Tactic.MAKE_POINT: not any(point < MIDPOINT for point in played.points - best.points),
        Tactic.HIT: both.better.chances.win_gammon >= both.worse.chances.win_gammon,
        Tactic.ESCAPE: is_blocked and played.back_checkers == best.back_checkers and played.anchors == best.anchors,
    }
    for tactic in filter(prepared.__getitem__, prepared):
        if rich.ways(tactic) >= max(poor.ways(tactic) + _FEWEST_ROLLS, 1.2 * poor.ways(tactic)):
            sentence = _prepared(tactic).fill(ways=rich.ways(tactic), other=poor.ways(tactic))
            share = _OWN_ROLL_SHARE * (0.6 if tactic is Tactic.HIT else 1)
            yield Reason(share * _gap(rich, poor, tactic), Topic.PLAN, sentence)


def _prepared(tactic: Tactic) -> Message:
    if tactic is Tactic.MAKE_POINT:
        return t(
            "The best play places your spare checkers better: {ways} of 36 rolls would make a new point next turn, "
            "not {other}."
        )
    if tactic is Tactic.HIT:
        return t(
            "The best play threatens more: as the checkers stand, you would hit with {ways} of 36 rolls next turn, "
            "not {other}."
        )
    return t("After the best play you would run a back checker with {ways} of 36 rolls next turn, not {other}.")


def later_misses(both: Comparison) -> Reasons:
    """In a bear-off, the rolls that will take off fewer than two checkers next turn."""
    if both.played.outside or both.best.outside or both.played.mine[OFF] != both.best.mine[OFF]:
        return
    many, few = _misses(both.played.after), _misses(both.best.after)
    if many > few:
        sentence = t(
            "After your play, {ways} of your 36 rolls would miss next turn; after the best play, {other}.",
            ways=many,
            other=few,
        )
        yield Reason(3 + (many - few) / 4, Topic.PLAN, sentence)


def _misses(position: Position) -> int:
    wanted = min(position.mover[OFF] + 2, CHECKERS)
    return sum(
        ways for dice, ways in ROLLS if all(play.position.mover[OFF] < wanted for play in legal_plays(position, dice))
    )


def later_shots(both: Comparison) -> Reasons:
    """On the way home, the rolls that will leave a shot next turn."""
    if not both.next_rolls or both.played.back_checkers or both.best.back_checkers or both.best.lead < -20:
        return
    if both.best.shots > both.played.shots:
        return
    many, few = (
        sum(reply.ways for reply in outlook.mine.replies if reply.play and count_shots(reply.play.position))
        for outlook in both.next_rolls
    )
    if many > few and not both.played.shots:
        sentence = t(
            "After your play, {ways} of your 36 rolls would leave a shot next turn; after the best play, {other}.",
            ways=many,
            other=few,
        )
        yield Reason(1 + 0.8 * (many - few), Topic.SAFETY, sentence)
