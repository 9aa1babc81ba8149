"""Every match as the player's progress sees it, and the sums of their losses, kept as running totals.

Each write of a match or its records notes the id on UNCOUNTED in the same transaction. Here such a match is taken out
of the totals as it was counted and put in as it now is, in one transaction with the removal of the note. So reading
costs what has changed, and not what is stored.
"""

import json
import zlib
from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass, field
from functools import partial

from barpoint.coach.leaks.groupings import RULES_VERSION
from barpoint.coach.leaks.sums import Sums, summed, sums_from_data, sums_to_data
from barpoint.storage.attachments import fields_of
from barpoint.storage.database import StorageError, Transaction
from barpoint.storage.library import Library
from barpoint.storage.object_stores import CAREER, COUNTED, SUMMARIES, UNCOUNTED
from barpoint.storage.outings import SOURCES, Outing, outing_of
from barpoint.storage.preferences import Preferences

_LAYOUT = 1
_NAME = "career"
_BATCH = 40


@dataclass
class Career:
    outings: dict[str, Outing] = field(default_factory=dict)
    total: Sums = field(default_factory=Sums)

    @property
    def newest_first(self) -> list[Outing]:
        return sorted(self.outings.values(), key=lambda outing: (outing.played, outing.id), reverse=True)


class _UnusableError(Exception):
    """The totals are missing, damaged, or were made for other screen names or other definitions."""


async def read_career(library: Library, preferences: Preferences) -> Career:
    """Brings the totals up to date first. It can be cut short, and goes on from there the next time."""
    try:
        try:
            return await _settled(library, preferences)
        except _UnusableError:
            ids = await _names_on(library, SUMMARIES)
            await library.change(partial(_start_again, ids, preferences), quietly=True)
            return await _settled(library, preferences)
    except (StorageError, _UnusableError):  # The device is full, or another tab has just changed the screen names.
        return await counted_afresh(library, preferences)


async def counted_afresh(library: Library, preferences: Preferences) -> Career:
    """The same from every match, with nothing stored."""
    career, ids = Career(), await _names_on(library, SUMMARIES)
    for start in range(0, len(ids), _BATCH):
        await _count(Transaction(library.database), career, ids[start : start + _BATCH], preferences)
    return career


async def sums_of(library: Library, outings: Sequence[Outing], preferences: Preferences) -> AsyncIterator[list[Sums]]:
    """The player's sums in each of these counted matches, a batch at a time."""
    for start in range(0, len(outings), _BATCH):
        transaction, ids = Transaction(library.database), [each.id for each in outings[start : start + _BATCH]]
        await transaction.fetch((COUNTED, match_id) for match_id in ids)
        batch = []
        for match_id in ids:
            try:
                batch.append(await _as_counted(transaction, match_id))
            except _UnusableError:
                found = await outing_of(transaction, match_id, preferences)
                batch.append(found[1] if found else Sums())
        yield batch


async def _settled(library: Library, preferences: Preferences) -> Career:
    while True:
        ids = await _names_on(library, UNCOUNTED, _BATCH)
        career = await library.change(partial(_settle, ids, preferences), quietly=True)
        if len(ids) < _BATCH:
            return career


async def _settle(ids: list[str], preferences: Preferences, transaction: Transaction) -> Career:
    career = _load(await transaction.get(CAREER, _NAME) or "", preferences)
    if ids:
        await _count(transaction, career, ids, preferences)
        transaction.put(CAREER, _NAME, _dump(career, preferences))
    return career


async def _start_again(ids: list[str], preferences: Preferences, transaction: Transaction) -> None:
    """Another tab may have counted a match since `ids` were listed, so those in the old totals are noted too."""
    rows = fields_of((await transaction.get(CAREER, _NAME) or "").partition(" ")[2]).get("outings")
    for match_id in (*ids, *(rows if isinstance(rows, dict) else ())):
        transaction.put(UNCOUNTED, match_id, "")
    transaction.put(CAREER, _NAME, _dump(Career(), preferences))


async def _count(transaction: Transaction, career: Career, ids: list[str], preferences: Preferences) -> None:
    await transaction.fetch((shelf, match_id) for match_id in ids for shelf in (*SOURCES, COUNTED, UNCOUNTED))
    gone, come = [], []
    for match_id in ids:
        if (old := career.outings.pop(match_id, None)) and old.is_counted:
            gone.append(await _as_counted(transaction, match_id))
        transaction.put(UNCOUNTED, match_id, None)
        transaction.put(COUNTED, match_id, None)
        if found := await outing_of(transaction, match_id, preferences):
            career.outings[match_id], sums = found
            if sums.matches:
                come.append(sums)
                transaction.put(COUNTED, match_id, _sealed(sums_to_data(sums)))
    career.total = summed([career.total, *come]) - summed(gone)


async def _as_counted(transaction: Transaction, match_id: str) -> Sums:
    return sums_from_data(json.loads(_unsealed(await transaction.get(COUNTED, match_id) or "")))


async def _names_on(library: Library, shelf: str, limit: int = 0) -> list[str]:
    return [name for name, _ in await library.database.scan(shelf, None, limit)]


def _basis(preferences: Preferences) -> list[object]:
    return [_LAYOUT, RULES_VERSION, *sorted(preferences.screen_names)]


def _dump(career: Career, preferences: Preferences) -> str:
    return _sealed({"basis": _basis(preferences), "total": sums_to_data(career.total), "outings": career.outings})


def _load(text: str, preferences: Preferences) -> Career:
    data = json.loads(_unsealed(text))
    if data.get("basis") != _basis(preferences):
        raise _UnusableError
    return Career({name: Outing._make(row) for name, row in data["outings"].items()}, sums_from_data(data["total"]))


def _sealed(data: object) -> str:
    """A checksum vouches for a thousand rows sooner than checking each would."""
    text = json.dumps(data, separators=(",", ":"))
    return f"{zlib.crc32(text.encode())} {text}"


def _unsealed(text: str) -> str:
    checksum, _, body = text.partition(" ")
    if checksum != str(zlib.crc32(body.encode(errors="replace"))):
        raise _UnusableError
    return body
