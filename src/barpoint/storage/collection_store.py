"""Collections of positions, and answers to them: this player's under the collection's id, a pupil's under both ids."""

from barpoint.coach.collection import Collection, dump_collection, load_collection
from barpoint.coach.homework import Homework, dump_homework, load_homework
from barpoint.errors import BarpointError
from barpoint.storage.library import FactType, Library, Undo
from barpoint.storage.object_stores import COLLECTIONS
from barpoint.text import t

COLLECTION = FactType(COLLECTIONS, load_collection, dump_collection, Collection.merged)
HOMEWORK = FactType("homework", load_homework, dump_homework, Homework.merged)


async def all_collections(library: Library) -> list[Collection]:
    return sorted((await library.facts(COLLECTION)).values(), key=lambda each: each.name.casefold())


async def find_collection(library: Library, key: str) -> Collection:
    if found := await library.fact(COLLECTION, key):
        return found
    raise BarpointError(t("That collection is not stored in this browser."))


async def save_collection(library: Library, collection: Collection) -> None:
    await library.add(COLLECTION, collection.id, collection)


async def own_homework(library: Library, collection: Collection) -> Homework:
    return await library.fact(HOMEWORK, collection.id) or Homework.new(collection)


async def save_own_homework(library: Library, homework: Homework) -> None:
    await library.add(HOMEWORK, homework.collection, homework)


async def handed_in(library: Library, collection_id: str) -> list[Homework]:
    found = (await library.facts(HOMEWORK, f"{collection_id} ")).values()
    return sorted(found, key=lambda each: each.heading.pupil.casefold())


async def save_handed_in(library: Library, homework: Homework) -> None:
    await library.add(HOMEWORK, f"{homework.collection} {homework.id}", homework)


async def delete_handed_in(library: Library, collection_id: str, homework_id: str) -> Undo:
    return await library.remove([(HOMEWORK.store, f"{collection_id} {homework_id}")])


async def delete_collection(library: Library, collection_id: str) -> Undo:
    """With everyone's answers to it."""
    keys = [key for key in await library.database.keys(HOMEWORK.store) if key.startswith(collection_id)]
    return await library.remove([(COLLECTIONS, collection_id), *((HOMEWORK.store, key) for key in keys)])
