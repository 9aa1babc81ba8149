"""Collections of positions."""

from barpoint.coach.collection import Collection, dump_collection, load_collection
from barpoint.errors import BarpointError
from barpoint.storage.facts import FactType
from barpoint.storage.library import Library
from barpoint.storage.object_stores import COLLECTIONS
from barpoint.text import t

COLLECTION = FactType(COLLECTIONS, load_collection, dump_collection, Collection.merged)


async def all_collections(library: Library) -> list[Collection]:
    return sorted((await library.facts(COLLECTION)).values(), key=lambda each: each.name.casefold())


async def find_collection(library: Library, key: str) -> Collection:
    if found := await library.fact(COLLECTION, key):
        return found
    raise BarpointError(t("That collection is not stored in this browser."))


async def save_collection(library: Library, collection: Collection) -> None:
    """Save a change to the copy that was on show, or one from a link. Changes made elsewhere meanwhile stay."""
    await library.add(COLLECTION, collection.id, collection)
