"""The recorder's dialogs that only offer choices."""

from barpoint.formats.links.position import make_position_link
from barpoint.rules.events import NextGame
from barpoint.rules.state import Phase
from barpoint.screens.analyse.recorder import keys
from barpoint.screens.analyse.recorder import model as m
from barpoint.screens.analyse.recorder.model import Model
from barpoint.screens.analyse.recorder.recording import Extent
from barpoint.screens.analyse.recorder.view import ILLEGAL_PLAY, INSERT_OR_REMOVE
from barpoint.text import t
from barpoint.ui.actions import ReadPosition
from barpoint.ui.dock import KEYS, LABELS
from barpoint.ui.icons import icon, menu_link
from barpoint.ui.markup import Markup, button, h, join
from barpoint.ui.move_list import Show
from barpoint.ui.seating import Seating
from barpoint.ui.speech import points_text
from barpoint.ui.views import Page

_LEVELS = {1: t("A single game"), 2: t("A gammon"), 3: t("A backgammon")}
_KEYS = (
    ("52", t("The roll. In an opening roll, the bottom player’s die comes first")),
    ("↵", t("The first play on the list")),
    (" ".join(keys.PLAY_KEYS.upper()), t("Any play on the list")),
    ("13/8 24/22", t("Type moves, then Enter. Use bar/22 and 6/off too")),
    ("53 ↵", t("Other dice")),
    *((KEYS[action].upper(), LABELS[action]) for action in ("double", "take", "pass", "beaver")),
    (keys.ILLEGAL.upper(), ILLEGAL_PLAY),
    ("⌫", LABELS["undo"]),
    ("← →", t("Go to an earlier turn to correct it")),
    ("⌦", INSERT_OR_REMOVE),
    ("⎋", t("Back to the end")),
    ("M", t("Menu")),
)


def _menu(model: Model, seating: Seating) -> Page:
    recorder, match_id = model.recorder, model.record.id
    position = make_position_link(recorder.state, seating.bottom)
    items = (
        recorder.state.phase is not Phase.OVER and button((icon("flag"), t("Resign…")), m.OpenMenu("resign")),
        recorder.play is not None and button((icon("dice"), ILLEGAL_PLAY), m.MoveFreely()),
        button((icon("editor"), t("Names, event and length…")), m.EditDetails()),
        menu_link("hint", t("Review", context="button"), f"review={match_id}"),
        menu_link("download", t("Export"), f"export={match_id}"),
        recorder.state.phase is not Phase.OVER and menu_link("plus", t("Add to a collection"), f"collect={position}"),
        button((icon("say"), t("Read out the position")), ReadPosition()),
        button((icon("keys"), t("Keys")), m.OpenMenu("keys")),
        menu_link("settings", t("Settings"), "settings"),
    )
    return Page(t("Menu"), h("div.menu", items))


def _corrections(model: Model, seating: Seating) -> Page:
    recorder = model.recorder
    following = recorder.recording.events_from(recorder.index)
    is_in_the_game = bool(following) and not isinstance(following[0], NextGame)
    has_more_games = any(isinstance(event, NextGame) for event in following)
    items = (
        recorder.can_change_starter and button((icon("flip"), t("The other player started")), m.OtherStarter()),
        recorder.state.phase is not Phase.OVER
        and button((icon("plus"), t("Insert a turn or a double before this")), m.Insert()),
        is_in_the_game and button((icon("delete"), t("Remove this turn")), m.Remove(Extent.TURN)),
        is_in_the_game
        and has_more_games
        and button((icon("delete"), t("Remove the rest of this game")), m.Remove(Extent.GAME)),
        button((icon("delete"), t("Remove everything from here on")), m.Remove(Extent.MATCH), kind="destructive"),
        recorder.is_correcting and button((icon("last"), t("Back to the end")), Show()),
    )
    return Page(t("Correct the record"), h("div.menu", items))


def _resignations(model: Model, seating: Seating) -> Page:
    state = model.recorder.state
    levels = range(1, state.settings.rules.highest_level + 1) if state.gammons_count else [1]
    labels = {
        level: t("{what}: {points}", what=_LEVELS[level], points=points_text(level * state.cube.value))
        for level in levels
    }

    def offers(player: int) -> Markup:
        heading = t("{name} resigns", name=seating.names[player])
        buttons = (button(text, m.Resign(player, level)) for level, text in labels.items())
        return h("div.stack", h("h3.spaced", heading), buttons, role="group", aria_label=heading)

    return Page(t("Who resigned?"), join(offers(state.actor), offers(1 - state.actor)))


def _key_list(model: Model, seating: Seating) -> Page:
    rows = (h("tr", h("th", h("kbd", cap, dir="ltr"), scope="row"), h("td", use)) for cap, use in _KEYS)
    return Page(t("Keys"), h("table.keys", h("tbody", rows), tabindex=0, aria_label=t("Keys")))


MENUS = {"menu": _menu, "corrections": _corrections, "resign": _resignations, "keys": _key_list}
