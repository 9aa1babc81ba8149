"""Long work done a game at a time, so that a page can draw and take input in between."""

from collections.abc import Generator
from typing import TypeVar

_T = TypeVar("_T")

Stages = Generator[float, None, _T]
"""Yields the share done so far, from 0 to 1, and returns the result."""


def finished(stages: Stages[_T]) -> _T:
    """The result, with no pause on the way."""
    try:
        while True:
            next(stages)
    except StopIteration as stop:
        result: _T = stop.value
        return result


def within(start: float, end: float, stages: Stages[_T]) -> Stages[_T]:
    """The same work, as one part of a larger whole."""
    try:
        while True:
            yield start + (end - start) * next(stages)
    except StopIteration as stop:
        result: _T = stop.value
        return result
