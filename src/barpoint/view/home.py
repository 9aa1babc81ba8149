"""The start screen. The build puts it in the page, so it works while Python is still loading."""

from barpoint.app.preferences import Preferences
from barpoint.app.saved import Saved
from barpoint.app.starting import level_named
from barpoint.view.icons import icon
from barpoint.view.markup import Markup, h, join
from barpoint.view.speech import format_name

_PLACES = (
    ("library", "Library", "library"),
    ("drills", "Drills", "drills"),
    ("progress", "Progress", "progress"),
    ("editor", "Editor", "editor"),
    ("rules", "Rules", "rules"),
    ("paste", "Open link", "open"),
)


def home(unfinished: Saved | None = None, preferences: Preferences | None = None) -> Markup:
    """`early.js` follows `data-go` by changing the address, which is how a choice made while loading is kept."""
    preferences = preferences or Preferences()
    return join(
        h(
            "header",
            h("div", h("h1", "Barpoint"), h("p", "Backgammon with no account or adverts.")),
            h(
                "button.tool",
                icon("settings"),
                type="button",
                data_go="settings",
                aria_label="Settings",
                title="Settings",
            ),
        ),
        h(
            "div.choices",
            unfinished is not None and _resume(unfinished),
            _choice(
                "primary.wide",
                "new=computer",
                "Play the computer",
                f"One game, {level_named(preferences.level).name.lower()} level",
            ),
            _choice("half", "new=local", "Two players", "At this screen"),
            _choice("half", "friends", "Play a friend", "By sending links"),
            _choice("half", "setup", "New match…", "Level, length, cube"),
            _choice("half" if preferences.has_played else "half.invite", "learn", "Learn to play", "In five minutes"),
        ),
        h("nav", (h("a", icon(name), label, href=f"#{route}") for name, label, route in _PLACES), aria_label="More"),
    )


def _choice(kind: str, route: str, label: str, detail: str) -> Markup:
    return h(f"button.choice.{kind}", h("b", label), " ", h("small", detail), type="button", data_go=route)


def _resume(saved: Saved) -> Markup:
    match = saved.match
    far, near = match.state.totals
    score = f", {near}–{far}" if match.settings.length != 1 else ""
    detail = f"{match.players[1]} v {match.players[0]} · {format_name(match.settings)}{score}"
    return _choice("resume.wide", f"play={saved.id}", "Continue", detail)
