"""Which rolls hit a blot, counted without listing every play."""

from barpoint.rules.dice import ROLLS, Dice
from barpoint.rules.plays import Step, sources, stepped
from barpoint.rules.position import BAR, Position, across


def count_shots(position: Position) -> int:
    """How many of the 36 rolls let the opponent hit one of the mover's blots with a legal play."""
    return sum(ways for ways, _ in shots_by_roll(position))


def shots_by_roll(position: Position) -> list[tuple[int, set[int]]]:
    """For each roll that hits: its ways in 36, and the mover's points on which it can hit."""
    if not position.has_contact or 1 not in position.mover[1:BAR]:
        return []
    shooter = position.turned()
    found = ((ways, _reached(shooter, dice)) for dice, ways in ROLLS)
    hit = ((ways, {across(point) for point in points if _is_blot(shooter, point)}) for ways, points in found)
    return [(ways, points) for ways, points in hit if points]


def _is_blot(position: Position, point: int) -> bool:
    return point > 0 and position.opponent[across(point)] == 1


def _reached(position: Position, dice: Dice) -> set[int]:
    """Every point on which some legal play of the roll lands or touches down."""
    high, low = dice
    return _reached_by_doubles(position, high) if high == low else _reached_by_two_dice(position, high, low)


def _reached_by_two_dice(position: Position, high: int, low: int) -> set[int]:
    reached: set[int] = set()
    for first, second in ((high, low), (low, high)):
        for source in sources(position, first):
            if onward := sources(stepped(position, Step(source, first)), second):
                reached.update([source - first], (point - second for point in onward))
    # Where only one die can be played, it must be the larger.
    return (
        reached
        or {source - high for source in sources(position, high)}
        or {source - low for source in sources(position, low)}
    )


def _reached_by_doubles(position: Position, die: int) -> set[int]:
    starts = {point for point in range(1, BAR) if position.mover[point]}
    reached: set[int] = set()
    if position.mover[BAR]:
        if position.opponent[die] > 1:
            return reached
        reached.add(BAR - die)
        starts.add(BAR - die)
    for point in starts:
        for _ in range(4 - position.mover[BAR]):
            point -= die
            if point < 1 or position.opponent[across(point)] > 1:
                break
            reached.add(point)
    return reached
