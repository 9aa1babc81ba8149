"""Offering a rematch, and taking up the friend's offer."""

import asyncio
from dataclasses import replace

from barpoint.components.friend_games import connections
from barpoint.friend.game import Game, SeatState
from barpoint.friend.inviting import rematch
from barpoint.friend.terms import GUEST
from barpoint.friend.turn_link import parse_turn_link
from barpoint.runtime.services import Services
from barpoint.screens.play.friend import games
from barpoint.screens.play.friend.playing.model import RematchLoaded


async def offer_or_accept(services: Services, game: Game) -> None:
    """A live offer waits on this screen. Any other has a link to send, or a game to play."""
    async with services.job(_lock):  # A second tap must find the offer that the first has made.
        made = await _agree(services, await games.find(services, game.id) or game)
    is_waiting = made.history.is_invitation and games.is_live(services, made.history)
    if not is_waiting and services.history.route.startswith(f"friend={game.id}"):
        services.go(f"friend={made.id}", replace=True)


async def follow(services: Services, game: Game) -> RematchLoaded:
    own = await _own_offer(services, game)
    if own and own.history.is_invitation:
        if game.friends_rematch and game.seat == GUEST:
            services.spawn(offer_or_accept(services, game))
        services.spawn(connections(services).connect(own))
    return RematchLoaded(own)


def _lock(services: Services) -> asyncio.Lock:
    return asyncio.Lock()


async def _own_offer(services: Services, game: Game) -> Game | None:
    """Unless the player has removed it."""
    own = await games.find(services, parse_turn_link(game.own_rematch).id) if game.own_rematch else None
    return own if own and own.seat_state is not SeatState.WITHDRAWN else None


async def _agree(services: Services, game: Game) -> Game:
    """Take the friend's offer, or make one. Where two have crossed, the guest takes the host's."""
    own = await _own_offer(services, game)
    if game.friends_rematch and (own is None or (own.history.is_invitation and game.seat == GUEST)):
        if own:
            await games.withdraw(services, own.id)
        joined = await games.join(services, parse_turn_link(game.friends_rematch), game.name)
        if joined.seat_state is not SeatState.WITHDRAWN:
            return joined
    if own is None:
        keys = await games.new_keys(services, games.is_live(services, game.history))
        made = own = await games.add(services, rematch(game, *keys))
        await games.change(services, game.id, lambda stored: replace(stored, own_rematch=made.link))
    await connections(services).connect(own)
    return own
