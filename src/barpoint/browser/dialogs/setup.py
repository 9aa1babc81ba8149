"""The choices for a new match."""

from typing import Any

from barpoint.app.starting import LONGEST_NEW_MATCH, level_named, new_match
from barpoint.browser.dom import now
from barpoint.browser.screen import Screen
from barpoint.engine.levels import LEVELS
from barpoint.formats.fields import MAX_NAME_CHARS, clean_name
from barpoint.formats.ids import parse_id
from barpoint.rules.match import DEFAULT_PLAYERS
from barpoint.rules.state import Settings, State
from barpoint.view.forms import field, segments, select, switch
from barpoint.view.markup import Child, Markup, h
from barpoint.view.stage import Page

_OPPONENTS = {"computer": "The computer", "local": "Two players"}
_LEVELS = {level.key: f"{level.name} (error rate {level.rating:.1f})" for level in LEVELS}
_LENGTHS = {
    "1": "Single game, no cube",
    "0": "Money session",
    **{str(length): f"Match to {length} points" for length in range(2, LONGEST_NEW_MATCH + 1)},
}


class SetupDialog(Screen):
    """`setup`, or `setup=<xgid>` to play on from a position as the side on turn."""

    _choices: dict[str, Any]
    _start: State | None

    async def open(self, argument: str) -> None:
        preferences = self.shell.preferences
        self._start = parse_id(argument) if argument else None
        self._choices = {
            "opponent": "computer",
            "level": level_named(preferences.level).key,
            "tutor": preferences.tutor,
            "length": "1",
            "jacoby": True,
            "beavers": False,
            "real_dice": False,
            "near": preferences.name,
            "far": "",
        }

    def view(self) -> Page:
        choices = self._choices
        is_computer = choices["opponent"] == "computer"
        form = h(
            "form",
            segments("Opponent", "opponent", _OPPONENTS, choices["opponent"]),
            select("Level: a lower error rate is stronger", "level", _LEVELS, choices["level"])
            if is_computer
            else h("div.row", self._name("Near player", "near"), self._name("Far player", "far")),
            self._start is None and self._format(),
            is_computer and switch("Tutor", "tutor", choices["tutor"], "Warns before a blunder stands"),
            switch("Real dice", "real_dice", choices["real_dice"], "Throw your own and enter them"),
            h("div.row.pinned", h("button.primary", "Start", type="submit")),
            data_change="choice",
            data_submit="start",
        )
        return Page("Play on from here" if self._start else "New match", form)

    def change_choice(self, name: str, value: object) -> None:
        self._choices[name] = value

    def submit_start(self, _: dict[str, str]) -> None:
        choices, length = self._choices, int(self._choices["length"])
        settings = Settings(length, jacoby=not length and choices["jacoby"], beavers=not length and choices["beavers"])
        start = self._start or State(settings)
        players = clean_name(choices["far"]) or DEFAULT_PLAYERS[0], clean_name(choices["near"]) or DEFAULT_PLAYERS[1]
        level = choices["level"] if choices["opponent"] == "computer" else ""
        if level:
            self.shell.set_preferences({"level": level, "tutor": choices["tutor"]})
        saved = new_match(start, now(), level, players, start.actor, choices["real_dice"])
        self.shell.store.begin(saved)
        self.shell.go(f"play={saved.id}")

    def _format(self) -> Child:
        choices = self._choices
        return select("Length", "length", _LENGTHS, choices["length"]), choices["length"] == "0" and (
            switch("Jacoby rule", "jacoby", choices["jacoby"], "Gammons count only once the cube is turned"),
            switch("Beavers", "beavers", choices["beavers"], "Redouble at once and keep the cube"),
        )

    def _name(self, label: str, key: str) -> Markup:
        return field(label, key, self._choices[key], maxlength=MAX_NAME_CHARS, placeholder="Name, if you like")
