"""The list of keys."""

from barpoint.browser.screen import Screen
from barpoint.view.dock import KEYS
from barpoint.view.markup import h
from barpoint.view.stage import Page

_ROWS = (
    *((key.upper(), action.title()) for action, key in KEYS.items()),
    ("13/8 24/22", "Type moves, then Enter. Use bar/22 and 6/off too"),
    ("← ↑ → ↓", "Go from point to point, the bar and the tray"),
    ("Enter", "Move a checker from that point"),
    ("S", "Play the other die first"),
    ("L", "Read out the position"),
    ("H", "Hint"),
    ("M", "Move list"),
    ("← →", "In a replay, the previous or next move"),
    ("PgUp PgDn", "In a replay, the previous or next game"),
    ("F", "In a replay, turn the board round"),
    ("?", "This list"),
)


class KeysDialog(Screen):
    def view(self) -> Page:
        rows = (h("tr", h("th", h("kbd", keys), scope="row"), h("td", use)) for keys, use in _ROWS)
        return Page("Keys", h("table.keys", h("tbody", rows), tabindex=0, aria_label="Keys"))
