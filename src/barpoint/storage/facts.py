"""A kind of fact: where it is stored, its format, and how two copies of one merge."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from barpoint.formats.fields import check_version, parse_json, structure
from barpoint.storage.database import Transaction

T = TypeVar("T")


@dataclass(frozen=True)
class FactType(Generic[T]):
    store: str
    load: Callable[[str], T]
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
    updated: int
    value: int

    @classmethod
    def load(cls, text: str) -> "Dated":
        check_version(data := parse_json(text, 1000), 1)
        return structure(cls, data)

    def dump(self) -> str:
        return json.dumps({"version": 1, **self._asdict()})
