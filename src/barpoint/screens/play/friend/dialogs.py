"""Dialogs for pasting a link, and for showing a recovery code or a QR code."""

from collections.abc import Mapping
from typing import assert_never

from barpoint.errors import BarpointError
from barpoint.formats.errors import TooLargeError
from barpoint.formats.links.addresses import route_in, split_route
from barpoint.formats.links.base62 import MAX_LINK_CHARS
from barpoint.friend.game import Game
from barpoint.friend.recovery import is_code, make_code, parse_code
from barpoint.friend.turn_link import parse_turn_link
from barpoint.msg import Msg
from barpoint.runtime.effects import copy, save
from barpoint.runtime.screen import Next, Screen, Shared, Start
from barpoint.runtime.services import Services
from barpoint.screens.play.friend import games
from barpoint.text import t
from barpoint.ui.forms import field, problem
from barpoint.ui.markup import Child, Markup, button, form, h, join
from barpoint.ui.views import Page


class OpenPasted(Msg):
    fields: Mapping[str, str]


class PasteFailed(Msg):
    error: BarpointError


async def open_paste(services: Services, argument: str) -> Start:
    return _PASTE.start(None)


def _update_paste(
    error: BarpointError | None, message: OpenPasted | PasteFailed, shared: Shared
) -> Next[BarpointError | None, PasteFailed]:
    match message:
        case OpenPasted(fields):
            return None, [save(_open_pasted, fields["text"]).on_error(PasteFailed)]
        case PasteFailed(error):
            return error, []
        case _:
            assert_never(message)


async def _open_pasted(services: Services, text: str) -> None:
    if len(text) > MAX_LINK_CHARS:
        raise TooLargeError(t("That is too long for a link: the limit is {limit} characters.", limit=MAX_LINK_CHARS))
    route = f"friend={(await games.restore(services, parse_code(text))).id}" if is_code(text) else route_in(text)
    name, argument = split_route(route or "")
    if route is None or not services.is_screen(name):
        raise BarpointError(t("That is not a Barpoint link or a recovery code. Copy the whole of it, and try again."))
    if name == "turn":
        parse_turn_link(argument)  # A damaged link is explained here, where it can be pasted again.
    services.go(route)


def _view_paste(error: BarpointError | None, shared: Shared) -> Page:
    box = h("textarea", name="text", rows=3, required=True, spellcheck="false", autocapitalize="off", autofocus=True)
    fields = h("label.field", h("span", t("Your friend’s link, or a recovery code")), box), problem(error)
    submit = h("div.row", h("button.primary", t("Open"), type="submit"))
    return Page(t("Paste a link"), form(fields, submit, on_submit=OpenPasted))


class CopyCode(Msg): ...


def recovery_dialog(game: Game) -> Start:
    return _RECOVERY.start(make_code(game))


def _update_recovery(code: str, message: CopyCode, shared: Shared) -> Next[str, CopyCode]:
    return code, [copy(code, t("Copied. Keep it somewhere private."))]


def _view_recovery(code: str, shared: Shared) -> Page:
    body = join(
        h("p", t("To move this game to another browser, open Play a friend there and paste this code.")),
        h("p", t("Once you have played on there, remove the game here: two copies could answer one turn twice.")),
        h("p", h("b", t("Never send it to your opponent."))),
        h("label.field", h("span", t("Recovery code")), h("textarea", code, rows=4, readonly=True, dir="ltr")),
        h("div.row", button(t("Copy the code"), CopyCode(), kind="primary")),
    )
    return Page(t("Recovery code"), body)


class ShowQr(Msg): ...


class QrDrawn(Msg):
    address: str
    code: Markup


async def draw_qr(services: Services, address: str) -> QrDrawn:
    def draw() -> Markup:
        from barpoint.ui.qr import qr_code

        return qr_code(address)

    return QrDrawn(address, await services.device.late(draw))


def qr_dialog(drawn: QrDrawn, *actions: Child) -> Page:
    link = field(t("The link in the QR code"), "link", drawn.address, readonly=True, dir="ltr")
    return Page(t("QR code"), join(h("div.qr-place", drawn.code), link, any(actions) and h("div.row", actions)))


_PASTE, _RECOVERY = Screen(_update_paste, _view_paste), Screen(_update_recovery, _view_recovery)
