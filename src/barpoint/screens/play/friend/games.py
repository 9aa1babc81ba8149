"""What this package's effects do to stored games."""

import asyncio
from collections.abc import AsyncIterator, Callable
from dataclasses import replace

from barpoint.components.friend_games import connections
from barpoint.errors import BarpointError
from barpoint.friend.game import Game, SeatState
from barpoint.friend.history import History
from barpoint.friend.inviting import accept, invitation_to, new_secret, rematch, withdrawn
from barpoint.friend.live.spectator import Spectator, WatchedGame
from barpoint.friend.live.status import ConnectionStatus
from barpoint.friend.terms import GUEST
from barpoint.friend.turn_link import make_turn_link, parse_turn_link
from barpoint.msg import Msg
from barpoint.runtime.services import Services
from barpoint.storage import friend_games
from barpoint.storage.database import Changes
from barpoint.text import t

FROM = "&from="
NOT_STORED = t("That game is not stored in this browser. Open its link, and you can carry on here.")
_RETRY_SECONDS = 10


class Loaded(Msg):
    game: Game | None


class ConnectionChanged(Msg):
    status: ConnectionStatus


class Watched(Msg):
    game: WatchedGame


class RematchLoaded(Msg):
    game: Game | None


class Remove(Msg): ...


def address_of(game: Game) -> str:
    """A live game's ends with its invitation, so that it also works when a chat app passes it to a browser."""
    return f"friend={game.id}" + (FROM + make_turn_link(invitation_to(game.history)) if game.history.keys else "")


def is_live(services: Services, history: History) -> bool:
    return bool(history.keys and services.device.relay_urls)


async def find(services: Services, game_id: str) -> Game | None:
    return await friend_games.find(await services.store.library(), game_id)


async def load(services: Services, game_id: str, changes: Changes | None = None) -> Loaded:
    return Loaded((changes and friend_games.just_written(changes, game_id)) or await find(services, game_id))


async def change(services: Services, game_id: str, work: Callable[[Game], Game]) -> Loaded:
    def changed(stored: Game | None) -> Game:
        if stored is None:
            raise BarpointError(NOT_STORED)
        return work(stored)

    return Loaded(await friend_games.change(await services.store.library(), game_id, services.device.now(), changed))


async def mark_seen(services: Services, game_id: str) -> None:
    while services.device.is_hidden():
        await asyncio.sleep(0.5)
    await change(services, game_id, lambda game: replace(game, unseen=False) if game.unseen else game)


async def new_keys(services: Services, live: bool) -> tuple[bytes, bytes]:
    """A secret, and its public key if the game is to be live."""
    secret = new_secret()
    return secret, (await connections(services).relays()).network.key_of(secret) if live else b""


async def keep_storage(services: Services) -> None:
    """A secret cannot be made again. Spawn this, since Firefox puts the question to the player."""
    await services.device.is_storage_persistent(asks=True)


async def add(services: Services, game: Game) -> Game:
    services.spawn(keep_storage(services))
    return await friend_games.add(await services.store.library(), game, services.device.now())


async def join(services: Services, invitation: History, name: str) -> Game:
    return await add(services, accept(invitation, name, *await new_keys(services, is_live(services, invitation))))


async def withdraw(services: Services, game_id: str) -> None:
    """Unless it has just been accepted."""
    game = (await change(services, game_id, lambda game: withdrawn(game) if game.history.is_invitation else game)).game
    if game:
        await connections(services).connect(game)


async def remove(services: Services, game: Game) -> None:
    undelete = await services.store.delete(game.id)

    async def undo() -> None:
        await undelete()
        services.go(f"friend={game.id}")

    services.go("friends", replace=True)
    services.toast(t("Removed."), t("Undo"), undo)


async def show(services: Services, game: Game) -> AsyncIterator[ConnectionChanged]:
    """Keep a game connected, as the one on screen."""
    while is_live(services, game.history):
        try:
            async for status in connections(services).show(game):
                yield ConnectionChanged(status)
        except BarpointError:  # The relays' script could not be downloaded.
            yield ConnectionChanged(ConnectionStatus(is_cut_off=True))
            await asyncio.sleep(_RETRY_SECONDS)


async def watch(services: Services, history: History) -> AsyncIterator[Watched]:
    if is_live(services, history):
        changed, last = asyncio.Event(), None
        spectator = Spectator(await connections(services).relays(), history, changed.set)
        running = services.spawn(spectator.run())
        try:
            while await changed.wait():
                changed.clear()
                if last != (last := spectator.game):
                    yield Watched(last)
        finally:
            running.cancel()


async def offer_or_accept_rematch(services: Services, game: Game) -> None:
    """A live offer waits on this screen. Any other has a link to send, or a game to play."""
    async with services.job(_rematch_lock):  # A second tap must find the offer that the first has made.
        made = await _make_rematch(services, await find(services, game.id) or game)
    is_waiting = made.history.is_invitation and is_live(services, made.history)
    if not is_waiting and services.history.route.startswith(f"friend={game.id}"):
        services.go(f"friend={made.id}", replace=True)


async def follow_rematch(services: Services, game: Game) -> RematchLoaded:
    own = await _own_rematch(services, game)
    if own and own.history.is_invitation:
        if game.friends_rematch and game.seat == GUEST:
            services.spawn(offer_or_accept_rematch(services, game))
        services.spawn(connections(services).connect(own))
    return RematchLoaded(own)


def _rematch_lock(services: Services) -> asyncio.Lock:
    return asyncio.Lock()


async def _own_rematch(services: Services, game: Game) -> Game | None:
    """Unless the player has removed it."""
    own = await find(services, parse_turn_link(game.own_rematch).id) if game.own_rematch else None
    return own if own and own.seat_state is not SeatState.WITHDRAWN else None


async def _make_rematch(services: Services, game: Game) -> Game:
    """Take the friend's offer, or make one. Where two have crossed, the guest takes the host's."""
    own = await _own_rematch(services, game)
    if game.friends_rematch and (own is None or (own.history.is_invitation and game.seat == GUEST)):
        if own:
            await withdraw(services, own.id)
        joined = await join(services, parse_turn_link(game.friends_rematch), game.name)
        if joined.seat_state is not SeatState.WITHDRAWN:
            return joined
    if own is None:
        keys = await new_keys(services, is_live(services, game.history))
        made = own = await add(services, rematch(game, *keys))
        await change(services, game.id, lambda stored: replace(stored, own_rematch=made.link))
    await connections(services).connect(own)
    return own
