"""A clock in a player's strip, and the fields that set one."""

from collections.abc import Mapping
from typing import Any

from barpoint.rules.errors import ImpossiblePositionError
from barpoint.rules.time_control import LARGEST_BANK, LONGEST_DELAY, OUT_OF_RANGE, check_time_control
from barpoint.session.clock import Clock
from barpoint.text import t
from barpoint.ui.forms import field, switch
from barpoint.ui.markup import Markup, h, join

_USUAL_DELAY, _USUAL_MINUTES_A_POINT = 12, 2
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


def clock_fields(choices: Mapping[str, Any], length: int) -> Markup:
    """Until the player changes them, they follow the tournament rule for a match of this length."""
    is_on, (delay, bank) = bool(choices.get("clock")), _given(choices, length)
    numbers = h(
        "div.row",
        field(t("Delay in seconds"), "delay", delay, type="number", min=0, max=LONGEST_DELAY, required=True),
        field(
            t("Bank in minutes"),
            "bank",
            bank,
            type="number",
            min=0.05,
            max=LARGEST_BANK // 60,
            step="any",
            required=True,
        ),
    )
    return join(
        switch(t("Clock"), "clock", is_on, t("Each move gets the delay free, then uses the bank")), is_on and numbers
    )


def chosen_clock(choices: Mapping[str, Any], length: int) -> tuple[int, int]:
    """The delay and the bank in seconds; 0 and 0 for no clock."""
    if not choices.get("clock"):
        return 0, 0
    delay, minutes = _given(choices, length)
    try:
        control = round(float(delay)), max(round(float(minutes) * 60), 1)
    except (ValueError, OverflowError):
        raise ImpossiblePositionError(OUT_OF_RANGE) from None
    check_time_control(*control)
    return control


def _given(choices: Mapping[str, Any], length: int) -> tuple[str, str]:
    usual_bank = min(_USUAL_MINUTES_A_POINT * (length or 5), LARGEST_BANK // 60)
    return choices.get("delay", str(_USUAL_DELAY)), choices.get("bank", str(usual_bank))


def _seconds(milliseconds: int) -> int:
    return -(-milliseconds // 1000)
