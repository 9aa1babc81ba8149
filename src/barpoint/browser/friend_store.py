"""Games by link in the library: the secret on a shelf, and the match beside the others."""

import asyncio
from collections.abc import Callable

from barpoint.app.correspondence import saved_of
from barpoint.browser import library
from barpoint.browser.database import MATCHES, SHELVES, SUMMARIES, Transaction, plain, transact
from barpoint.browser.dom import now
from barpoint.errors import BarpointError
from barpoint.formats.errors import NewerVersionError
from barpoint.friend.game import Game
from barpoint.friend.stored import Record, dump_record, load_record, long_finished

SHELF = "friends"
_FINISHED_LISTED = 5

_asking: asyncio.Task[bool] | None = None


async def find(game_id: str) -> Game | None:
    text = await library.shelf_get(SHELF, game_id)
    return None if text is None else (await _read(game_id, text)).game


async def current() -> tuple[list[Record], list[str]]:
    """The running games and the last few finished, and what is wrong with any that cannot be read."""
    records, problems = [], []
    texts = await library.shelf_all(SHELF)
    for game_id in sorted(texts.keys() - long_finished(texts, _FINISHED_LISTED)):
        try:
            records.append(await _read(game_id, texts[game_id]))
        except BarpointError as error:
            problems.append(str(error))
    return records, problems


async def change(game_id: str, work: Callable[[Game | None], Game]) -> Game:
    """Read, change and write a game in one transaction, so that two tabs can never both answer a link."""
    result: list[Game] = []

    def begin(transaction: Transaction) -> None:
        def write(row: object) -> None:
            stored = None if row is None else load_record(library.shelf_text(row))
            result.append(game := work(stored.game if stored else None))
            if stored is None or game is not stored.game:
                record = Record(game, stored.created if stored else now(), now())
                library.write_shelf(transaction, SHELF, game_id, dump_record(record))
                if not game.history.is_invitation:
                    library.write_match(transaction, saved_of(record))

        transaction.then(transaction.store(SHELVES).get(plain([SHELF, game_id])), write)

    await transact((SHELVES, MATCHES, SUMMARIES), begin)
    return result[0]


async def add(game: Game) -> Game:
    """Keep a new game. Where another tab has got there first, its game stands and is returned."""
    global _asking
    # A secret cannot be made again. Not awaited, since Firefox puts the question to the player.
    _asking = _asking or asyncio.create_task(library.ask_to_persist())
    return await change(game.id, lambda stored: stored or game)


async def _read(game_id: str, text: str) -> Record:
    try:
        return load_record(text)
    except NewerVersionError:
        raise
    except BarpointError as error:
        await library.shelf_set_aside(SHELF, game_id)
        raise BarpointError(
            f"A stored game by link is damaged, and has been set aside. Its recovery code will bring it back. {error}"
        ) from None
