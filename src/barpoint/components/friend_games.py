"""This browser's games with friends: their relay connections, and which of them wait for the player."""

from collections.abc import AsyncIterator
from typing import NamedTuple

from barpoint.errors import BarpointError
from barpoint.friend.errors import LinkError
from barpoint.friend.game import Game
from barpoint.friend.live.status import why_waiting
from barpoint.friend.recovery import parse_code, recover
from barpoint.jobs.connections import ConnectionPool
from barpoint.runtime.services import Services
from barpoint.storage import friend_games
from barpoint.text import t
from barpoint.ui.markup import h


class WaitingGame(NamedTuple):
    route: str
    name: str
    score: str
    why: str


def connections(services: Services) -> ConnectionPool:
    return services.job(_new_pool)


def _new_pool(services: Services) -> ConnectionPool:
    def call_player(game: Game, why: str) -> None:
        words = t("{name}: {phrase}", name=game.friend, phrase=why)
        services.display.sound("turn")
        if services.history.route in ("", "friends"):  # These list it.
            services.display.say(words)
        else:
            services.toast(words, t("Open"), lambda: services.go(f"friend={game.id}"))

    device = services.device
    load_network = device.network if device.relay_urls else None
    pool = ConnectionPool(services.store, device.locks, load_network, device.now, services.spawn, call_player)
    services.followers.append(pool.follow)
    return pool


async def follow_waiting(services: Services) -> AsyncIterator[tuple[WaitingGame, ...]]:
    """The games that wait, longest first, now and as relays bring news. Ask again when a stored game changes."""
    pool, last = connections(services), None
    records, _ = await friend_games.current(await services.store.library())
    services.spawn(pool.connect_all(records))
    games = [record.game for record in sorted(records, key=lambda record: record.updated)]
    async for _ in pool.changes():
        waiting = ((game, why) for game in games if (why := why_waiting(game, pool.status(game.id))))
        rows = tuple(WaitingGame(f"friend={game.id}", game.friend, score_of(game), why) for game, why in waiting)
        if last != (last := rows):
            yield rows


async def restore(services: Services, code: str) -> Game:
    """Keep the game of a recovery code."""
    library, copy = await services.store.library(), parse_code(code)
    try:
        return await friend_games.change(library, copy.id, services.device.now(), lambda stored: recover(stored, copy))
    except LinkError:
        words = t("This code and this browser have answered one turn differently. Open your friend’s newest link.")
        raise BarpointError(words) from None


def score_of(game: Game) -> str:
    """The player's own points first. A single game has its move's number instead, to tell it from another."""
    state = game.dealer.state
    if state.settings.length > 1:
        return h("bdi", f"{state.totals[game.seat]}–{state.totals[1 - game.seat]}", dir="ltr")
    return t("Move {number}", number=game.dealer.log.count("P") // 2 + 1)
