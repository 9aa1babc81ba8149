"""`#collections`."""

from collections.abc import Sequence
from typing import assert_never

from barpoint.coach.collection import Collection
from barpoint.msg import Msg
from barpoint.runtime.effects import run
from barpoint.runtime.screen import Next, Screen, Shared, Start, StoreChanged
from barpoint.runtime.services import Services
from barpoint.storage.collection_store import all_collections
from barpoint.storage.object_stores import COLLECTIONS
from barpoint.text import t
from barpoint.ui.gallery import collection_list
from barpoint.ui.markup import h, link_button
from barpoint.ui.views import Page


class Loaded(Msg):
    collections: Sequence[Collection]


Message = Loaded | StoreChanged


async def open_collections(services: Services, argument: str) -> Start:
    return Screen(update, view).start((await _load(services)).collections)


async def _load(services: Services) -> Loaded:
    return Loaded(await all_collections(await services.store.library()))


def update(model: Sequence[Collection], message: Message, shared: Shared) -> Next[Sequence[Collection], Message]:
    match message:
        case Loaded(collections):
            return collections, []
        case StoreChanged(changes):
            return model, [run(_load).named("load")] * changes.touch(COLLECTIONS)
    assert_never(message)


def view(model: Sequence[Collection], shared: Shared) -> Page:
    new = link_button(t("New collection…"), "collect=&to=new", "" if model else "primary")
    return Page(t("Collections"), h("div.sections", collection_list(model), h("div.row", new)), back="train")
