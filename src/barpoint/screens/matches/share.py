"""`share` gives links and IDs for what is on the board, and `share=<id>` the link to a match of the library."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import assert_never

from barpoint.errors import BarpointError
from barpoint.formats.errors import FormatError
from barpoint.formats.fields import MAX_NAME_CHARS
from barpoint.formats.ids.gnubg import make_gnubg_id
from barpoint.formats.ids.xgid import make_xgid
from barpoint.formats.links.match import make_link
from barpoint.formats.links.position import make_position_link
from barpoint.msg import Msg
from barpoint.rules.match import Match
from barpoint.rules.state import Phase, State
from barpoint.runtime.effects import copy, set_preferences, share
from barpoint.runtime.screen import Next, Screen, Shared, Start
from barpoint.runtime.services import Services
from barpoint.text import t
from barpoint.ui.form_messages import ChangeField
from barpoint.ui.forms import field
from barpoint.ui.icons import icon
from barpoint.ui.markup import Markup, button, form, h, join, link_button
from barpoint.ui.seating import YOU, Seating, names_to_send, seating_of
from barpoint.ui.views import Page

_LINKS = {
    "position": t("Copy a link to this position"),
    "game": t("Copy a link to the whole game"),
    "match": t("Copy a link to the whole match"),
}
_LINK_NAMES = {"position": t("Position"), "game": t("The whole match"), "match": t("The whole match")}
_IDS = {"xgid": t("XGID"), "gnubg": t("GNUbg ID")}


@dataclass(frozen=True, slots=True)
class Model:
    seating: Seating
    position: State | None
    match: Match | None
    export_route: str
    is_cut_short: bool = False
    """Whether it is a recording with a turn that does not fit."""


class Copy(Msg):
    key: str


class Send(Msg):
    key: str


Message = ChangeField | Copy | Send


async def open_share(services: Services, argument: str) -> Start:
    if argument:
        record = await services.store.find(argument)
        seating = seating_of(record, services.preferences)
        model = Model(seating, None, record.match, f"export={record.id}", bool(record.later))
    elif board := services.board_view:
        model = Model(board.seating, None if board.state.phase is Phase.OVER else board.state, board.match, "export")
    else:
        raise BarpointError(t("There is no position to share."))
    return Screen(update, view).start(model)


def update(model: Model, message: Message, shared: Shared) -> Next[Model, Message]:
    match message:
        case ChangeField(_, value):
            return model, [set_preferences({"name": value})]
        case Copy(key):
            confirmation = t("The link is copied.") if key in _LINKS else t("Copied.")
            return model, [copy(_texts(model, shared)[key], confirmation)]
        case Send(key):
            return model, [share(t("Backgammon"), _texts(model, shared)[key])]
    assert_never(message)


def _texts(model: Model, shared: Shared) -> dict[str, str]:
    """A match that is too long for a link has none, and a score too large for a GNUbg ID has none."""
    texts, state, bottom = {}, model.position, model.seating.bottom
    if state:
        opening = "&opening" * (state.phase is Phase.OPENING)  # An XGID cannot say that nobody is on roll yet.
        texts["position"] = shared.link_to(f"xgid={make_position_link(state, bottom)}{opening}")
        texts["xgid"] = make_xgid(state, bottom)
        with suppress(FormatError):
            texts["gnubg"] = make_gnubg_id(state)
    if model.match:
        match = replace(model.match, players=names_to_send(model.seating, shared.preferences))
        with suppress(FormatError):
            texts["game" if match.settings.length == 1 else "match"] = shared.link_to(f"match={make_link(match)}")
    return texts


def view(model: Model, shared: Shared) -> Page:
    texts = _texts(model, shared)
    asks_name = model.match is not None and any(name is YOU for name in model.seating.names)
    name = field(t("Your name"), "name", shared.preferences.name, maxlength=MAX_NAME_CHARS)
    is_too_long = model.match is not None and not texts.keys() & {"game", "match"}
    links = {key: text for key, text in texts.items() if key in _LINKS}
    as_text = (
        (_id_row(key, texts[key]) for key in _IDS if key in texts),
        (field(_LINK_NAMES[key], key, text, readonly=True, dir="ltr") for key, text in links.items()),
    )
    body = join(
        asks_name and form(name, on_change=ChangeField),
        model.is_cut_short and h("p.remark", t("A turn in this recording no longer fits, so the link ends there.")),
        (_link_row(key, shared.can_share, is_first=not index) for index, key in enumerate(links)),
        is_too_long and h("p.remark", t("This is too long for a link. Export it as a file instead.")),
        h("div.row", link_button((icon("download"), t("Export a file or a picture…")), model.export_route)),
        bool(texts) and h("details.more", h("summary", t("IDs and links as text")), as_text),
    )
    return Page(t("Share"), body)


def _link_row(key: str, can_send: bool, is_first: bool) -> Markup:
    send = button(icon("share"), Send(key), aria_label=t("Send the link"))
    return h("div.share-link", button(_LINKS[key], Copy(key), kind="primary" * is_first), can_send and send)


def _id_row(key: str, text: str) -> Markup:
    copying = button(t("Copy"), Copy(key), aria_label=t("Copy {what}", what=_IDS[key]))
    return h("div.copy", field(_IDS[key], key, text, readonly=True, dir="ltr"), copying)
