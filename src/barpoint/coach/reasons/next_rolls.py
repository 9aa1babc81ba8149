"""Reasons that lie in the next roll of either side. With contact, only the engine can find them."""

from barpoint.coach.facts import MIDPOINT
from barpoint.coach.reasons.comparison import Outcome, Reason, Reasons, Topic, rolls_listed
from barpoint.coach.replies import Tactic
from barpoint.coach.shots import count_shots
from barpoint.rules.dice import ROLLS
from barpoint.rules.plays import legal_plays
from barpoint.rules.position import CHECKERS, OFF, Position
from barpoint.text import t

_FEWEST_ROLLS = 3
# The opponent moves first and may spoil it.
_OWN_ROLL_SHARE = 0.6
_ALLOWED = {
    Tactic.POINT_ON_BLOT: t(
        "After your play, your opponent would make a point on your blot with {ways} of 36 rolls, such as {rolls}. "
        "The best play cuts that to {other}."
    ),
    Tactic.ANCHOR: t(
        "After your play, your opponent would make a new anchor with {ways} of 36 rolls, such as {rolls}. "
        "The best play cuts that to {other}."
    ),
    Tactic.ESCAPE: t(
        "After your play, your opponent would run a back checker with {ways} of 36 rolls, such as {rolls}. "
        "The best play cuts that to {other}."
    ),
    Tactic.MAKE_POINT: t(
        "After your play, your opponent would make a new point with {ways} of 36 rolls, such as {rolls}. "
        "The best play cuts that to {other}."
    ),
}
_PREPARED = {
    Tactic.MAKE_POINT: t("After the best play, you would make a new point with {ways} of 36 rolls instead of {other}."),
    Tactic.HIT: t("After the best play, you threaten to hit with {ways} of 36 rolls instead of {other}."),
    Tactic.ESCAPE: t("After the best play, you would run a back checker with {ways} of 36 rolls instead of {other}."),
}


def their_replies(played: Outcome, best: Outcome) -> Reasons:
    """Good replies that the best play takes away."""
    more, fewer = played.their_rolls, best.their_rolls
    for tactic, sentence in _ALLOWED.items():
        count, other, rolls = more.ways(tactic), fewer.ways(tactic), more.ahead_of(fewer, tactic)
        if count >= other + _FEWEST_ROLLS and rolls:
            weight = more.worth(tactic) - fewer.worth(tactic)
            share = {Tactic.POINT_ON_BLOT: 0.55, Tactic.MAKE_POINT: 0.5}.get(tactic, 0.75)
            # A roll that now hits instead is still a good roll, so it does not count as taken away.
            if len(best.hits) <= len(played.hits):
                weight -= max(fewer.worth(Tactic.HIT) - more.worth(Tactic.HIT), 0)
            # Pointing on a blot is one way to hit it, and beside a count of shots would say the same twice.
            topic = Topic.SAFETY if tactic is Tactic.POINT_ON_BLOT else Topic.THREAT
            yield Reason(share * weight, topic, sentence.fill(ways=count, other=other, rolls=rolls_listed(rolls)))


def own_next_roll(played: Outcome, best: Outcome) -> Reasons:
    """Good rolls that the best play prepares. What the other play has done already is no gain."""
    if played.hits != best.hits:
        return
    is_blocked = len(best.their_prime) > 3 or best.back_checkers == 1
    is_a_gain = {
        Tactic.MAKE_POINT: not any(point < MIDPOINT for point in played.points - best.points),
        Tactic.HIT: best.chances.win_gammon >= played.chances.win_gammon,
        Tactic.ESCAPE: is_blocked and played.back_checkers == best.back_checkers and played.anchors == best.anchors,
    }
    for tactic, sentence in _PREPARED.items():
        ways, other = best.my_rolls.ways(tactic), played.my_rolls.ways(tactic)
        if is_a_gain[tactic] and ways >= max(other + _FEWEST_ROLLS, 1.2 * other):
            weight = best.my_rolls.worth(tactic) - played.my_rolls.worth(tactic)
            share = _OWN_ROLL_SHARE * (0.6 if tactic is Tactic.HIT else 1)
            yield Reason(share * weight, Topic.PLAN, sentence.fill(ways=ways, other=other))


def later_misses(played: Outcome, best: Outcome) -> Reasons:
    """In a bear-off, the rolls that will take off fewer than two checkers next turn."""
    if played.outside or best.outside or played.mine[OFF] != best.mine[OFF]:
        return
    many, few = _misses(played.after), _misses(best.after)
    if many > few:
        sentence = t(
            "After your play, you would leave an extra checker on the board next turn with {ways} of 36 rolls. The "
            "best play cuts that to {other}.",
            ways=many,
            other=few,
        )
        yield Reason(3 + (many - few) / 4, Topic.PLAN, sentence)


def _misses(position: Position) -> int:
    wanted = min(position.mover[OFF] + 2, CHECKERS)
    return sum(
        ways for dice, ways in ROLLS if all(play.position.mover[OFF] < wanted for play in legal_plays(position, dice))
    )


def later_shots(played: Outcome, best: Outcome) -> Reasons:
    """On the way home, the rolls that will leave a shot next turn."""
    if played.back_checkers or best.back_checkers or best.lead < -20 or played.shots or best.shots:
        return
    many, few = (
        sum(reply.ways for reply in each.my_rolls.replies if reply.play and count_shots(reply.play.position))
        for each in (played, best)
    )
    if many > few:
        sentence = t(
            "After your play, you would leave a shot next turn with {ways} of 36 rolls. The best play cuts that to "
            "{other}.",
            ways=many,
            other=few,
        )
        yield Reason(1 + 0.8 * (many - few), Topic.SAFETY, sentence)
