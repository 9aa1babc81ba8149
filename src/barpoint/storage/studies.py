"""Collections and rollouts, as the library keeps them. Neither belongs to a match."""

import zlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from barpoint.coach.collection import Collection, dump_collection, load_collection
from barpoint.coach.drills import Card
from barpoint.engine.rollout import Rollout
from barpoint.errors import BarpointError
from barpoint.rules.state import Phase, State
from barpoint.storage import attachments
from barpoint.storage.database import Transaction
from barpoint.storage.library import Library
from barpoint.storage.object_stores import COLLECTIONS, ROLLOUTS, load_or_set_aside
from barpoint.storage.records import read_record, read_shelf
from barpoint.text import t

_ROLLOUTS_A_SCAN = 4
_NOT_HERE = t("That collection is not stored in this browser.")


async def all_collections(library: Library) -> list[Collection]:
    return sorted(await read_shelf(library, COLLECTIONS, load_collection), key=lambda each: each.name.text.casefold())


async def stored_collection(library: Library, key: str) -> Collection:
    if found := await read_record(library, COLLECTIONS, key, load_collection):
        return found
    raise BarpointError(_NOT_HERE)


async def change_collection(library: Library, key: str, change: Callable[[Collection], Collection]) -> None:
    """The change is made to what is stored now, so that one made in another tab stays."""

    async def work(transaction: Transaction) -> None:
        if (text := await transaction.get(COLLECTIONS, key)) is None:
            raise BarpointError(_NOT_HERE)
        transaction.put(COLLECTIONS, key, dump_collection(change(load_collection(text))))

    await library.change(work)


async def add_collection(library: Library, collection: Collection) -> None:
    await library.change(lambda transaction: merge_collection(transaction, collection))


async def merge_collection(transaction: Transaction, collection: Collection) -> bool:
    """Returns whether the stored one gained anything."""
    kept = await load_or_set_aside(transaction, COLLECTIONS, collection.id, load_collection)
    merged = kept.merged(collection) if kept else collection
    transaction.put(COLLECTIONS, collection.id, dump_collection(merged))
    return merged != kept


def rollout_name(rollout: Rollout) -> str:
    """Rollouts with one name play the same trials, so the one that has played more holds all of the other."""
    plays = sorted((play.position.mover, play.position.opponent) for play in rollout.plays)
    recipe = repr((rollout.engine_identity, rollout.seed, rollout.is_full, plays))
    return f"{position_name(rollout.state)}{zlib.crc32(recipe.encode(errors='replace')):08x}"


async def keep_rollout(library: Library, rollout: Rollout) -> None:
    name, text = rollout_name(rollout), rollout.dump()
    await library.change(lambda transaction: attachments.offer(transaction, ROLLOUTS, name, text), quietly=True)


async def rollouts_of(library: Library, state: State) -> list[Rollout]:
    """The weightiest first. One that cannot be read stays where it is, for backups to keep."""
    start, found = position_name(state), []
    past = start
    while rows := [
        row for row in await library.database.scan(ROLLOUTS, past, _ROLLOUTS_A_SCAN) if row[0].startswith(start)
    ]:
        past = rows[-1][0]
        for _, text in rows:
            with suppress(BarpointError):
                found.append(Rollout.load(text))
    return sorted(found, key=lambda each: (each.is_full, each.played), reverse=True)


def position_name(state: State) -> str:
    """The same from either seat, and for a double and its answer."""
    asked = replace(state, offers=0, phase=Phase.ROLL) if state.offers == 1 else state
    return f"{Card.of(asked).xgid} "
