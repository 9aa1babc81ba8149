"""Saving a position into a collection, renaming one, and sending one."""

from collections.abc import Coroutine
from typing import Any

from barpoint.browser import sharing
from barpoint.browser.screen import Screen
from barpoint.browser.shell import Shell
from barpoint.coach.collection import Collection
from barpoint.coach.collection_link import make_collection_link
from barpoint.coach.drills import Card
from barpoint.errors import BarpointError
from barpoint.features.collections import view as collecting
from barpoint.formats.ids.find import parse_id
from barpoint.storage import collection_store
from barpoint.text import t
from barpoint.ui.markup import h
from barpoint.ui.views import Page


class CollectDialog(Screen):
    """`collect=<XGID>`, or with none it asks for one. `&to=<id>` chooses the collection."""

    _last_used = ""
    _error: BarpointError | None = None
    _is_saving = _is_written = False

    async def open(self, argument: str) -> None:
        text, _, key = argument.partition("&to=")
        self._xgid = text and Card.of(parse_id(text)).xgid
        self._all = {each.id: each for each in await collection_store.all_collections(await self.shell.store.library())}
        self._chosen = next((each for each in (key, CollectDialog._last_used, *self._all) if each in self._all), "")
        self._note = self._kept_note(self._xgid)

    def view(self) -> Page:
        names = {key: each.name for key, each in self._all.items()}
        form = collecting.position_form(names, self._chosen, not self._xgid, self._note, self._error)
        return Page(t("Save to a collection"), form)

    def change_collection(self, _: str, key: str) -> None:
        self._chosen = key
        if not self._is_written:
            self._note = self._kept_note(self._xgid)

    def change_note(self, _: str, __: str) -> None:
        self._is_written = True

    def submit_position(self, fields: dict[str, str]) -> None:
        if not self._is_saving:
            self._is_saving = True
            self.shell.spawn(self._submit(fields))

    async def _submit(self, fields: dict[str, str]) -> None:
        """It outlives the dialog, so that leaving at once loses nothing."""
        try:
            name = await self._save(fields)
        except BarpointError as error:
            if self.shell.dialog is not self:
                raise
            self._error, self._is_saving = error, False
            return
        _dismiss(self)
        if not self.shell.history.route.startswith("collection"):
            self.shell.toast(t("Saved in “{name}”. Collections are on the Drills page.", name=name))

    async def _save(self, fields: dict[str, str]) -> str:
        library, xgid = await self.shell.store.library(), self._xgid or Card.of(parse_id(fields["id"])).xgid
        note, unseen = fields["note"], self._kept_note(xgid)
        if unseen != self._note and unseen not in note:  # A note that was not in the box is not written over.
            note = f"{unseen}\n{note}"
        if collection := self._all.get(self._chosen):
            await collection_store.save_collection(library, collection.with_position(xgid, note))
        else:
            collection = Collection.new(fields["name"]).with_position(xgid, note)
            await collection_store.save_collection(library, collection)
        CollectDialog._last_used = collection.id
        return collection.name

    def _kept_note(self, xgid: str) -> str:
        notes = self._all[self._chosen].notes if self._chosen else {}
        return notes.get(xgid, "")


class RenameDialog(Screen):
    def __init__(self, shell: Shell, collection: Collection) -> None:
        super().__init__(shell)
        self._collection = collection

    def view(self) -> Page:
        save = h("div.row", h("button.primary", t("Save"), type="submit"))
        return Page(t("Rename"), h("form", collecting.name_field(self._collection.name), save, data_submit="name"))

    def submit_name(self, fields: dict[str, str]) -> None:
        self.shell.spawn(self._rename(fields["name"]))

    async def _rename(self, name: str) -> None:
        library = await self.shell.store.library()
        await collection_store.save_collection(library, self._collection.renamed(name))
        _dismiss(self)


class SendDialog(Screen):
    _note = ""

    def __init__(self, shell: Shell, collection: Collection) -> None:
        super().__init__(shell)
        self._name = collection.name
        self._link = sharing.address(f"positions={make_collection_link(collection)}")

    def view(self) -> Page:
        return Page(t("Share"), collecting.link_form(self._link, sharing.can_share(), self._note))

    def do_copy(self, _: str) -> Coroutine[Any, Any, None]:
        return self._report(sharing.copy(self._link))

    def do_send(self, _: str) -> Coroutine[Any, Any, None]:
        return self._report(sharing.share(self._name, self._link))

    async def _report(self, sending: Coroutine[Any, Any, object]) -> None:
        outcome = await sending
        if outcome in (True, "copied"):
            self._note = t("The link is copied.")
        elif outcome in (False, "failed"):
            self._note = sharing.NOT_COPIED


def _dismiss(dialog: Screen) -> None:
    if dialog.shell.dialog is dialog:
        dialog.shell.close_dialog()
