"""Numbers and lists as they are said."""

from collections.abc import Iterable


def counted(number: int, noun: str) -> str:
    return f"{number or 'no'} {noun}{'' if number == 1 else 's'}"


def percent(chance: float) -> str:
    """A whole percentage, which reads as 0% or 100% only when it is as good as certain."""
    if 0.00005 < chance < 0.005:
        return "under 1%"
    if 0.995 <= chance < 0.99995:
        return "over 99%"
    return f"{round(100 * chance)}%"


def points_named(points: Iterable[int]) -> str:
    """`5 point`, or `7, 5 and 4 points`."""
    *others, last = map(str, sorted(points, reverse=True))
    return f"{', '.join(others)} and {last} points" if others else f"{last} point"


def signed(equity: float) -> str:
    return f"{equity:+.3f}".replace("-", "−")
