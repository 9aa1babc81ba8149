"""Answers to collections: this player's under the collection's id, and each pupil's under both ids."""

from collections.abc import Awaitable, Callable

from barpoint.coach.collection import Collection
from barpoint.coach.homework import Homework, dump_homework, load_homework
from barpoint.storage.collection_store import find_collection, save_collection
from barpoint.storage.facts import FactType
from barpoint.storage.library import Library
from barpoint.storage.object_stores import COLLECTIONS

HOMEWORK = FactType("homework", load_homework, dump_homework, Homework.merged)
Undo = Callable[[], Awaitable[None]]


async def own_homework(library: Library, collection: Collection) -> Homework:
    return await library.fact(HOMEWORK, collection.id) or Homework.new(collection)


async def save_own_homework(library: Library, homework: Homework) -> None:
    await library.add(HOMEWORK, homework.collection, homework)


async def handed_in(library: Library, collection_id: str) -> list[Homework]:
    found = [each for key, each in (await library.facts(HOMEWORK)).items() if key.startswith(f"{collection_id} ")]
    return sorted(found, key=lambda each: each.heading.pupil.casefold())


async def save_handed_in(library: Library, homework: Homework) -> None:
    await library.add(HOMEWORK, f"{homework.collection} {homework.id}", homework)


async def delete_handed_in(library: Library, collection_id: str, homework_id: str) -> Undo:
    return await _delete(library, f"{collection_id} {homework_id}")


async def delete_collection(library: Library, collection_id: str) -> Undo:
    """With everyone's answers to it."""
    collection = await find_collection(library, collection_id)
    await library.remove(COLLECTIONS, collection_id)
    restore_answers = await _delete(library, collection_id)

    async def undo() -> None:
        await restore_answers()
        await save_collection(library, collection)

    return undo


async def _delete(library: Library, prefix: str) -> Undo:
    gone = {key: each for key, each in (await library.facts(HOMEWORK)).items() if key.startswith(prefix)}
    for key in gone:
        await library.remove(HOMEWORK.store, key)

    async def undo() -> None:
        for key, each in gone.items():
            await library.add(HOMEWORK, key, each)

    return undo
