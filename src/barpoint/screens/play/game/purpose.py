"""What a hinted play does, in one sentence. It says only what can be seen on the board."""

from barpoint.coach.facts import BAR_POINT, FAR_BAR_POINT, FAR_HOME, Facts, back_checkers, points_of
from barpoint.rules.position import BAR, OFF, Position
from barpoint.text import t

_BEST_POINTS = (5, 4, BAR_POINT)


def purpose(before: Position, after: Position) -> str:
    """The weightiest thing that the play does. Empty for a play that does nothing plain."""
    play, taken_off = Facts(before, after), after.mover[OFF] - before.mover[OFF]
    if after.is_finished:
        return t("It wins the game.")
    if gain := before.has_contact and _gain(play):
        return gain
    if taken_off:
        return t("It bears off {count} checker.", "It bears off {count} checkers.", count=taken_off)
    if not before.has_contact:
        return t("It brings your checkers closer to home.") if Facts(before, before).outside else ""
    if not after.has_contact:
        return t("It breaks contact, and the game becomes a race.")
    return _quiet_play(play)


def _gain(play: Facts) -> str:
    """A hit, or a new point."""
    made = play.points - points_of(play.before.mover)
    if len(play.hits) > 1:
        return t("It hits {count} blot.", "It hits {count} blots.", count=len(play.hits))
    if play.hits:
        is_made = play.hits[0] in made
        words = t("It hits on the {point} point and makes it.") if is_made else t("It hits on the {point} point.")
        return words.fill(point=str(play.hits[0]))
    # Only a point that the opponent has still to pass is in their way.
    useful = [point for point in made if point > play.their_rearmost]
    if not useful:
        return ""
    point = min(useful, key=lambda point: abs(min(point, BAR - point) - _BEST_POINTS[0]))
    words = t("It makes an anchor on the {point} point.") if point >= FAR_HOME else t("It makes your {point} point.")
    return words.fill(point=str(point))


def _quiet_play(play: Facts) -> str:
    was, now = play.before.mover, play.mine
    if play.back_checkers < back_checkers(was):
        return t("It runs with a back checker.")
    if not play.shots:
        return t("It leaves no blot that can be hit.")
    if started := [point for point in _BEST_POINTS if (was[point], now[point]) == (0, 1)]:
        return t("It starts your {point} point, which you hope to cover next.", point=str(started[0]))
    if any(was[point] == 2 and now[point] == 1 for point in range(FAR_BAR_POINT, BAR)):
        return t("It splits your back checkers.")
    if any(now[point] > was[point] for point in range(BAR_POINT + 1, 12)) and play.their_rearmost < BAR_POINT:
        return t("It brings a checker down to help make points.")
    return t("It enters from the bar.") if now[BAR] < was[BAR] else ""
