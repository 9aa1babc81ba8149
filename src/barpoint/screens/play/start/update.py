"""What the start screen looks up: games that wait, and drills that are due."""

from collections.abc import AsyncIterator, Awaitable, Sequence
from contextlib import suppress
from typing import assert_never

from barpoint.errors import BarpointError
from barpoint.msg import Msg
from barpoint.runtime.effects import run
from barpoint.runtime.screen import Effect, Next, Screen, Shared, Start, StoreChanged
from barpoint.runtime.services import Services
from barpoint.screens.play.start.view import Waiting, WaitingFriend, start_screen
from barpoint.storage.object_stores import CLOCKS, DRILLS, FRIENDS, MATCHES
from barpoint.storage.summary import Summary, summary_of
from barpoint.text import t
from barpoint.ui.views import Home


class FoundGames(Msg):
    games: Sequence[Summary]


class FoundFriends(Msg):
    friends: Sequence[WaitingFriend]


class FoundDrills(Msg):
    due: int


Message = FoundGames | FoundFriends | FoundDrills | StoreChanged


async def open_start(services: Services, argument: str) -> Start:
    services.history.replace("")
    return Screen(update, view).start(Waiting(_active_games(services)), _LOOK, _FOLLOW_FRIENDS, run(_take_update))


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


def view(model: Waiting, shared: Shared) -> Home:
    return Home(start_screen(model, shared.preferences), t("Your turn") if model.friends else "")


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


async def _take_update(services: Services) -> None:
    await services.device.take_waiting_update()


_LOOK: Effect[Message] = run(_look).named("look")
_FOLLOW_FRIENDS: Effect[Message] = run(_follow_friends).named("friends")
