"""Whether one copy of a match's log has gone further than another."""

import hashlib
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple


class Edit(NamedTuple):
    """A change made on purpose to what a log held, such as a move taken back. Offsets count characters."""

    start: int
    removed: str
    inserted: int
    length: int
    """Of the log before it."""


class Relation(Enum):
    SAME = auto()
    AHEAD = auto()
    BEHIND = auto()
    FORKED = auto()


class Lineage(NamedTuple):
    """A log, and the edits that tell a correction of it from a stale or diverged copy."""

    log: str
    edits: tuple[Edit, ...] = ()

    def relation_to(self, other: "Lineage") -> Relation:
        if self == other:
            return Relation.SAME
        if self._contains(other):
            return Relation.AHEAD
        return Relation.BEHIND if other._contains(self) else Relation.FORKED

    def rewritten(self, log: str) -> "Lineage":
        start = shared_length(self.log, log)
        end = shared_length(self.log[start:][::-1], log[start:][::-1])
        edit = Edit(start, self.log[start : len(self.log) - end], len(log) - start - end, len(self.log))
        return Lineage(log, (*self.edits, edit))

    def _contains(self, earlier: "Lineage") -> bool:
        if self.edits[: len(earlier.edits)] != earlier.edits:
            return False
        log = self.log
        for start, removed, inserted, length in reversed(self.edits[len(earlier.edits) :]):
            log = (log[:start] + removed + log[start + inserted :])[:length]
        return begins_with(log, earlier.log)


def short_hash(*facts: object) -> str:
    return hashlib.sha256(ascii(facts).encode()).hexdigest()[:16]


def shared_length(one: Sequence[object], other: Sequence[object]) -> int:
    """How many items they begin with alike."""
    return next((at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), min(len(one), len(other)))


def begins_with(log: str, start: str) -> bool:
    """By whole words."""
    return not start or f"{log} ".startswith(f"{start} ")
