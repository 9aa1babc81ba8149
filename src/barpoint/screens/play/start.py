"""The start screen. The build puts it in the page, so it works while Python is still loading."""

from collections.abc import AsyncIterator, Awaitable, Sequence
from contextlib import suppress
from typing import NamedTuple, assert_never

from barpoint.errors import BarpointError
from barpoint.msg import Msg
from barpoint.rules.rule_sets import Rules
from barpoint.rules.state import Settings
from barpoint.runtime.effects import run
from barpoint.runtime.screen import Effect, Next, Screen, Shared, Start, StoreChanged
from barpoint.runtime.services import Services
from barpoint.session.starting import level_named, usual_settings
from barpoint.storage.match_record import Kind
from barpoint.storage.object_stores import CLOCKS, DRILLS, FRIENDS, MATCHES
from barpoint.storage.preferences import Preferences
from barpoint.storage.summary import Summary, summary_of
from barpoint.text import joined, t
from barpoint.text.language import in_use
from barpoint.ui.characters import face
from barpoint.ui.icons import icon
from barpoint.ui.markup import Child, Markup, h, join, link_button
from barpoint.ui.navigation import settings_tool
from barpoint.ui.seating import seating_for
from barpoint.ui.speech import RULES_NAMES, format_name
from barpoint.ui.views import Home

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


class FoundGames(Msg):
    games: Sequence[Summary]


class FoundFriends(Msg):
    friends: Sequence[WaitingFriend]


class FoundDrills(Msg):
    due: int


Message = FoundGames | FoundFriends | FoundDrills | StoreChanged


async def open_start(services: Services, argument: str) -> Start:
    services.history.replace("")
    take_update: Effect[Message] = run(lambda _: services.device.take_waiting_update())
    return Screen(update, view).start(Waiting(_active_games(services)), _LOOK, _FOLLOW_FRIENDS, take_update)


def update(model: Waiting, message: Message, shared: Shared) -> Next[Waiting, Message]:
    match message:
        case FoundGames(games):
            return model._replace(games=games), []
        case FoundFriends(friends):
            return model._replace(friends=friends), []
        case FoundDrills(due):
            return model._replace(drills_due=due), []
        case StoreChanged(changes):
            is_only_a_clock = changes.touch(CLOCKS) and not changes.touch(MATCHES)
            return model, [] if is_only_a_clock else [_LOOK, _FOLLOW_FRIENDS] if changes.touch(FRIENDS) else [_LOOK]
    assert_never(message)


def _active_games(services: Services) -> list[Summary]:
    """The latest, which is known at once. The library then gives the rest."""
    active = services.store.active
    try:
        latest = next(filter(None, map(active.get, active.unfinished())), None)
    except BarpointError as error:
        services.warn(error)
        return []
    return [summary_of(latest)] if latest else []


async def _look(services: Services) -> AsyncIterator[FoundGames | FoundDrills]:
    """The code for drills is downloaded only for a player who may have some."""

    def drills_due() -> Awaitable[int]:
        from barpoint.storage.drills import due_count

        return due_count(library, services.preferences.screen_names, services.device.now())

    with suppress(BarpointError):  # With no library, the start screen still starts games.
        await services.store.flush()
        library = await services.store.library()
        summaries = await library.summaries()
        # A full device may have kept the latest out of the library.
        latest = {each.id: each for each in (*summaries, *_active_games(services))}.values()
        yield FoundGames(sorted((each for each in latest if each.can_go_on), key=lambda each: -each.updated))
        has_reviews = any(each.was_reviewed or each.is_reviewed for each in summaries)
        has_drills = has_reviews or await library.database.count(DRILLS)
        yield FoundDrills(await (await services.device.late(drills_due)) if has_drills else 0)


async def _follow_friends(services: Services) -> AsyncIterator[FoundFriends]:
    def follow() -> AsyncIterator[Sequence[WaitingFriend]]:
        from barpoint.components.friend_games import follow_waiting

        return follow_waiting(services)

    with suppress(BarpointError):
        if not await (await services.store.library()).database.count(FRIENDS):
            yield FoundFriends(())
            return
        async for friends in await services.device.late(follow):
            yield FoundFriends(friends)


def view(model: Waiting, shared: Shared) -> Home:
    return Home(start_screen(model, shared.preferences), t("Your turn") if model.friends else "")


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


_LOOK: Effect[Message] = run(_look).named("look")
_FOLLOW_FRIENDS: Effect[Message] = run(_follow_friends).named("friends")
