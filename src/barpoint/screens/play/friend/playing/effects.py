"""What the screen of a game with a friend has done for it."""

import asyncio

from barpoint.components.friend_games import connections
from barpoint.friend.game import Game
from barpoint.friend.terms import GUEST
from barpoint.rules.events import Event
from barpoint.runtime.services import Services
from barpoint.screens.play.friend import games
from barpoint.screens.play.friend.playing.model import RematchLoaded, Saved
from barpoint.session.friend import decided
from barpoint.text import t


async def decide(services: Services, seen: Game, event: Event | None) -> Saved:
    now = services.device.now()
    loaded = await games.change(services, seen.id, lambda stored: decided(stored, seen, event, now))
    services.store.active.forget_steps(seen.id)
    return Saved(loaded.game or seen)


def say_phrase(services: Services, game: Game, key: str) -> None:
    connections(services).say(game.id, key)


async def rematch(services: Services, game: Game) -> None:
    """A live offer waits on this screen. Any other has a link to send, or a game to play."""
    async with services.job(_rematch_lock):  # A second tap must find the offer that the first has made.
        made = await games.agree_on_rematch(services, game)
    is_waiting = made.history.is_invitation and games.is_live(services, made.history)
    if not is_waiting and services.history.route.startswith(f"friend={game.id}"):
        services.go(f"friend={made.id}", replace=True)


def _rematch_lock(services: Services) -> asyncio.Lock:
    return asyncio.Lock()


async def follow_rematch(services: Services, game: Game) -> RematchLoaded:
    own = await games.own_rematch(services, game)
    if own and own.history.is_invitation:
        if game.friends_rematch and game.seat == GUEST:
            services.spawn(rematch(services, game))
        services.spawn(connections(services).connect(own))
    return RematchLoaded(own)


async def warn_on_leaving(services: Services, game: Game) -> None:
    """Until it is cancelled, the browser asks before closing the page. Another screen gets a way back."""

    async def call_back() -> None:
        stored, route = await games.find(services, game.id), f"friend={game.id}"
        if stored and stored.question and stored.started and not services.history.route.startswith(route):
            words = t("Your clock is still running against {name}.", name=game.friend)
            services.toast(words, t("Back to the game"), lambda: services.go(route))

    services.device.confirm_leaving(True)
    try:
        await asyncio.Event().wait()
    finally:
        services.device.confirm_leaving(False)
        services.spawn(call_back())
