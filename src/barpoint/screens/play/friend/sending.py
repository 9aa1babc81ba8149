"""Getting a link to the friend by hand: through the share sheet, the clipboard or a QR code."""

from collections.abc import Awaitable
from typing import assert_never

from barpoint.friend.game import Game, marked_sent
from barpoint.msg import Msg
from barpoint.runtime.effects import NOT_COPIED, open_dialog, run, save
from barpoint.runtime.ports import ShareOutcome
from barpoint.runtime.screen import Effect, Shared
from barpoint.runtime.services import Services
from barpoint.screens.play.friend import games
from barpoint.text import sentences, t
from barpoint.ui.forms import field
from barpoint.ui.markup import Markup, button, h, join
from barpoint.ui.views import Page

COPIED = t("Link copied. Paste it in any chat.")


class Send(Msg): ...


class Copy(Msg): ...


class ShowQr(Msg): ...


class QrDrawn(Msg):
    code: Markup


class MarkSent(Msg): ...


Message = Send | Copy | ShowQr | QrDrawn | MarkSent


def effect(message: Message, link: str, words: str, reply: Game | None, shared: Shared) -> Effect[QrDrawn]:
    """`words` go before the link in a chat. A `reply` counts as sent once its link has left."""
    address = shared.link_to(f"turn={link}")
    match message:
        case Send() | Copy():
            return save(_send, address, words if isinstance(message, Send) else "", reply)
        case ShowQr():
            return run(_draw_qr, address)
        case QrDrawn(code):
            text = field(t("The link in the QR code"), "link", address, readonly=True, dir="ltr")
            mark = reply is not None and not reply.sent and h("div.row", button(t("Mark as sent"), MarkSent()))
            return open_dialog(Page(t("QR code"), join(h("div.qr-place", code), text, mark)))
        case MarkSent():
            return save(_mark_sent, reply)
    assert_never(message)


def buttons(send: str, copy: str, shared: Shared) -> Markup:
    """The share sheet comes first, where there is one."""
    ways = [*[(send, Send())] * shared.can_share, (copy, Copy()), (t("QR code"), ShowQr())]
    return h("div.row.sending", button(*ways[0], kind="primary", id="send"), (button(*way) for way in ways[1:]))


def _send(services: Services, address: str, words: str, reply: Game | None) -> Awaitable[None]:
    async def report(sending: Awaitable[ShareOutcome | bool]) -> None:
        outcome = await sending
        if outcome in ("failed", False):
            services.toast(sentences(NOT_COPIED, address))
        elif outcome != "cancelled":
            if outcome != "shared":
                services.toast(COPIED)
            await _mark_sent(services, reply)

    # Browsers allow these only during the click, so they start before anything is awaited.
    return report(services.device.share(words, address) if words else services.device.copy(address))


async def _mark_sent(services: Services, reply: Game | None) -> None:
    if reply:
        await games.change(services, reply.id, lambda stored: marked_sent(stored, reply))


async def _draw_qr(services: Services, address: str) -> QrDrawn:
    def draw() -> Markup:
        from barpoint.ui.qr import qr_code

        return qr_code(address)

    return QrDrawn(await services.device.late(draw))
