"""The choices for a new match."""

from typing import Any

from barpoint.browser.dom import now
from barpoint.browser.screen import Screen
from barpoint.engine.levels import LEVELS
from barpoint.formats.fields import MAX_NAME_CHARS, clean_name
from barpoint.formats.ids.find import parse_id
from barpoint.rules.state import Settings, State
from barpoint.session.starting import LONGEST_NEW_MATCH, level_named, new_match, usual_settings
from barpoint.text import decimal, t
from barpoint.ui.clock_face import chosen_clock, clock_fields
from barpoint.ui.forms import field, segments, select, switch
from barpoint.ui.markup import Child, Markup, h
from barpoint.ui.views import Page

_OPPONENTS = {"computer": t("The computer"), "local": t("Two players")}
_LEVELS = {
    level.key: t("{level} (error rate {rating})", level=level.name, rating=decimal(level.rating, 1)) for level in LEVELS
}
_LENGTHS = {
    "1": t("Single game, no cube"),
    "0": t("Money session"),
    **{
        str(length): t("Match to {count} point", "Match to {count} points", count=length)
        for length in range(2, LONGEST_NEW_MATCH + 1)
    },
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
            "length": str(usual_settings(preferences, "en").length),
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
            segments(t("Opponent"), "opponent", _OPPONENTS, choices["opponent"]),
            select(t("Level: a lower error rate is stronger"), "level", _LEVELS, choices["level"])
            if is_computer
            else h("div.row", self._name(t("Near player"), "near"), self._name(t("Far player"), "far")),
            self._start is None and self._format(),
            is_computer and switch(t("Tutor"), "tutor", choices["tutor"], t("Warns before a blunder stands")),
            switch(t("Real dice"), "real_dice", choices["real_dice"], t("Throw your own and enter them")),
            clock_fields(choices, self._start.settings.length if self._start else int(choices["length"])),
            h("div.row.pinned", h("button.primary", t("Start"), type="submit")),
            data_change="choice",
            data_submit="start",
        )
        return Page(t("Play on from here") if self._start else t("New match"), form)

    def change_choice(self, name: str, value: object) -> None:
        self._choices[name] = value

    def submit_start(self, _: dict[str, str]) -> None:
        choices, length = self._choices, int(self._choices["length"])
        settings = Settings(length, jacoby=not length and choices["jacoby"], beavers=not length and choices["beavers"])
        start = self._start or State(settings)
        level = choices["level"] if choices["opponent"] == "computer" else ""
        players = ("", "") if level else (clean_name(choices["far"]), clean_name(choices["near"]))
        if level:
            self.shell.set_preferences(
                {"level": level, "tutor": choices["tutor"]} | ({} if self._start else {"length": str(length)})
            )
        saved = new_match(
            start,
            now(),
            level,
            players,
            start.actor,
            choices["real_dice"],
            chosen_clock(choices, start.settings.length),
        )
        self.shell.store.begin(saved)
        self.shell.go(f"play={saved.id}")

    def _format(self) -> Child:
        choices = self._choices
        return select(t("Length"), "length", _LENGTHS, choices["length"]), choices["length"] == "0" and (
            switch(t("Jacoby rule"), "jacoby", choices["jacoby"], t("Gammons count only once the cube is turned")),
            switch(t("Beavers"), "beavers", choices["beavers"], t("Redouble at once and keep the cube")),
        )

    def _name(self, label: str, key: str) -> Markup:
        return field(label, key, self._choices[key], maxlength=MAX_NAME_CHARS, placeholder=t("Name, if you like"))
