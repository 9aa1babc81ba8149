"""Writing a backup of everything stored, and merging one back in."""

from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from typing import Any

from barpoint.errors import BarpointError
from barpoint.formats.fields import Json, damaged
from barpoint.formats.scoring import corrected
from barpoint.friend.stored import load_record as load_friend_record
from barpoint.storage import friend_games
from barpoint.storage.attachments import adapted, attach
from barpoint.storage.backup_file import BackupReader, Entry, Part, count_line, entry_line, header_line
from barpoint.storage.collection_store import COLLECTION
from barpoint.storage.database import StorageError, Transaction
from barpoint.storage.drills import CARD
from barpoint.storage.facts import FactType
from barpoint.storage.homework import HOMEWORK
from barpoint.storage.learning import LESSONS, PUZZLES
from barpoint.storage.library import Library
from barpoint.storage.match_format import dump_record, load_header, replayed
from barpoint.storage.match_record import Kind, MatchHeader, Outcome
from barpoint.storage.object_stores import ATTACHMENTS, DIGESTS, FRIENDS, MATCHES, MISTAKES, SET_ASIDE, is_local
from barpoint.storage.pacing import Pace
from barpoint.storage.preferences import dump_preferences, load_preferences
from barpoint.storage.rollouts import ROLLOUT
from barpoint.storage.stats import leaks_of, read_stats
from barpoint.storage.store import Store
from barpoint.storage.upsert import current_header
from barpoint.text import sentences, t

FACT_TYPES: tuple[FactType[Any], ...] = (CARD, COLLECTION, HOMEWORK, ROLLOUT, LESSONS, PUZZLES)
"""Every kind of fact but matches, what is attached to them, and preferences."""

_BATCH = 100
_PARTS = {MATCHES: Part.MATCH, SET_ASIDE: Part.SET_ASIDE}


async def backup_lines(store: Store, now: int) -> AsyncIterator[str]:
    """The text of a backup, many lines at a time."""
    count = 0
    yield header_line(now)
    async for entries in _entries(store):
        count += len(entries)
        yield "".join(map(entry_line, entries))
    yield count_line(count)


async def _entries(store: Store) -> AsyncIterator[list[Entry]]:
    """Matches come before their attachments, which is the order that a restore needs."""
    active, database = store.active, (await store.library()).database
    yield [Entry(Part.SETTINGS, "preferences", dump_preferences(active.preferences()))]
    is_flushed = await store.flush()
    for name in sorted(await database.stores(), key=lambda name: name != MATCHES):
        after, part = None, _PARTS.get(name, Part.FACT)
        while not is_local(name) and (rows := await database.scan(name, after, _BATCH)):
            yield [Entry(part, key, text, name if part is Part.FACT else "") for key, text in rows]
            after = rows[-1][0]
    unsaved = () if is_flushed else filter(None, map(active.get, active.ids()))
    yield [Entry(Part.MATCH, record.id, dump_record(record)) for record in unsaved if not record.is_untouched]
    yield [Entry(Part.SET_ASIDE, key, text) for key, text in active.set_aside().items()]


@dataclass
class RestoreResult:
    matches: int = 0
    known: int = 0
    """Matches that were here already, or further on."""
    forks: int = 0
    """Matches of which another version was here."""
    others: int = 0
    faults: list[str] = field(default_factory=list)
    was_stopped: bool = False


async def restore_backup(
    store: Store,
    set_preferences: Callable[[Json], object],
    pieces: AsyncIterator[bytes],
    should_stop: Callable[[], bool] = bool,
) -> RestoreResult:
    """Nothing is deleted or rolled back, so a restore that is stopped or repeated does no harm."""
    await store.flush()
    library, reader, pace = await store.library(), BackupReader(), Pace()
    result, moved = RestoreResult(faults=reader.faults), dict[str, tuple[str, MatchHeader]]()
    async for entry in reader.entries(pieces):
        await pace.keep()
        if should_stop():
            result.was_stopped = True
            break
        try:
            if entry.part is Part.SETTINGS:
                set_preferences(asdict(store.active.preferences().merged(load_preferences(entry.text))))
            elif entry.part is Part.MATCH:
                await _restore_match(library, entry, result, moved)
            else:
                is_new = await library.change(lambda transaction: _restore_fact(library, transaction, entry, moved))  # noqa: B023
                result.others += is_new and entry.store not in (DIGESTS, MISTAKES)
        except StorageError:
            raise
        except BarpointError as error:
            aside = Entry(Part.SET_ASIDE, f"{entry.store} {entry.key}".strip(), entry.text)
            await library.change(lambda transaction: _restore_fact(library, transaction, aside, moved))  # noqa: B023
            lead = t("Part of the backup could not be used, and has been set aside.")
            result.faults.append(sentences(lead, error.message))
    with suppress(BarpointError):  # Fill the caches now, while the player expects to wait.
        await leaks_of(library, await read_stats(library, store.active.preferences().screen_names))
    return result


async def _restore_match(
    library: Library, entry: Entry, result: RestoreResult, moved: dict[str, tuple[str, MatchHeader]]
) -> None:
    """`moved` gets, by its id in the backup, the id here and the header there of a match that is not the same here."""
    outcome = Outcome.KNOWN
    if await library.read(MATCHES, entry.key) != entry.text:  # The usual case needs no replay.
        offered = await replayed(header := load_header(entry.text))
        if offered.kind is Kind.IMPORTED and (match := corrected(offered.match)) is not offered.match:
            offered = offered.rewritten(match)
        record, outcome, _ = await library.save(offered)
        if (record.id, record.log, record.match.settings) != (entry.key, header.lineage.log, header.settings):
            moved[entry.key] = record.id, header
    result.known += outcome is Outcome.KNOWN
    result.matches += outcome is not Outcome.KNOWN
    result.forks += outcome is Outcome.DIFFERS


async def _restore_fact(
    library: Library, transaction: Transaction, entry: Entry, moved: dict[str, tuple[str, MatchHeader]]
) -> bool:
    part, key, text, store = entry
    if part is Part.SET_ASIDE:
        transaction.set_aside(key, text)
        return False
    if store in _PARTS or is_local(store):
        raise damaged("shelf")
    if store == FRIENDS:
        return await friend_games.merge_record(library, transaction, load_friend_record(text))
    if store not in ATTACHMENTS:  # What a later version added is kept as it is.
        kind = next((each for each in FACT_TYPES if each.store == store), FactType[str](store, str, str, max))
        return await kind.add(transaction, key, kind.load(text))
    first_id, theirs = moved.get(key, (key, None))
    if not (header := await current_header(transaction, first_id)):
        raise BarpointError(t("It belongs to a match that is not here."))
    fitted = adapted(store, text, await replayed(theirs), await replayed(header)) if theirs else text
    return await attach(transaction, header, store, fitted)
