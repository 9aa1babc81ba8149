"""The settings. Each takes effect as it is changed."""

from barpoint.app.preferences import CHOICES
from barpoint.browser.screen import Screen
from barpoint.view.forms import segments, switch
from barpoint.view.markup import h
from barpoint.view.stage import Page

_CHOICES = {"theme": "Theme", "colour": "Near checkers", "direction": "Home boards on the", "speed": "Speed"}
_SWITCHES = {
    "sound": ("Sound", ""),
    "point_numbers": ("Point numbers", ""),
    "pip_counts": ("Pip counts", ""),
    "tutor": ("Tutor", "Against the computer, warn before a blunder stands"),
    "auto_forced": ("Play forced turns for me", "When there is only one legal play"),
    "auto_roll": ("Throw the dice for me", "When no double is possible"),
    "auto_bear_off": ("Finish bear-offs for me", "With no contact, take off as many as possible"),
    "letter_keys": ("Letter keys", "Shortcuts and typed moves; ? lists them"),
}


class SettingsDialog(Screen):
    def view(self) -> Page:
        current = self.shell.preferences
        form = h(
            "form",
            (segments(label, name, CHOICES[name], getattr(current, name)) for name, label in _CHOICES.items()),
            (switch(label, name, getattr(current, name), detail) for name, (label, detail) in _SWITCHES.items()),
            h("p.muted", "Barpoint is free software. ", h("a", "Licences", href="licences.txt", target="_blank")),
            data_change="setting",
        )
        return Page("Settings", form)

    def change_setting(self, name: str, value: object) -> None:
        self.shell.set_preferences({name: value})
