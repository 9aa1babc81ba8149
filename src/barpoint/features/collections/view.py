"""The list of collections, one collection, and the forms that change them."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice

from barpoint.coach.collection import Collection
from barpoint.coach.drills import SOLVER, Card
from barpoint.errors import BarpointError
from barpoint.formats.fields import MAX_NAME_CHARS
from barpoint.rules.state import State
from barpoint.text import joined, t
from barpoint.ui import gallery
from barpoint.ui.forms import field, problem, select
from barpoint.ui.geometry import Layout
from barpoint.ui.icons import icon, tool
from barpoint.ui.markup import Child, Markup, button, h, join
from barpoint.ui.question import question_scene, task

COLLECTIONS, DRILL_THESE, NEW = t("Collections"), t("Drill these"), t("New collection…")
ADD = t("Add a position…")


def size_text(collection: Collection) -> str:
    return t("{count} position", "{count} positions", count=len(collection.notes))


def positions_in(collection: Collection) -> Iterator[tuple[str, State, str]]:
    """Each XGID with its state and note. One that cannot be read is passed over, and stays stored."""
    for xgid, note in collection.notes.items():
        with suppress(BarpointError):
            yield xgid, Card(xgid).state, note


def collections_page(collections: Sequence[Collection]) -> Markup:
    links = (
        h(
            "li",
            h(
                "a",
                h("span", h("b", h("bdi", each.name)), " ", h("small", size_text(each))),
                icon("next"),
                href=f"#collection={each.id}",
            ),
        )
        for each in collections
    )
    return join(
        h(
            "p.muted",
            t(
                "Save any position from its analysis, with a note. A collection can be drilled, sent as a link, or "
                "printed."
            ),
        ),
        bool(collections) and h("ol.mistakes", links),
        h("div.row", button(ADD, "dialog", "collect", "" if collections else "primary")),
    )


def collection_page(collection: Collection, layout: Layout, shown: int, is_own: bool) -> Markup:
    """Someone who was sent it opens each note for themselves, since it may hold the answer."""

    def item(number: int, xgid: str, state: State, note: str) -> Markup:
        words: Child = note and h("p.written", note, dir="auto")
        tools = h(
            "div.item-tools", tool("editor", t("Note"), "edit_note", xgid), tool("delete", t("Remove"), "remove", xgid)
        )
        more = (words, tools) if is_own else note and h("details", h("summary", t("Note")), words)
        title = joined(" · ", str(number), task(state))
        return gallery.item(layout, state, question_scene(state, SOLVER), f"#analyse={xgid}", title, more)

    is_empty = not collection.notes
    own = (
        button((icon("share"), t("Share")), "share_collection", disabled=is_empty),
        not is_empty and h("a.button", t("Print"), href=f"#print={collection.id}"),
        button(ADD, "add"),
    )
    items = (item(number, *each) for number, each in enumerate(islice(positions_in(collection), shown), 1))
    return join(
        h(
            "div.row.onward",
            button(DRILL_THESE, "drill", kind="primary", disabled=is_empty),
            own if is_own else button(t("Keep it", context="save a copy"), "keep"),
        ),
        h("p.muted", size_text(collection)),
        gallery.gallery(items, len(collection.notes) > shown),
    )


def position_form(
    names: Mapping[str, str], chosen: str, asks_id: bool, note: str, error: BarpointError | None
) -> Markup:
    """`names` are the collections to choose from, by id. With none chosen, it asks for a new one's name."""
    box = h("textarea", name="id", rows=2, required=True, spellcheck="false", autocapitalize="off", dir="ltr")
    return h(
        "form",
        asks_id and h("label.field", h("span", t("An XGID or a GNUbg ID")), box, id="position-id"),
        bool(names)
        and h("div", select(COLLECTIONS, "collection", {**names, "": NEW}, chosen), data_change="collection"),
        h("div", not chosen and name_field(""), id="new-name"),
        h(
            "label.field",
            h("span", t("Note")),
            h("textarea", note, name="note", rows=3, dir="auto"),
            id="note",
            data_change="note",
        ),
        problem(error),
        h("div.row", h("button.primary", t("Save"), type="submit")),
        data_submit="position",
    )


def name_field(name: str) -> Markup:
    return field(t("Name of the collection"), "name", name, required=True, maxlength=MAX_NAME_CHARS, dir="auto")


def link_form(link: str, can_share: bool, note: str) -> Markup:
    return join(
        h("p", t("The link holds every position and its note.")),
        h(
            "div.copy",
            field(t("Link"), "link", link, readonly=True, dir="ltr"),
            button(t("Copy"), "copy", kind="primary"),
        ),
        can_share and h("div.row", button(t("Share"), "send")),
        h("p.note", note, role="status"),
    )
