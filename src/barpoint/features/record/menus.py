"""The recorder's dialogs that only offer choices."""

from barpoint.features.record import keystrokes as keys
from barpoint.features.record.desk import Desk
from barpoint.features.record.model import Extent
from barpoint.features.record.view import ILLEGAL_PLAY
from barpoint.rules.events import NextGame
from barpoint.rules.state import Phase, State
from barpoint.text import t
from barpoint.ui.dock import KEYS, LABELS
from barpoint.ui.icons import icon, menu_link
from barpoint.ui.markup import Markup, button, h, join
from barpoint.ui.seating import Seating
from barpoint.ui.speech import points_text
from barpoint.ui.views import Page

_LEVELS = {1: t("A single game"), 2: t("A gammon"), 3: t("A backgammon")}
_KEYS = (
    ("52", t("The roll. In an opening roll, the near player's die comes first")),
    ("↵", t("The first play on the list")),
    (" ".join(keys.PLAY_KEYS.upper()), t("Any play on the list")),
    ("13/8 24/22", t("Type moves, then Enter. Use bar/22 and 6/off too")),
    ("53 ↵", t("Other dice")),
    *((KEYS[action].upper(), LABELS[action]) for action in ("double", "take", "pass", "beaver")),
    (keys.ILLEGAL.upper(), ILLEGAL_PLAY),
    ("⌫", LABELS["undo"]),
    ("← →", t("Go to an earlier turn to correct it")),
    ("⌦", t("Insert or remove…")),
    ("⎋", t("Back to the end")),
    ("M", t("Menu")),
)


def menu(desk: Desk, match_id: str) -> Page:
    items = (
        desk.state.phase is not Phase.OVER and button((icon("flag"), t("Resign…")), "ask_who_resigns"),
        desk.hand is not None and button((icon("dice"), ILLEGAL_PLAY), "illegal"),
        button((icon("editor"), t("Names, event and length…")), "details"),
        menu_link("hint", t("Review", context="button"), f"review={match_id}"),
        button((icon("download"), t("Export")), "dialog", "export"),
        button((icon("moves"), t("Read out the position")), "read_position"),
        button((icon("keys"), t("Keys")), "keys"),
        menu_link("library", t("Library"), "library"),
        menu_link("settings", t("Settings"), "settings"),
    )
    return Page(t("Menu"), h("div.menu", items))


def turn_menu(desk: Desk) -> Page:
    following = desk.recording.lines_from(desk.place)
    is_in_the_game = bool(following) and not isinstance(following[0], NextGame)
    has_more_games = any(isinstance(line, NextGame) for line in following)
    items = (
        desk.state.phase is not Phase.OVER
        and button((icon("plus"), t("Insert a turn or a double before this")), "insert"),
        is_in_the_game and button((icon("delete"), t("Remove this turn")), "remove", Extent.TURN),
        is_in_the_game
        and has_more_games
        and button((icon("delete"), t("Remove the rest of this game")), "remove", Extent.GAME),
        button((icon("delete"), t("Remove everything from here on")), "remove", Extent.MATCH, "destructive"),
        desk.is_correcting and button((icon("last"), t("Back to the end")), "end"),
    )
    return Page(t("Correct the record"), h("div.menu", items))


def resignations(state: State, seating: Seating) -> Page:
    def offers(seat: int) -> Markup:
        levels = _LEVELS if state.gammons_count else {1: _LEVELS[1]}
        labels = {
            level: t("{what}: {points}", what=what, points=points_text(level * state.cube.value))
            for level, what in levels.items()
        }
        heading = t("{name} resigns", name=seating.names[seat])
        buttons = (button(label, "resign", f"{seat} {level}") for level, label in labels.items())
        return h("div.stack", h("h3.spaced", heading), buttons, role="group", aria_label=heading)

    return Page(t("Who resigned?"), join(offers(state.actor), offers(1 - state.actor)))


def key_list() -> Page:
    rows = (h("tr", h("th", h("kbd", cap, dir="ltr"), scope="row"), h("td", use)) for cap, use in _KEYS)
    return Page(t("Keys"), h("table.keys", h("tbody", rows), tabindex=0, aria_label=t("Keys")))
