"""The one thing on the board that most speaks for a cube verdict: the race, a prime, an attack or an anchor."""

from collections.abc import Iterator

from barpoint.coach.facts import (
    ADVANCED_ANCHORS,
    FAR_BAR_POINT,
    anchors_of,
    back_checkers,
    closed_points,
    longest_prime,
)
from barpoint.coach.reasons.cube_question import CubeQuestion
from barpoint.coach.shots import shots_by_roll
from barpoint.rules.position import BAR, CHECKERS, HOME, OFF, Position, pips, rearmost
from barpoint.text import Message, t

_Facts = Iterator[tuple[float, Message]]
"""Each with a guess at how much it counts."""

# Leads in the race, as shares of the doubler's pips.
_CLOSE, _DOUBLING_LEAD = 0.04, 0.08

# Each is said first to the doubler, then to the player who is doubled.
_PRIMED = (
    t("Your opponent is stuck behind {points} points in a row."),
    t("You are stuck behind {points} points in a row."),
)
_ON_THE_BAR = (
    t("Your opponent is on the bar against a {points}-point board."),
    t("You are on the bar against a {points}-point board."),
)
_SHOTS = t("You can hit a blot with {ways} of 36 rolls."), t("Your opponent can hit a blot with {ways} of 36 rolls.")
_ANCHOR = (
    t("Your opponent’s anchor on your {point} point keeps them in the game."),
    t("Your anchor on the {point} point keeps you in the game."),
)
_BACK = (
    t("You still have {count} back checker to bring home.", "You still have {count} back checkers to bring home."),
    t("Your opponent still has {count} back checker.", "Your opponent still has {count} back checkers."),
)


def board_fact(cube: CubeQuestion) -> Message | None:
    facts = _for_doubler(cube) if cube.favours_doubler else _for_taker(cube)
    return max(facts, key=lambda fact: fact[0], default=(0, None))[1]


def _for_doubler(cube: CubeQuestion) -> _Facts:
    position = cube.state.position
    lead = _lead(position)
    if _is_counted_in_rolls(position):
        if position.mover[OFF] >= position.opponent[OFF]:
            yield 1, _checkers_left(cube)
    elif lead > _DOUBLING_LEAD:
        yield min(50 * lead, 7), _race(cube)
    if not position.has_contact:
        return
    prime, home, on_bar = len(longest_prime(position)), closed_points(position.mover), position.opponent[BAR]
    if prime >= 4:
        yield 2.5 * (prime - 2), _PRIMED[cube.is_answer].fill(points=prime)
    if on_bar and home >= 3:
        weight = 1.6 * home + 2 * on_bar - 2 * bool(anchors_of(position.opponent))
        yield weight, _ON_THE_BAR[cube.is_answer].fill(points=home)
    # Blots that the taker has already brought out of the doubler's home lose most by a hit.
    shots = sum(ways for ways, points in shots_by_roll(position.turned()) if min(points) <= FAR_BAR_POINT)
    if shots >= 11:
        yield shots * (1 + home) / 12, _SHOTS[cube.is_answer].fill(ways=shots)


def _for_taker(cube: CubeQuestion) -> _Facts:
    position = cube.state.position
    lead = _lead(position)
    if _is_counted_in_rolls(position):
        if position.opponent[OFF] >= position.mover[OFF]:
            yield 1, _checkers_left(cube)
    elif lead <= (_CLOSE if position.has_contact else _DOUBLING_LEAD):
        yield min(3 - 30 * lead, 6), _race(cube)
    if not position.has_contact:
        return
    if anchors := [point for point in anchors_of(position.opponent) if point + rearmost(position.mover) > BAR]:
        is_advanced, point = anchors[0] in ADVANCED_ANCHORS, anchors[0] if cube.is_answer else BAR - anchors[0]
        if is_advanced or cube.is_answer:
            yield 5 if is_advanced else 2, _ANCHOR[cube.is_answer].fill(point=str(point))
    if back := back_checkers(position.mover):
        yield min(back, 2) + len(longest_prime(position.turned())), _BACK[cube.is_answer].fill(count=back)


def _lead(position: Position) -> float:
    return pips(position.opponent) / max(pips(position.mover), 1) - 1


def _is_counted_in_rolls(position: Position) -> bool:
    """Late in a bear-off, pips say little."""
    is_home = max(rearmost(position.mover), rearmost(position.opponent)) <= HOME
    return is_home and pips(position.mover) < 3 * (CHECKERS - position.mover[OFF])


def _race(cube: CubeQuestion) -> Message:
    board = cube.state.seen_by(cube.state.actor)
    if -_CLOSE <= _lead(cube.state.position) <= _DOUBLING_LEAD:
        sentence = t("The race is close: your pip count is {mine}, and your opponent’s is {theirs}.")
    elif pips(board.mover) < pips(board.opponent):
        sentence = t("You are ahead in the race: your pip count is {mine}, and your opponent’s is {theirs}.")
    else:
        sentence = t("You are behind in the race: your pip count is {mine}, and your opponent’s is {theirs}.")
    return sentence.fill(mine=pips(board.mover), theirs=pips(board.opponent))


def _checkers_left(cube: CubeQuestion) -> Message:
    board = cube.state.seen_by(cube.state.actor)
    return t(
        "You have {count} checker left to bear off, and your opponent has {other}.",
        "You have {count} checkers left to bear off, and your opponent has {other}.",
        count=CHECKERS - board.mover[OFF],
        other=CHECKERS - board.opponent[OFF],
    )
