"""Finding a player in a match by the names that they go by."""

from collections.abc import Collection
from functools import lru_cache


def seats_of(players: tuple[str, str], names: Collection[str]) -> list[int]:
    """The seats that go by one of a player's names. Case and spacing count only where they tell the two apart."""
    wanted = {plain_name(name) for name in names}
    alike = [seat for seat in (0, 1) if plain_name(players[seat]) in wanted]
    is_told_apart = len(alike) == 2 and plain_name(players[0]) == plain_name(players[1])
    return ([seat for seat in alike if players[seat] in names] if is_told_apart else None) or alike


@lru_cache(maxsize=4096)
def plain_name(name: str) -> str:
    return " ".join(name.casefold().split())
