"""Which games with friends wait for the player."""

from collections.abc import AsyncIterator

from barpoint.friend.game import Status
from barpoint.runtime.services import Services
from barpoint.storage import friend_games
from barpoint.text import t


async def follow_waiting(services: Services) -> AsyncIterator[tuple[tuple[str, str, str, str], ...]]:
    records, _ = await friend_games.current(await services.store.library())
    games = (record.game for record in records if record.game.status is Status.TO_PLAY)
    yield tuple((f"friend={game.id}", game.friend, "", t("Your turn")) for game in games)
