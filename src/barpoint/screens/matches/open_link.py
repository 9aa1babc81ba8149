"""`open`, or `open=<pasted text>`: a box to paste a link or a position into."""

from dataclasses import dataclass
from typing import assert_never

from barpoint.components.friend_games import restore
from barpoint.errors import BarpointError
from barpoint.formats.errors import TooLargeError, quoted
from barpoint.formats.ids.find import parse_id
from barpoint.formats.kinds import holds_a_match, holds_an_id
from barpoint.formats.links.addresses import route_in, split_route
from barpoint.formats.links.base62 import MAX_LINK_CHARS
from barpoint.formats.links.position import make_position_link
from barpoint.friend.recovery import is_code
from barpoint.msg import Msg
from barpoint.rules.state import State
from barpoint.runtime.effects import run
from barpoint.runtime.screen import Next, Screen, Shared, Start
from barpoint.runtime.services import Services
from barpoint.text import t
from barpoint.ui.form_messages import ChangeField, Failed, Submit
from barpoint.ui.forms import problem
from barpoint.ui.geometry import WIDE
from barpoint.ui.marks import picture
from barpoint.ui.markup import Markup, form, h, join, link_button
from barpoint.ui.scene import scene_of
from barpoint.ui.strips import game_name
from barpoint.ui.views import Page

_XGID_COLONS = 9


@dataclass(frozen=True, slots=True)
class Model:
    given: str
    position: State | None = None
    error: BarpointError | None = None


class Preview(Msg):
    position: State | None


Message = ChangeField | Submit | Preview | Failed


async def open_link_box(services: Services, argument: str) -> Start:
    look = [run(_preview, argument).on_error(Failed)] if argument else []
    return Screen(update, view).start(Model(argument[:MAX_LINK_CHARS]), *look)


def update(model: Model, message: Message, shared: Shared) -> Next[Model, Message]:
    match message:
        case ChangeField(_, value):  # Text that is half typed is no fault.
            return model, [run(_preview, value).on_error(lambda _: Preview(None))]
        case Submit(fields):
            return model, [run(_open, fields["text"]).on_error(Failed)]
        case Preview(position):
            return Model(model.given, position), []
        case Failed(error):
            return Model(model.given, error=error), []
    assert_never(message)


def _preview(services: Services, text: str) -> Preview:
    meaning = _meaning(services, text)
    return Preview(meaning if isinstance(meaning, State) else None)


async def _open(services: Services, text: str) -> None:
    meaning = _meaning(services, text) or f"friend={(await restore(services, text)).id}"
    services.close_dialog()
    services.go(f"analyse={make_position_link(meaning)}" if isinstance(meaning, State) else meaning)


def _meaning(services: Services, text: str) -> State | str | None:
    """A position, a route, or None for a recovery code."""
    if holds_a_match(text):
        return f"import={text}"
    if len(text) > MAX_LINK_CHARS:
        raise TooLargeError(t("That is too long for a link: the limit is {limit} characters.", limit=MAX_LINK_CHARS))
    if is_code(text):
        return None
    route = route_in(text) or ""
    name, argument = split_route(route)
    # Any other link to a position has more to it, or says what is missing from it.
    is_a_position = name == "xgid" and argument.count(":") == _XGID_COLONS and "&" not in argument
    if name and services.is_screen(name) and not is_a_position:
        return route
    if not holds_an_id(text):
        raise BarpointError(t("{text} is not a Barpoint link, a recovery code or a position.", text=quoted(text)))
    return parse_id(text)


def view(model: Model, shared: Shared) -> Page:
    manner = {"spellcheck": "false", "autocapitalize": "off", "dir": "ltr"}
    # It is drawn the same each time, and so keeps whatever has been put in it.
    box = h("textarea", model.given, name="text", rows=3, required=True, autofocus=not model.given, **manner)
    body = form(
        h("label.field", h("span", t("A Barpoint link, a recovery code, or a position from another program")), box),
        problem(model.error),
        _offer(model.position) if model.position else h("div.row", h("button.primary", t("Open"), type="submit")),
        on_submit=Submit,
        on_change=ChangeField,
    )
    return Page(t("Open a link or a position"), body)


def _offer(state: State) -> Markup:
    return join(
        h("div.pasted", picture(WIDE, scene_of(state, 1), ""), h("p.muted", game_name(state), role="status")),
        h(
            "div.row.pinned",
            h("button.primary", t("Analyse"), type="submit", autofocus=True),
            link_button(t("Play on from here"), f"setup={make_position_link(state)}"),
        ),
    )
