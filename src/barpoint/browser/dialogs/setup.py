"""The choices for a new match."""

from typing import Any

from barpoint.app.starting import LONGEST_NEW_MATCH, new_match
from barpoint.browser.dom import now
from barpoint.browser.screen import Screen
from barpoint.formats.fields import MAX_NAME_CHARS, clean_name
from barpoint.rules.match import DEFAULT_PLAYERS
from barpoint.rules.state import Settings, State
from barpoint.view.forms import field, select, switch
from barpoint.view.markup import h
from barpoint.view.stage import Page

_LENGTHS = {
    "1": "Single game, no cube",
    **{str(length): f"Match to {length} points" for length in range(2, LONGEST_NEW_MATCH + 1)},
    "0": "Money session",
}


class SetupDialog(Screen):
    _choices: dict[str, Any]

    async def open(self, argument: str) -> None:
        self._choices = {"length": "1", "jacoby": True, "beavers": False, "real_dice": False, "near": "", "far": ""}

    def view(self) -> Page:
        choices = self._choices
        form = h(
            "form",
            select("Length", "length", _LENGTHS, choices["length"]),
            choices["length"] == "0"
            and (
                switch("Jacoby rule", "jacoby", choices["jacoby"], "Gammons count only once the cube is turned"),
                switch("Beavers", "beavers", choices["beavers"], "Redouble at once and keep the cube"),
            ),
            h("div.row", self._name("Near player", "near"), self._name("Far player", "far")),
            switch("Real dice", "real_dice", choices["real_dice"], "Throw your own and enter them"),
            h("div.row", h("button.primary", "Start", type="submit")),
            data_change="choice",
            data_submit="start",
        )
        return Page("New match", form)

    def _name(self, label: str, key: str) -> str:
        return field(label, key, self._choices[key], maxlength=MAX_NAME_CHARS, placeholder="Name, if you like")

    def change_choice(self, name: str, value: object) -> None:
        self._choices[name] = value

    def submit_start(self, _: dict[str, str]) -> None:
        choices, length = self._choices, int(self._choices["length"])
        settings = Settings(length, jacoby=not length and choices["jacoby"], beavers=not length and choices["beavers"])
        players = clean_name(choices["far"]) or DEFAULT_PLAYERS[0], clean_name(choices["near"]) or DEFAULT_PLAYERS[1]
        saved = new_match(State(settings), now(), players=players, real_dice=choices["real_dice"])
        self.shell.store.begin(saved)
        self.shell.go(f"play={saved.id}")
