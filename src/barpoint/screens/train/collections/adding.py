"""The `collect=<position>` dialog, which adds it to a collection. With no position it asks for an ID.

`&to=<id>` chooses the collection.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import assert_never

from barpoint.coach.collection import Collection
from barpoint.coach.drills import Card
from barpoint.errors import BarpointError
from barpoint.formats.ids.find import parse_id
from barpoint.msg import Msg
from barpoint.runtime.effects import close_dialog, save
from barpoint.runtime.screen import Next, Screen, Shared, Start
from barpoint.runtime.services import Services
from barpoint.screens.train.collections.view import name_field
from barpoint.storage.collection_store import all_collections, save_collection
from barpoint.text import t
from barpoint.ui.form_messages import ChangeField, Failed, Submit
from barpoint.ui.forms import problem, select
from barpoint.ui.markup import form, h
from barpoint.ui.views import Page

_NEW = "new"


@dataclass(frozen=True, slots=True)
class Model:
    xgid: str
    collections: Mapping[str, Collection]
    chosen: str
    note: str = ""
    """What the box began with."""
    is_edited: bool = False
    is_saving: bool = False
    error: BarpointError | None = None

    def stored_note(self, xgid: str) -> str:
        return self.collections[self.chosen].notes.get(xgid, "") if self.chosen != _NEW else ""


class Saved(Msg): ...


Message = ChangeField | Submit | Saved | Failed


def _used(services: Services) -> list[str]:
    """The collections that this tab has added to, the latest first."""
    return []


async def open_collect(services: Services, argument: str) -> Start:
    text, _, key = argument.partition("&to=")
    text = text.partition("&")[0]
    collections = {each.id: each for each in await all_collections(await services.store.library())}
    chosen = next(each for each in (key, *services.job(_used), *collections, _NEW) if each in (*collections, _NEW))
    model = Model(text and Card.of(parse_id(text)).xgid, collections, chosen)
    return Screen(update, view).start(replace(model, note=model.stored_note(model.xgid)))


def update(model: Model, message: Message, shared: Shared) -> Next[Model, Message]:
    match message:
        case ChangeField(name, value):
            if name != "collection":
                return replace(model, is_edited=model.is_edited or name == "note"), []
            model = replace(model, chosen=value)
            return model if model.is_edited else replace(model, note=model.stored_note(model.xgid)), []
        case Submit(fields):
            saving = [save(_save, model, fields).on_error(Failed)] * (not model.is_saving)
            return replace(model, is_saving=True), saving
        case Saved():
            return model, [close_dialog()]
        case Failed(error):
            return replace(model, is_saving=False, error=error), []
    assert_never(message)


async def _save(services: Services, model: Model, fields: Mapping[str, str]) -> Saved:
    xgid = model.xgid or Card.of(parse_id(fields["id"])).xgid
    note, stored = fields["note"], model.stored_note(xgid)
    if stored != model.note and stored not in note:  # A note that was never in the box is not written over.
        note = f"{stored}\n{note}"
    collection = (model.collections.get(model.chosen) or Collection.new(fields["name"])).with_position(xgid, note)
    await save_collection(await services.store.library(), collection)
    services.job(_used).insert(0, collection.id)
    if not services.history.route.startswith("collection"):
        words = t("Added to “{name}”.", name=collection.name)
        services.toast(words, t("Open"), lambda: services.go(f"collection={collection.id}"))
    return Saved()


def view(model: Model, shared: Shared) -> Page:
    names = {key: each.name for key, each in model.collections.items()} | {_NEW: t("New collection…")}
    box = h("textarea", name="id", rows=2, required=True, spellcheck="false", autocapitalize="off", dir="ltr")
    body = form(
        len(names) > 1 and select(t("Collection"), "collection", names, model.chosen),
        h("div", model.chosen == _NEW and name_field(), id="new-name"),
        not model.xgid and h("label.field", h("span", t("Position ID")), box, id="position-id"),
        h("label.field", h("span", t("Note")), h("textarea", model.note, name="note", rows=3, dir="auto"), id="note"),
        problem(model.error),
        h("div.row", h("button.primary", t("Save"), type="submit")),
        on_submit=Submit,
        on_change=ChangeField,
    )
    return Page(t("Add to a collection"), body)
