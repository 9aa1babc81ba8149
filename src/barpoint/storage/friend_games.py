"""Games with friends in the library: each one's record in its own store, and its match beside the others."""

from collections.abc import Callable
from functools import partial

from barpoint.errors import BarpointError
from barpoint.formats.log import make_log
from barpoint.friend.game import Game
from barpoint.friend.recovery import recover
from barpoint.friend.stored import GameRecord, dump_record, finished_at, load_record
from barpoint.rules.match import Match
from barpoint.storage.database import Changes, Transaction
from barpoint.storage.library import Library
from barpoint.storage.match_record import Kind, MatchRecord, Outcome
from barpoint.storage.object_stores import ANNOTATIONS, FRIENDS, MATCHES
from barpoint.storage.upsert import upsert, write_match
from barpoint.text import t
from barpoint.text.figures import DAY

LISTENED_TO_MS = 7 * DAY
"""How long after a live game has finished the page still looks for the offer of a rematch."""
_FINISHED_LISTED = 5
_last_seen: dict[str, tuple[str, GameRecord]] = {}
"""By id, the text last read or written and its record, so that a turn never replays its match."""


def match_record_of(record: GameRecord) -> MatchRecord:
    """For the library. A disputed game ends where a seat first moved."""
    game, created, updated = record
    if game.history.disputed:
        events = game.match.events[: game.history.dealer.ends[min(game.history.handovers)]]
        match = Match.new(game.match.settings, events, game.history.players)
        return MatchRecord(game.id, Kind.FRIEND, match, make_log(events), created, updated, game.seat)
    return MatchRecord(game.id, Kind.FRIEND, game.match, game.dealer.log, created, updated, game.seat)


async def find(library: Library, game_id: str) -> Game | None:
    return record.game if (record := await _read(library, game_id)) else None


def just_written(changes: Changes, game_id: str) -> Game | None:
    """The game, if these changes are this tab's own writing of it."""
    text, record = _last_seen.get(game_id, ("", None))
    return record.game if record and changes.texts.get((FRIENDS, game_id)) == text else None


async def current(library: Library) -> tuple[list[GameRecord], list[BarpointError]]:
    """The running games and the last few finished, and what is wrong with any that cannot be read."""
    records, problems = list[GameRecord](), []
    texts = await Transaction(library.database).scan(FRIENDS)
    finished = sorted(((when, key) for key, text in texts.items() if (when := finished_at(text))), reverse=True)
    for game_id in sorted(texts.keys() - {key for _, key in finished[_FINISHED_LISTED:]}):
        try:
            records += filter(None, [await _read(library, game_id)])
        except BarpointError as error:
            problems.append(error)
    return records, problems


async def change(library: Library, game_id: str, now: int, work: Callable[[Game | None], Game]) -> Game:
    """Read, change and write a game in one transaction, so that two tabs can never both answer a turn."""

    async def run(transaction: Transaction) -> Game:
        await transaction.read_ahead([(store, game_id) for store in (FRIENDS, MATCHES, ANNOTATIONS)])
        text = await transaction.get(FRIENDS, game_id)
        stored = None if text is None else _load(game_id, text)
        game = work(stored.game if stored else None)
        if stored is None or game is not stored.game:
            # A receipt or a refusal is no move, and leaves a game where it is in the lists.
            updated = stored.updated if stored and _has_same_match(game, stored.game) else now
            await _write(library, transaction, GameRecord(game, stored.created if stored else now, updated), stored)
        return game

    return await library.change(run)


async def add(library: Library, game: Game, now: int) -> Game:
    """Keep a new game. Where another tab has got there first, its game stands and is returned."""
    return await change(library, game.id, now, lambda stored: stored or game)


async def merge(library: Library, transaction: Transaction, text: str) -> None:
    """Keep the copy that has gone further, whatever their clocks say. Raises a BarpointError if they disagree."""
    offered = load_record(text)
    stored = await transaction.load(FRIENDS, offered.game.id, load_record)
    later = recover(stored.game if stored else None, offered.game)
    if not (stored and later is stored.game):
        await _write(library, transaction, offered._replace(game=later), None)


def _has_same_match(one: Game, other: Game) -> bool:
    ours, theirs = ((g.dealer.log, g.history.names, g.history.disputed, g.seat_state) for g in (one, other))
    return ours == theirs


def _load(game_id: str, text: str) -> GameRecord:
    seen = _last_seen.get(game_id)
    if seen is None or seen[0] != text:
        _last_seen[game_id] = text, load_record(text, seen[1].game.history) if seen else load_record(text)
    return _last_seen[game_id][1]


async def _write(library: Library, transaction: Transaction, record: GameRecord, before: GameRecord | None) -> None:
    game, text = record.game, dump_record(record)
    transaction.put(FRIENDS, game.id, text)
    _last_seen[game.id] = text, record
    # A claim changes no match, and must not undo a win on time that the last release saved.
    is_news = not (game.claimed or (before and _has_same_match(game, before.game)))
    if is_news and game.is_seated and not game.history.is_invitation:
        match = match_record_of(record)
        # The friend is waiting for a turn, so the rest of the library is searched for copies only at a game's end.
        is_same_game = before and before.game.dealer.state.game == game.dealer.state.game
        is_mid_game = is_same_game and not (game.dealer.state.result or game.history.disputed)
        saved = await (upsert(transaction, match) if is_mid_game else library.upsert(transaction, match))
        if saved.outcome is Outcome.KNOWN:
            # Where a player replied twice the protocol has settled which reply stands, so its log is the match.
            write_match(transaction, match)


async def _read(library: Library, game_id: str) -> GameRecord | None:
    lead = t("A stored game with a friend is damaged, and has been set aside. Its recovery code will bring it back.")
    return await library.change(lambda each: each.load(FRIENDS, game_id, partial(_load, game_id)), lead=lead)
