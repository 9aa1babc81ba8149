"""A kind of fact: where it is stored, its format, and how two copies of one merge."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from barpoint.formats.fields import check_version, get, parse_json
from barpoint.storage.database import Transaction

T = TypeVar("T")
MAX_DATED_CHARS = 1_000_000


@dataclass(frozen=True)
class FactType(Generic[T]):
    store: str
    load: Callable[[str], T]
    """Raises a BarpointError for damaged text, and checks its version."""
    dump: Callable[[T], str]
    merge: Callable[[T, T], T]
    """Commutative and idempotent."""

    async def add(self, transaction: Transaction, key: str, value: T) -> bool:
        """Merge a value with the stored one, and say whether that gained anything."""
        stored = await transaction.load(self.store, key, self.load)
        merged = value if stored is None else self.merge(stored, value)
        if merged != stored:
            transaction.put(self.store, key, self.dump(merged))
        return merged != stored


class Dated(NamedTuple):
    """A JSON value and when it was set. Its reader checks its shape, since a backup may hold anything."""

    updated: int
    text: str

    @property
    def value(self) -> Any:
        return json.loads(self.text)


def dated(store: str, version: int = 1, merge: Callable[[Dated, Dated], Dated] = max) -> FactType[Dated]:
    """Of two values the later stands, or with `merge=min` the earlier."""

    def load(text: str) -> Dated:
        data = parse_json(text, MAX_DATED_CHARS)
        check_version(data, version)
        return Dated(get(data, "updated", int), json.dumps(data.get("value")))

    def dump(fact: Dated) -> str:
        return json.dumps({"version": version, "updated": fact.updated, "value": fact.value})

    return FactType(store, load, dump, merge)
