"""Writing a backup of everything stored, and merging one back in."""

import json
from collections.abc import AsyncIterator, Callable
from dataclasses import asdict, dataclass, field

from barpoint.coach.collection import load_collection
from barpoint.coach.drills import load_card
from barpoint.errors import BarpointError
from barpoint.formats.fields import Json
from barpoint.friend.stored import load_record
from barpoint.storage import attachments, friend_games
from barpoint.storage.backup_file import Entry, Part
from barpoint.storage.career import read_career
from barpoint.storage.database import StorageError, Transaction
from barpoint.storage.filing import Outcome
from barpoint.storage.library import Library, present_id
from barpoint.storage.match_record import damaged, dump_saved, load_heading, load_in_stages
from barpoint.storage.object_stores import (
    COLLECTIONS,
    DIGESTS,
    DRILLS,
    FRIENDS,
    INDEX,
    MATCHES,
    OF_A_MATCH,
    RATINGS,
    SET_ASIDE,
    SUMMARIES,
    UNCOUNTED,
    set_aside,
)
from barpoint.storage.pacing import paced
from barpoint.storage.preferences import Preferences, dump_preferences, load_preferences
from barpoint.storage.records import merge_card
from barpoint.storage.store import Store
from barpoint.storage.studies import merge_collection
from barpoint.text import sentences, t

_BATCH = 100
_PARTS = {MATCHES: Part.MATCH, SET_ASIDE: Part.SET_ASIDE}


async def backup_entries(store: Store) -> AsyncIterator[list[Entry]]:
    """A batch at a time. Matches come before their records, which is the order that a restore needs."""
    journal, database = store.active, (await store.library()).database
    yield [Entry(Part.SETTINGS, "preferences", dump_preferences(journal.preferences()))]
    is_filed = await store.flush()
    shelves = [shelf for shelf in await database.shelves() if shelf != MATCHES and not _is_derived(shelf)]
    for shelf in (MATCHES, *shelves):
        past = None
        while rows := await database.scan(shelf, past, _BATCH):
            part = _PARTS.get(shelf, Part.SHELF)
            yield [Entry(part, name, text, shelf if part is Part.SHELF else "") for name, text in rows]
            past = rows[-1][0]
    unfiled = () if is_filed else filter(None, map(journal.get, journal.ids()))
    yield [Entry(Part.MATCH, saved.id, dump_saved(saved)) for saved in unfiled if not saved.is_untouched]
    yield [Entry(Part.SET_ASIDE, name, text) for name, text in journal.set_aside().items()]


def _is_derived(shelf: str) -> bool:
    return shelf == SUMMARIES or shelf.startswith(INDEX)


@dataclass
class Restore:
    """Nothing is deleted or rolled back, so a restore that is stopped or repeated does no harm."""

    store: Store
    set_preferences: Callable[[Json], None]
    matches: int = 0
    known: int = 0
    """Matches that were here already, or further on."""
    forks: int = 0
    others: int = 0
    faults: list[str] = field(default_factory=list)
    _filed_as: dict[str, tuple[str, str]] = field(default_factory=dict)
    """By a match's id in the backup: its id here, and its log there."""

    async def merge(self, entry: Entry) -> None:
        library = await self.store.library()
        try:
            if entry.part is Part.MATCH:
                await self._merge_match(library, entry)
            elif entry.part is Part.SHELF:
                self.others += await library.change(lambda transaction: self._merge_record(transaction, entry))
                if entry.shelf in (DIGESTS, RATINGS) and await library.database.count(UNCOUNTED) >= _BATCH // 2:
                    await read_career(library, self.store.active.preferences())  # So that Progress opens at once.
            elif entry.part is Part.SETTINGS:
                self._merge_settings(entry.text)
            else:
                await _set_aside(library, entry.key, entry.text)
        except StorageError:
            raise
        except BarpointError as error:
            await _set_aside(library, f"{entry.shelf} {entry.key}".strip(), entry.text)
            self.faults.append(
                sentences(t("Part of the backup could not be used, and has been set aside."), error.message)
            )

    async def _merge_match(self, library: Library, entry: Entry) -> None:
        if await library.read(MATCHES, entry.key) == entry.text:
            self.known += 1  # The usual case, and it needs no replay.
            return
        saved = await paced(load_in_stages(entry.text))
        filed, outcome = await library.file(saved)
        if (filed.id, filed.log) != (saved.id, saved.log):
            self._filed_as[entry.key] = filed.id, saved.log
        self.known += outcome is Outcome.KNOWN
        self.matches += outcome is not Outcome.KNOWN
        self.forks += outcome is Outcome.FORKED

    async def _merge_record(self, transaction: Transaction, entry: Entry) -> bool:
        shelf, name, text, log = entry.shelf, entry.key, entry.text, ""
        if shelf in _PARTS or _is_derived(shelf):
            raise damaged("shelf")
        if shelf == DRILLS:
            return await merge_card(transaction, load_card(text))
        if shelf == COLLECTIONS:
            return await merge_collection(transaction, load_collection(text))
        if shelf == FRIENDS:
            return await friend_games.merge_record(transaction, load_record(text))
        if shelf in OF_A_MATCH:
            name, their_log = self._filed_as.get(name, (name, ""))
            name = await present_id(transaction, name)
            if (match := await transaction.get(MATCHES, name)) is None:
                raise BarpointError(t("It belongs to a match that is not here."))
            log = load_heading(match).lineage.log
            text = attachments.refitted(shelf, text, their_log, name, log)
        return await attachments.offer(transaction, shelf, name, text, log)

    def _merge_settings(self, text: str) -> None:
        """A setting that was changed on this device stays; the others come from the backup. Screen names add up."""
        usual, kept = asdict(Preferences()), asdict(self.store.active.preferences())
        names = kept["screen_names"] + load_preferences(text).screen_names
        unchanged = {key: value for key, value in json.loads(text).items() if kept.get(key) == usual.get(key)}
        self.set_preferences(unchanged | {"screen_names": names, "reviewing_tab": kept["reviewing_tab"]})


async def _set_aside(library: Library, name: str, text: str) -> None:
    async def work(transaction: Transaction) -> None:
        set_aside(transaction, name, text)

    await library.change(work)
