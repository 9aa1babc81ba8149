"""Which lessons were passed, where the player left off, and how each day's puzzle went."""

from collections.abc import Mapping
from typing import NamedTuple

from barpoint.storage.facts import dated
from barpoint.storage.library import Library

LESSONS = dated("lessons")
"""`passed <key>` is true, and `last open` is the argument of a `#learn=` address."""
PUZZLES = dated("puzzles", merge=min)
"""By day since 1970, whether the answer was right. The first answer stands."""
_PASSED, _LAST_OPEN = "passed ", "last open"


class Progress(NamedTuple):
    passed: frozenset[str] = frozenset()
    last_open: str = ""


async def read_progress(library: Library) -> Progress:
    facts = await library.facts(LESSONS)
    passed = frozenset(key.removeprefix(_PASSED) for key in facts if key.startswith(_PASSED))
    return Progress(passed, str(facts[_LAST_OPEN].value) if _LAST_OPEN in facts else "")


async def save_progress(library: Library, now: int, last_open: str, passed: str = "") -> None:
    if passed:
        await library.set(LESSONS, _PASSED + passed, True, now)
    await library.set(LESSONS, _LAST_OPEN, last_open, now)


async def read_puzzle_results(library: Library) -> dict[int, bool]:
    facts = await library.facts(PUZZLES)
    return {int(day): fact.value is True for day, fact in facts.items() if day.isdecimal() and len(day) < 9}


async def save_puzzle_result(library: Library, now: int, day: int, is_right: bool) -> None:
    await library.set(PUZZLES, str(day), is_right, now)


def streak(results: Mapping[int, bool], today: int) -> range:
    """The days in a row on which the puzzle was answered. It is not broken until today is over."""
    end = first = today + (today in results)
    while first - 1 in results:
        first -= 1
    return range(first, end)
