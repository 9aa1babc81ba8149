"""A clock in a player's strip."""

from barpoint.session.clock import Clock
from barpoint.text import t
from barpoint.ui.markup import Markup, h

_LOW_MS = 20_000


def clock_face(clock: Clock, seat: int) -> Markup:
    is_running, left = seat == clock.runner, clock.bank(seat)
    minutes, seconds = divmod(_seconds(left), 60)
    delay = is_running and clock.delay_left > 0 and (h("small", f"+{_seconds(clock.delay_left)}"), " ")
    kind = "span.clock" + ".running" * (is_running and not clock.is_paused) + ".low" * (left < _LOW_MS)
    return h(kind, h("span.unseen", t("Clock"), " "), delay, h("b", f"{minutes}:{seconds:02}"), role="timer", dir="ltr")


def clock_name(delay: int, bank: int) -> str:
    minutes, seconds = divmod(bank, 60)
    return t("Clock: {delay} free seconds a move, and {bank} each.", delay=delay, bank=f"{minutes}:{seconds:02}")


def _seconds(milliseconds: int) -> int:
    return -(-milliseconds // 1000)
