"""The player's settings. `static/early.js` and `language.js` read some of them before Python has loaded."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass, replace

from barpoint.formats.errors import FormatError
from barpoint.formats.fields import Json, check_version, clean_name, convert, parse_json

VERSION = 2
MAX_PREFERENCES_CHARS = 100_000
MOST_SCREEN_NAMES = 50

_PACE = {"slow": 1.6, "normal": 1.0, "fast": 0.5, "instant": 0.0}
CHOICES = {
    "theme": ("club", "linen", "midnight", "contrast"),
    "colour": ("light", "dark"),
    "direction": ("right", "left"),
    "speed": tuple(_PACE),
}


@dataclass(frozen=True, slots=True)
class Preferences:
    language: str = ""
    """Its code; empty to follow the browser."""
    theme: str = "club"
    colour: str = "light"
    """The colour of the checkers nearest the player."""
    direction: str = "right"
    """The side on which the home boards lie."""
    speed: str = "normal"
    sound: bool = True
    point_numbers: bool = True
    pip_counts: bool = True
    letter_keys: bool = True
    auto_forced: bool = False
    auto_roll: bool = False
    auto_bear_off: bool = False
    tutor: bool = False
    level: str = ""
    """The computer's level last chosen; empty until the player chooses."""
    name: str = ""
    has_played: bool = False
    knows_taps: bool = False
    vibration: bool = True
    length: str = "1"
    """Of the last match set up against the computer; "0" is a money session."""
    rules: str = ""
    """Of that match, as are the next three; empty until one has been started."""
    cube: bool = True
    jacoby: bool = True
    beavers: bool = False
    hint_figures: bool = False
    lessons_passed: str = ""
    """Their keys, with spaces between."""
    last_lesson: str = ""
    screen_names: tuple[str, ...] = ()
    """What this device's player is called in match files."""
    name_changes: tuple[tuple[str, int], ...] = ()
    """How often each screen name has been added or removed, so that an old backup does not bring one back."""
    reviews_all: bool = False
    full_analysis: bool = False
    was_offered_install: bool = False

    @property
    def pace(self) -> float:
        """What every duration is multiplied by."""
        return _PACE[self.speed]

    def changed(self, values: Json) -> "Preferences":
        """With these values. One that is unknown or of the wrong kind is left as it was."""
        kept = {}
        for key in values.keys() & self.__dataclass_fields__:
            with suppress(FormatError):
                value = convert(self.__dataclass_fields__[key].type, values[key], key)
                if value in CHOICES.get(key, [value]):
                    kept[key] = value
        new = replace(self, **kept)
        names = tuple(dict.fromkeys(filter(None, map(clean_name, new.screen_names))))[:MOST_SCREEN_NAMES]
        counts = dict.fromkeys(names, 0) | dict(new.name_changes)
        # A count is odd while its name is in use.
        changes = tuple(sorted((name, count + (count % 2 != (name in names))) for name, count in counts.items()))
        return replace(new, name=clean_name(new.name), screen_names=names, name_changes=changes)

    def merged(self, other: "Preferences") -> "Preferences":
        """Lessons and screen names add up. Other settings belong to a device: one that was changed here stays."""
        defaults, own = asdict(Preferences()), asdict(self)
        values = {key: value for key, value in asdict(other).items() if own[key] == defaults[key]}
        counts = dict(sorted(self.name_changes + other.name_changes))
        values |= {
            "screen_names": [name for name in self.screen_names + other.screen_names if counts.get(name, 1) % 2],
            "name_changes": list(counts.items()),
            "lessons_passed": " ".join(sorted({*self.lessons_passed.split(), *other.lessons_passed.split()})),
            "reviews_all": self.reviews_all,
            "was_offered_install": self.was_offered_install,
        }
        return self.changed(values)


def dump_preferences(preferences: Preferences) -> str:
    return json.dumps({"version": VERSION, **asdict(preferences)})


def load_preferences(text: str) -> Preferences:
    data = parse_json(text, MAX_PREFERENCES_CHARS)
    check_version(data, VERSION)
    return Preferences().changed(data)
