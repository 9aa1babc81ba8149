"""How each day's puzzle went."""

from barpoint.storage.library import Dated, FactType, Library

PUZZLES = FactType("puzzles", Dated.load, Dated.dump, min)
"""By day since 1970, 1 if the answer was right. The first answer stands."""


async def read_puzzle_results(library: Library) -> dict[int, bool]:
    facts = await library.facts(PUZZLES)
    return {int(day): fact.value == 1 for day, fact in facts.items() if day.isdecimal() and len(day) < 9}


async def save_puzzle_result(library: Library, now: int, day: int, is_right: bool) -> None:
    await library.add(PUZZLES, str(day), Dated(now, int(is_right)))
