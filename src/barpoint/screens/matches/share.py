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
from barpoint.ui.forms import field
from barpoint.ui.icons import icon
from barpoint.ui.markup import Markup, button, form, h, join, link_button
from barpoint.ui.seating import YOU, Seating, names_to_send, seating_of
from barpoint.ui.views import Page

_LINKS = {
    "position": t("Link to this position"),
    "game": t("Link to the whole game"),
    "match": t("Link to the whole match"),
}
_LABELS = _LINKS | {"xgid": t("XGID"), "gnubg": t("GNUbg ID")}


@dataclass(frozen=True, slots=True)
class Model:
    seating: Seating
    position: State | None
    match: Match | None
    export_route: str


class ChangeName(Msg):
    name: str
    value: str


class Copy(Msg):
    key: str


class Send(Msg):
    key: str


Message = ChangeName | Copy | Send


async def open_share(services: Services, argument: str) -> Start:
    if argument:
        record = await services.store.find(argument)
        model = Model(seating_of(record, services.preferences), None, record.match, f"export={record.id}")
    elif board := services.board_view:
        model = Model(board.seating, None if board.state.phase is Phase.OVER else board.state, board.match, "export")
    else:
        raise BarpointError(t("There is no position to share."))
    return Screen(update, view).start(model)


def update(model: Model, message: Message, shared: Shared) -> Next[Model, Message]:
    match message:
        case ChangeName(_, value):
            return model, [set_preferences({"name": value})]
        case Copy(key):
            return model, [copy(_texts(model, shared)[key], t("{what}: copied.", what=_LABELS[key]))]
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
    ids = [_row(key, text, can_send=False) for key, text in texts.items() if key not in _LINKS]
    body = join(
        asks_name and form(name, on_change=ChangeName),
        (_row(key, text, shared.can_share) for key, text in texts.items() if key in _LINKS),
        is_too_long and h("p.remark", t("This is too long for a link. Export it as a file instead.")),
        h("div.row", link_button((icon("download"), t("Export a file or a picture…")), model.export_route)),
        bool(ids) and h("details.more", h("summary", t("IDs for other programs")), ids),
    )
    return Page(t("Share"), body)


def _row(key: str, text: str, can_send: bool) -> Markup:
    label = _LABELS[key]
    kind = "primary" if key in _LINKS and not can_send else ""
    return h(
        "div.copy",
        field(label, key, text, readonly=True, dir="ltr"),
        button(t("Copy"), Copy(key), kind=kind, aria_label=t("Copy {what}", what=label)),
        can_send and button(icon("share"), Send(key), kind="primary", aria_label=t("Send {what}", what=label)),
    )
