"""The dialogs that send a link: `sendset=<id>` for a collection, and `handin=<id>` for the answers to one."""

from dataclasses import dataclass, replace
from typing import assert_never

from barpoint.coach.collection import make_collection_link
from barpoint.coach.homework import Heading, Homework, make_homework_link
from barpoint.components.deck import positions_in
from barpoint.errors import BarpointError
from barpoint.formats.fields import MAX_NAME_CHARS, clean_name
from barpoint.msg import Msg
from barpoint.runtime.effects import copy, run, set_preferences, share
from barpoint.runtime.screen import Next, Screen, Shared, Start
from barpoint.runtime.services import Services
from barpoint.storage.collection_store import find_collection, own_homework
from barpoint.text import t
from barpoint.ui.form_messages import Submit
from barpoint.ui.forms import field
from barpoint.ui.markup import NOTHING, Markup, button, form, h, join
from barpoint.ui.views import Page

_LONGEST_QR = 1200
"""As in `ui/qr.py`, which is too large to download for a link that will not fit."""


@dataclass(frozen=True, slots=True)
class Model:
    title: str
    route: str = ""
    """Empty until a pupil has given their name."""
    homework: Homework | None = None
    qr: Markup = NOTHING


class CopyLink(Msg): ...


class ShareLink(Msg): ...


class ShowQr(Msg): ...


class QrMade(Msg):
    qr: Markup


Message = Submit | CopyLink | ShareLink | ShowQr | QrMade


async def open_send(services: Services, argument: str) -> Start:
    collection = await find_collection(await services.store.library(), argument)
    readable = replace(
        collection, entries={xgid: collection.entries[xgid] for xgid, _ in positions_in(collection.entries)}
    )
    return Screen(update, view).start(Model(collection.name, f"positions={make_collection_link(readable)}"))


async def open_hand_in(services: Services, argument: str) -> Start:
    library = await services.store.library()
    collection = await find_collection(library, argument)
    homework = (await own_homework(library, collection)).within(collection)
    if not homework.answers:
        raise BarpointError(t("You have not answered any of these yet."))
    homework = replace(homework, heading=Heading(services.device.now(), "", collection.name))
    return Screen(update, view).start(Model(collection.name, homework=homework))


def update(model: Model, message: Message, shared: Shared) -> Next[Model, Message]:
    link = shared.link_to(model.route)
    match message:
        case Submit(fields):
            if not (model.homework and (name := clean_name(fields["name"]))):
                raise BarpointError(t("Give your name, so that your teacher knows whose answers these are."))
            signed = replace(model.homework, heading=model.homework.heading._replace(pupil=name))
            remember = [set_preferences({"name": name})] * (not shared.preferences.name)
            return replace(model, route=f"homework={make_homework_link(signed)}"), remember
        case CopyLink():
            return model, [copy(link, t("The link is copied."))]
        case ShareLink():
            return model, [share(model.title, link)]
        case ShowQr():
            return model, [run(_make_qr, link)]
        case QrMade(qr):
            return replace(model, qr=qr), []
    assert_never(message)


async def _make_qr(services: Services, link: str) -> QrMade:
    def draw() -> Markup:
        from barpoint.ui.qr import qr_code

        return qr_code(link)

    return QrMade(await services.device.late(draw))


def view(model: Model, shared: Shared) -> Page:
    title = t("Send my answers") if model.homework else t("Share")
    if not model.route:
        name = field(
            t("Your name"), "name", shared.preferences.name, required=True, maxlength=MAX_NAME_CHARS, dir="auto"
        )
        return Page(
            title, form(name, h("div.row", h("button.primary", t("Make the link"), type="submit")), on_submit=Submit)
        )
    link = shared.link_to(model.route)
    words = (
        t("Send this link to your teacher. It holds your first answer to each position.")
        if model.homework
        else t("Whoever opens it sees each note after answering, and can send their answers back to you.")
    )
    copying = button(t("Copy"), CopyLink(), kind="" if shared.can_share else "primary")
    ways = (
        shared.can_share and button(t("Share"), ShareLink(), kind="primary"),
        len(link) <= _LONGEST_QR and not model.qr and button(t("QR code"), ShowQr()),
    )
    body = join(
        h("p", words),
        model.qr and h("div.qr-code", model.qr),
        h("div.copy", field(t("Link"), "link", link, readonly=True, dir="ltr"), copying),
        h("div.row", ways),
    )
    return Page(title, body)
