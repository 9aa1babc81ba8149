"""The list of keys."""

from barpoint.runtime.screen import Start, static
from barpoint.runtime.services import Services
from barpoint.text import t
from barpoint.ui.dock import KEYS, LABELS
from barpoint.ui.markup import h
from barpoint.ui.views import Page

_ROWS = (
    *((key.upper(), LABELS[action]) for action, key in KEYS.items()),
    ("13/8 24/22", t("Type moves, then Enter. Use bar/22 and 6/off too")),
    ("← ↑ → ↓", t("Go from point to point, the bar and the tray")),
    ("↵", t("Move a checker from that point")),
    ("S", t("Play the other die first")),
    ("L", t("Read out the position")),
    ("H", t("Hint")),
    ("Y", t("Make the hinted play")),
    ("M", t("Move list")),
    ("← →", t("In a replay, the previous or next move")),
    ("⇞ ⇟", t("In a replay, the previous or next game")),
    ("F", t("In a replay, turn the board round")),
    ("?", t("This list")),
)


async def open_keys(services: Services, argument: str) -> Start:
    rows = (h("tr", h("th", h("kbd", keys), scope="row"), h("td", use)) for keys, use in _ROWS)
    return static(Page(t("Keys"), h("table.keys", h("tbody", rows), tabindex=0, aria_label=t("Keys"))))
