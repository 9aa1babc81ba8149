"""Kinds of position. Each position has exactly one: the first that fits, in the order of `position_kind`."""

from barpoint.coach.facts import FAR_BAR_POINT, FAR_HOME, ZONE, anchors_of, back_checkers, closed_points, longest_prime
from barpoint.coach.terms import Kind
from barpoint.rules.position import BAR, HOME, OFF, Position, Side, pips, rearmost
from barpoint.text import t


class PositionKind(Kind):
    OPENING = t("Opening")
    MIDDLE_GAME = t("Middle game")
    BLITZ = t("Blitz")
    AGAINST_A_BLITZ = t("Against a blitz")
    PRIME = t("One side primed")
    PRIME_AGAINST_PRIME = t("Prime against prime")
    HOLDING_GAME = t("Holding game")
    BACK_GAME = t("Back game")
    AGAINST_A_BACK_GAME = t("Against a back game")
    BREAKING_CONTACT = t("Breaking contact")
    BEARING_IN = t("Bearing in against contact")
    BEAR_OFF_WITH_CONTACT = t("Bear-off with contact")
    WAITING_FOR_A_SHOT = t("Waiting for a shot")
    CONTAINMENT = t("Containing a late hit")
    RACE = t("Race")
    BEAR_OFF = t("Bear-off")


_BACK_GAME_DEFICIT = 50
_PRIME = 4
_OWN_SIDE = 12
_ADVANCED = range(FAR_BAR_POINT, 23)


def position_kind(position: Position, is_opening: bool = False) -> PositionKind:
    """For the mover. README.md states the definitions."""
    mine, theirs, turned = position.mover, position.opponent, position.turned()
    if not position.has_contact:
        return PositionKind.BEAR_OFF if rearmost(mine) <= HOME else PositionKind.RACE
    primes = sum(len(longest_prime(each)) >= _PRIME for each in (position, turned))
    fits = {
        PositionKind.CONTAINMENT: any(side[OFF] and rearmost(side) > HOME for side in (mine, theirs)),
        PositionKind.BACK_GAME: _is_back_game(position),
        PositionKind.AGAINST_A_BACK_GAME: _is_back_game(turned),
        PositionKind.BEAR_OFF_WITH_CONTACT: rearmost(mine) <= HOME,
        PositionKind.BLITZ: _is_blitz(position),
        PositionKind.AGAINST_A_BLITZ: _is_blitz(turned),
        PositionKind.BEARING_IN: rearmost(mine) <= _OWN_SIDE and back_checkers(theirs),
        PositionKind.WAITING_FOR_A_SHOT: rearmost(theirs) <= _OWN_SIDE and back_checkers(mine),
        PositionKind.PRIME_AGAINST_PRIME: primes == 2,
        PositionKind.PRIME: primes == 1,
        PositionKind.OPENING: is_opening,
        PositionKind.BREAKING_CONTACT: not (back_checkers(mine) or back_checkers(theirs)),
        PositionKind.HOLDING_GAME: _is_holding(mine, theirs) or _is_holding(theirs, mine),
    }
    return next((kind for kind, is_so in fits.items() if is_so), PositionKind.MIDDLE_GAME)


def _deep_anchors(side: Side) -> int:
    """Those in the opponent's home board."""
    return sum(point >= FAR_HOME for point in anchors_of(side))


def _is_back_game(position: Position) -> bool:
    return _deep_anchors(position.mover) > 1 and pips(position.mover) - pips(position.opponent) >= _BACK_GAME_DEFICIT


def _is_blitz(position: Position) -> bool:
    attacker, defender = position.mover, position.opponent
    has_means = closed_points(attacker) + min(defender[BAR], 2) >= 4 and sum(attacker[1 : ZONE + 1]) >= 8
    return bool(defender[BAR]) and has_means and not _deep_anchors(defender)


def _is_holding(holder: Side, other: Side) -> bool:
    if not back_checkers(other):
        return bool(anchors_of(holder))
    return all(any(point in _ADVANCED for point in anchors_of(side)) for side in (holder, other))
