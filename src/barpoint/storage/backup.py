"""Writing a backup of everything stored, and merging one back in."""

from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from dataclasses import asdict
from functools import partial
from typing import Any

from barpoint.errors import BarpointError
from barpoint.formats.fields import Json, damaged
from barpoint.formats.scoring import corrected
from barpoint.storage import friend_games
from barpoint.storage import object_stores as stores
from barpoint.storage.attachments import adapted, attach
from barpoint.storage.backup_file import Entry, count_line, entry_line, header_line, read_backup
from barpoint.storage.collection_store import COLLECTION, HOMEWORK
from barpoint.storage.database import StorageError, Transaction
from barpoint.storage.drills import CARD
from barpoint.storage.facts import FactType
from barpoint.storage.library import Library
from barpoint.storage.match_format import dump_record, load_header, replayed
from barpoint.storage.match_record import Kind, MatchHeader, Outcome
from barpoint.storage.pacing import Pace
from barpoint.storage.preferences import dump_preferences, load_preferences
from barpoint.storage.puzzles import PUZZLES
from barpoint.storage.rollouts import ROLLOUT
from barpoint.storage.stats import leaks_of, read_stats
from barpoint.storage.store import Store
from barpoint.storage.upsert import read_header
from barpoint.text import sentences, t

FACT_TYPES: tuple[FactType[Any], ...] = (CARD, COLLECTION, HOMEWORK, ROLLOUT, PUZZLES)
_BATCH = 100


async def backup_lines(store: Store, now: int) -> AsyncIterator[str]:
    """The text of a backup, many lines at a time."""
    count = 0
    yield header_line(now)
    async for name, rows in _rows(store):
        count += len(rows)
        yield "".join(entry_line(Entry(name, *row)) for row in rows)
    yield count_line(count)


async def _rows(store: Store) -> AsyncIterator[tuple[str, list[tuple[str, str]]]]:
    """Matches come before their attachments, which is the order that a restore needs."""
    active, database = store.active, (await store.library()).database
    yield stores.SETTINGS, [("preferences", dump_preferences(active.preferences()))]
    is_flushed = await store.flush()
    for name in sorted(await database.stores(), key=lambda name: name != stores.MATCHES):
        after = None
        while not stores.is_local(name) and (rows := await database.scan(name, after, _BATCH)):
            yield name, rows
            after = rows[-1][0]
    unsaved = () if is_flushed else filter(None, map(active.get, active.ids()))
    yield stores.MATCHES, [(record.id, dump_record(record)) for record in unsaved if not record.is_untouched]
    yield stores.SET_ASIDE, active.set_aside()


async def restore_backup(
    store: Store,
    set_preferences: Callable[[Json], object],
    pieces: AsyncIterator[bytes],
    stops: Callable[[], bool] = bool,
) -> "Restore":
    """Nothing is deleted or rolled back, so a restore that is stopped or repeated does no harm."""
    await store.flush()
    restore, pace = Restore(library := await store.library()), Pace()
    async for entry in read_backup(pieces, restore.faults):
        await pace.keep()
        if stops():
            restore.faults.append(t("It was stopped part of the way. Restore it again for the rest."))
            break
        try:
            if entry.store == stores.SETTINGS:
                set_preferences(asdict(store.active.preferences().merged(load_preferences(entry.text))))
            else:
                await restore.add(entry)
        except StorageError:
            raise
        except BarpointError as error:
            await restore.add(Entry(stores.SET_ASIDE, f"{entry.store} {entry.key}", entry.text))
            lead = t("Part of the backup could not be used, and has been set aside.")
            restore.faults.append(sentences(lead, error.message))
    with suppress(BarpointError):  # Fill the caches now, while the player expects to wait.
        await leaks_of(library, await read_stats(library, store.active.preferences().screen_names))
    return restore


class Restore:
    def __init__(self, library: Library) -> None:
        self._library, self.others = library, 0
        self.matches: list[Outcome] = []
        self.faults: list[str] = []
        self._moved: dict[str, tuple[str, MatchHeader]] = {}
        """By its id in the backup, the id here and the header there of a match that is not the same here."""

    async def add(self, entry: Entry) -> None:
        if entry.store == stores.MATCHES:
            self.matches.append(await self._add_match(entry.key, entry.text))
        elif await self._library.change(partial(self._add_fact, *entry)):
            self.others += entry.store not in (stores.DIGESTS, stores.MISTAKES)

    async def _add_match(self, key: str, text: str) -> Outcome:
        if await self._library.read(stores.MATCHES, key) == text:  # The usual case needs no replay.
            return Outcome.KNOWN
        offered = await replayed(header := load_header(text))
        if offered.kind is Kind.IMPORTED and (match := corrected(offered.match)) is not offered.match:
            offered = offered.rewritten(match)
        record, outcome, *_ = await self._library.save(offered)
        if (record.id, record.log, record.match.settings) != (key, header.log, header.match.settings):
            self._moved[key] = record.id, header
        return outcome

    async def _add_fact(self, store: str, key: str, text: str, transaction: Transaction) -> bool:
        if store == stores.SET_ASIDE:
            transaction.set_aside(key, text)
            return False
        if stores.is_local(store):
            raise damaged("shelf")
        if store == stores.FRIENDS:
            return await friend_games.merge(self._library, transaction, text)
        if store not in stores.ATTACHMENTS:  # What a later version added is kept as it is.
            kind = next((each for each in FACT_TYPES if each.store == store), FactType[str](store, str, str, max))
            return await kind.add(transaction, key, kind.load(text))
        match_id, theirs = self._moved.get(key, (key, None))
        if not (header := await read_header(transaction, match_id)):
            raise BarpointError(t("It belongs to a match that is not here."))
        fitted = adapted(store, text, await replayed(theirs), await replayed(header)) if theirs else text
        return await attach(transaction, header, store, fitted)
