"""The start screen. The build puts it in the page, so it works while Python is still loading."""

from collections.abc import Sequence
from typing import NamedTuple

from barpoint.rules.rule_sets import Rules
from barpoint.rules.state import Settings
from barpoint.session.starting import level_named, usual_settings
from barpoint.storage.match_record import Kind
from barpoint.storage.preferences import Preferences
from barpoint.storage.summary import Summary
from barpoint.text import joined, t
from barpoint.text.language import in_use
from barpoint.ui.characters import face
from barpoint.ui.icons import icon
from barpoint.ui.markup import Child, Markup, h, join, link_button
from barpoint.ui.navigation import settings_tool
from barpoint.ui.seating import seating_for
from barpoint.ui.speech import RULES_NAMES, format_name

_NAME = "Barpoint"  # not for players
_MOST_GAMES_SHOWN = 3

WaitingFriend = tuple[str, str, str, str]
"""A game's route, the friend's name, how it stands, and why it waits for the player."""


class Waiting(NamedTuple):
    """What there is to come back to."""

    games: Sequence[Summary] = ()
    """Unfinished, the latest first."""
    friends: Sequence[WaitingFriend] = ()
    drills_due: int = 0


def start_screen(waiting: Waiting | None = None, preferences: Preferences | None = None) -> Markup:
    """`early.js` follows `data-go` by changing the address, which is how a choice made while loading is kept."""
    waiting, preferences = waiting or Waiting(), preferences or Preferences()
    level, settings = level_named(preferences.level), usual_settings(preferences, in_use().code)
    usual = joined(" · ", level.name, RULES_NAMES.get(settings.rules), format_name(settings))
    return join(
        h("header", h("div", h("h1", _NAME), h("p", t("Backgammon with no account or adverts."))), settings_tool()),
        h(
            "div.choices",
            _choice("primary", "new=computer", face(level.key), t("Play the computer"), usual),
            _choice("", "friends", None, t("Play a friend"), t("Send them a link")),
            _choice("", "new=local", None, t("Two players"), t("At this screen")),
        ),
        h(
            "div.menu.next-up",
            _row("setup", icon("plus"), t("New match…"), t("Opponent, rules and length")),
            _games(waiting, preferences),
            waiting.drills_due > 0 and _row("practice", icon("train"), _drills_due(waiting.drills_due)),
            _row("daily", icon("hint"), t("Puzzle of the day")),
            not (preferences.has_played or waiting.games)
            and _row("learn=direction", icon("learn"), t("Learn to play")),
        ),
    )


def _choice(kind: str, route: str, picture: Child, label: str, detail: str) -> Markup:
    return link_button((picture, h("span", h("b", label), " ", h("small", detail))), route, f"choice {kind}".strip())


def _row(route: str, picture: Child, label: Child, detail: Child = None, call: str = "") -> Markup:
    words = h("span", h("b", label), detail and (" ", h("small", detail)))
    return link_button((picture, words, call and (" ", h("em", call)), icon("next")), route)


def _drills_due(count: int) -> str:
    return t("{count} drill is due", "{count} drills are due", count=count)


def _games(waiting: Waiting, preferences: Preferences) -> Child:
    """Those in which a friend waits come first."""
    games = {f"{game.kind.route}={game.id}": game for game in waiting.games}
    friends = {route: (name, standing, why) for route, name, standing, why in waiting.friends}
    routes = list(friends | games)

    def row(route: str) -> Markup:
        name, standing, why = friends.get(route, ("", "", ""))
        if route in games:
            return _game(route, games[route], why, preferences)
        return _row(route, icon("say"), h("bdi", name), standing, why)

    rows, more = [row(route) for route in routes[:_MOST_GAMES_SHOWN]], routes[_MOST_GAMES_SHOWN:]
    if more:
        place = "friends" if more[0].startswith(Kind.FRIEND.route) else "library"
        rows.append(_row(place, icon("matches"), t("{count} more game", "{count} more games", count=len(more))))
    return rows


def _game(route: str, game: Summary, why: str, preferences: Preferences) -> Markup:
    seating = seating_for(game.players, game.me, preferences, game.kind, game.level)
    near, far = seating.bottom, 1 - seating.bottom
    names = [seating.shown_name(seat) for seat in (0, 1)]
    title: Child = t("{near} v {far}", near=names[near], far=names[far]) if game.me is None else h("bdi", names[far])
    if any(game.scores):  # Each part is isolated, since "0–3" as one run of text would read backwards in Persian.
        score = h("span.standing", h("bdi", game.scores[near]), " – ", h("bdi", game.scores[far]))
        title = h("bdi", names[near]), " ", score, " ", h("bdi", names[far])
    is_friend = game.kind is Kind.FRIEND
    return _row(
        route,
        face(seating.level) if seating.level else icon("say" if is_friend else "play"),
        title,
        joined(" · ", RULES_NAMES.get(Rules(game.rules)), format_name(Settings(game.length))),
        why if is_friend else t("Continue"),
    )
