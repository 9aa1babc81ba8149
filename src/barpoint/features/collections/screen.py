"""The collections, one of them, one that was sent, and a round of drills from one."""

from contextlib import suppress

from barpoint.browser.browsing import GalleryScreen
from barpoint.browser.screen import Screen
from barpoint.coach.collection_link import parse_collection_link
from barpoint.coach.drills import Card
from barpoint.errors import BarpointError
from barpoint.features.collections import view as collecting
from barpoint.features.collections.dialogs import RenameDialog, SendDialog
from barpoint.features.drills.rounds import RoundScreen
from barpoint.storage import collection_store
from barpoint.storage.changes import Changes
from barpoint.storage.object_stores import COLLECTIONS
from barpoint.text import t
from barpoint.ui.icons import tool
from barpoint.ui.markup import Child, h, join
from barpoint.ui.views import Page


class CollectionsScreen(Screen):
    """`#collections`."""

    async def open(self, argument: str) -> None:
        self._all = await collection_store.all_collections(await self.shell.store.library())

    def view(self) -> Page:
        return Page(collecting.COLLECTIONS, collecting.collections_page(self._all), back="drills")

    def follow(self, changes: Changes) -> None:
        if changes.touch(COLLECTIONS):
            self.spawn(self.open(""))


class SentCollectionScreen(GalleryScreen):
    """`#positions=<link>`. Nothing is stored until the reader keeps or drills it. Sent again, it adds to their copy."""

    async def open(self, argument: str) -> None:
        self._collection = parse_collection_link(argument)

    def view(self) -> Page:
        body = collecting.collection_page(self._collection, self.layout, self.shown, is_own=False)
        return Page(self._collection.name, body)

    async def do_keep(self, _: str) -> None:
        await collection_store.save_collection(await self.shell.store.library(), self._collection)
        self.shell.go(f"collection={self._collection.id}", replace=True)

    async def do_drill(self, _: str) -> None:
        await collection_store.save_collection(await self.shell.store.library(), self._collection)
        self.shell.go(f"quiz={self._collection.id}")


class CollectionScreen(GalleryScreen):
    """`#collection=<id>`."""

    async def open(self, argument: str) -> None:
        self._collection = await collection_store.find_collection(await self.shell.store.library(), argument)

    def view(self) -> Page:
        body = collecting.collection_page(self._collection, self.layout, self.shown, is_own=True)
        tools = join(tool("editor", t("Rename"), "rename"), tool("delete", t("Delete"), "delete"))
        return Page(self._collection.name, body, tools, back="collections")

    def follow(self, changes: Changes) -> None:
        if changes.touch(COLLECTIONS, self._collection.id):
            self.spawn(self._read_again())

    def do_drill(self, _: str) -> None:
        self.shell.go(f"quiz={self._collection.id}")

    def do_share_collection(self, _: str) -> None:
        self.shell.show_dialog(SendDialog(self.shell, self._collection))

    def do_rename(self, _: str) -> None:
        self.shell.show_dialog(RenameDialog(self.shell, self._collection))

    def do_add(self, _: str) -> None:
        self.do_edit_note("")

    def do_edit_note(self, xgid: str) -> None:
        self.shell.go(f"collect={xgid}&to={self._collection.id}")

    async def do_remove(self, xgid: str) -> None:
        library, before = await self.shell.store.library(), self._collection
        await collection_store.save_collection(library, after := before.without(xgid))
        again = after.with_position(xgid, before.notes[xgid])
        self.shell.toast(t("Removed."), t("Undo"), lambda: collection_store.save_collection(library, again))

    async def do_delete(self, _: str) -> None:
        library = await self.shell.store.library()
        collection = await collection_store.find_collection(library, self._collection.id)
        await library.remove(COLLECTIONS, collection.id)
        self.shell.toast(t("Removed."), t("Undo"), lambda: collection_store.save_collection(library, collection))
        self.shell.go("collections", replace=True)

    async def _read_again(self) -> None:
        with suppress(BarpointError):  # One that has been deleted stays on show.
            await self.open(self._collection.id)


class QuizScreen(RoundScreen):
    """`#quiz=<id>`: a round from a collection. Each note is shown once its position is answered."""

    async def open(self, argument: str) -> None:
        self._collection = await collection_store.find_collection(await self.shell.store.library(), argument)
        self.back = f"collection={argument}"
        await self.begin_with([Card(xgid) for xgid in self._collection.notes])

    def origin(self, card: Card) -> str:
        return self._collection.name

    def remarks(self, card: Card) -> Child:
        note = self._collection.notes[card.xgid]
        return note and h("figure.comment", h("figcaption", t("Note")), h("blockquote", note, dir="auto"))
