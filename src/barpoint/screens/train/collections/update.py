"""The page of a collection that is stored, or that came as a link. Homework that is handed in opens it too."""

from dataclasses import replace
from typing import assert_never

from barpoint.coach.collection import Collection, EditedText, parse_collection_link
from barpoint.coach.homework import Homework, parse_homework_link
from barpoint.runtime.effects import close_dialog, open_dialog, run, save, set_address
from barpoint.runtime.screen import Next, Screen, Shared, Start, StoreChanged
from barpoint.runtime.services import Services
from barpoint.screens.train.collections import model as m
from barpoint.screens.train.collections.model import Message, Model
from barpoint.screens.train.collections.view import menu, rename_form, view
from barpoint.storage import collection_store
from barpoint.storage.collection_store import COLLECTION, HOMEWORK, find_collection, own_homework, save_collection
from barpoint.storage.library import Library
from barpoint.storage.object_stores import COLLECTIONS
from barpoint.text import t
from barpoint.ui.gallery import PAGE, ShowMore, shown_from


async def open_collection(services: Services, argument: str) -> Start:
    key, _, shown = argument.partition("&shown=")
    library = await services.store.library()
    return await _start(library, await find_collection(library, key), f"collection={key}", shown)


async def open_sent(services: Services, argument: str) -> Start:
    """A pupil who has the collection already gets its corrections. Otherwise nothing is stored until it is kept."""
    link, _, shown = argument.partition("&shown=")
    sent, library = parse_collection_link(link), await services.store.library()
    stored = await library.fact(COLLECTION, sent.id)
    if not (stored and (await own_homework(library, stored)).is_received):
        return await _start(library, sent, f"positions={link}", shown, is_stored=False)
    if (merged := stored.merged(sent)) != stored:
        await save_collection(library, merged)
        services.toast(t("This collection has been updated."))
    return await _start(library, merged, f"collection={sent.id}", shown)


async def open_homework(services: Services, argument: str) -> Start:
    """In a browser that lacks the collection, the positions that were answered stand in for it."""
    link, _, shown = argument.partition("&shown=")
    sent, library = parse_homework_link(link), await services.store.library()
    collection = await library.fact(COLLECTION, sent.collection)
    if collection is None or (await own_homework(library, collection)).id != sent.id:
        await collection_store.save_handed_in(library, sent)
    if collection:
        return await _start(library, collection, f"collection={collection.id}", shown)
    blank = EditedText()
    collection = Collection(sent.collection, blank.changed(sent.heading.title), dict.fromkeys(sent.answers, blank))
    return await _start(library, collection, f"homework={link}", shown, is_stored=False)


async def _start(library: Library, collection: Collection, address: str, shown: str, is_stored: bool = True) -> Start:
    found = await _answers_to(library, collection)
    model = Model(collection, found.own, found.pupils, address, shown_from(shown), is_stored)
    return Screen(update, view).start(model, *([] if shown else [set_address(address)]))


async def _answers_to(library: Library, collection: Collection) -> m.Loaded:
    pupils = [each.within(collection) for each in await collection_store.handed_in(library, collection.id)]
    return m.Loaded(collection, (await own_homework(library, collection)).within(collection), pupils)


async def _load(services: Services, model: Model) -> m.Loaded:
    """One that has been deleted in another tab stays on show."""
    library = await services.store.library()
    stored = await library.fact(COLLECTION, model.collection.id) if model.is_stored else None
    return await _answers_to(library, stored or model.collection)


def update(model: Model, message: Message, shared: Shared) -> Next[Model, Message]:
    if isinstance(message, m.Change):
        return model, [save(_change, model, message), close_dialog()]
    match message:
        case m.Loaded(collection, own, pupils):
            return replace(model, collection=collection, own=own, pupils=pupils), []
        case StoreChanged(changes):
            is_touched = changes.touch(COLLECTIONS, model.collection.id) or changes.touch(HOMEWORK.store)
            return model, [run(_load, model).named("load")] * is_touched
        case ShowMore():
            shown = model.shown + PAGE
            return replace(model, shown=shown), [set_address(f"{model.address}&shown={shown}")]
        case m.ShowAnswers():
            return replace(model, shows_answers=True), []
        case m.OpenMenu():
            return model, [open_dialog(menu(model))]
        case m.AskForName():
            return model, [open_dialog(rename_form(model.collection))]
    assert_never(message)


async def _change(services: Services, model: Model, change: m.Change) -> None:
    library, collection = await services.store.library(), model.collection
    match change:
        case m.Keep(route):
            if await library.fact(COLLECTION, collection.id) is None:  # A teacher may be trying their own link.
                await collection_store.save_own_homework(library, Homework.new(collection, is_received=True))
            await save_collection(library, collection)
            services.history.replace(f"collection={collection.id}")
            services.go(route)
        case m.Rename(fields):
            await save_collection(library, collection.renamed(fields["name"]))
        case m.Delete():
            services.toast(t("Removed."), t("Undo"), await collection_store.delete_collection(library, collection.id))
            services.go("collections", replace=True)
        case m.RemovePosition(xgid):
            await save_collection(library, without := collection.without(xgid))
            restored = replace(without, entries={xgid: without.entries[xgid].changed(collection.notes[xgid])})
            services.toast(t("Removed."), t("Undo"), lambda: save_collection(library, restored))
        case m.RemovePupil(key):
            services.toast(
                t("Removed."), t("Undo"), await collection_store.delete_handed_in(library, collection.id, key)
            )
        case _:
            assert_never(change)
