"""The start screen. The build puts it in the page, so it works while Python is still loading."""

from collections.abc import Sequence

from barpoint.rules.state import Settings
from barpoint.session.starting import level_named, usual_settings
from barpoint.storage.preferences import Preferences
from barpoint.storage.summary import Summary
from barpoint.text import joined, t
from barpoint.ui.icons import icon
from barpoint.ui.markup import Markup, h, join
from barpoint.ui.seating import seating_for
from barpoint.ui.speech import format_name

_NAME = "Barpoint"  # not for players
YOUR_TURN = t("Your turn")


def home(
    unfinished: Summary | None = None, preferences: Preferences | None = None, waiting: Sequence[tuple[str, str]] = ()
) -> Markup:
    """`early.js` follows `data-go` by changing the address, which is how a choice made while loading is kept.

    `waiting` has the route and the description of each game with a friend that waits for the player.
    """
    preferences = preferences or Preferences()
    return join(
        h(
            "header",
            h("div", h("h1", _NAME), h("p", t("Backgammon with no account or adverts."))),
            h(
                "button.tool",
                icon("settings"),
                type="button",
                data_go="settings",
                aria_label=t("Settings"),
                title=t("Settings"),
            ),
        ),
        h(
            "div.choices",
            unfinished is not None and _resume(unfinished, preferences, "resume" if waiting else "resume.wide"),
            (_choice("resume" if unfinished else "resume.wide", route, YOUR_TURN, game) for route, game in waiting[:1]),
            _choice(
                "primary.wide",
                "new=computer",
                t("Play the computer"),
                joined(" · ", format_name(usual_settings(preferences, "en")), level_named(preferences.level).name),
            ),
            _choice("half", "new=local", t("Two players"), t("At this screen")),
            _choice(
                "half.invite" if len(waiting) > 1 else "half", "friends", t("Play a friend"), _friends(len(waiting))
            ),
            _choice("half", "setup", t("New match…"), t("Level, length, cube")),
            _choice(
                "half" if preferences.has_played else "half.invite", "learn", t("Learn to play"), t("In five minutes")
            ),
        ),
    )


def _choice(kind: str, route: str, label: str, detail: str) -> Markup:
    return h(f"button.choice.{kind}", h("b", label), " ", h("small", detail), type="button", data_go=route)


def _friends(waiting: int) -> str:
    if waiting > 1:
        return t("{count} game waits for you", "{count} games wait for you", count=waiting)
    return t("Send them a link")


def _resume(summary: Summary, preferences: Preferences, kind: str) -> Markup:
    seating = seating_for(summary.players, summary.me, preferences, summary.kind)
    near, far = seating.bottom, 1 - seating.bottom
    detail = joined(
        " · ",
        t("{near} v {far}", near=seating.names[near], far=seating.names[far]),
        format_name(Settings(summary.length)),
        summary.length != 1 and h("bdi", f"{summary.scores[near]}–{summary.scores[far]}"),
    )
    return _choice(kind, f"play={summary.id}", t("Continue"), detail)
