"""The library's matches as summaries, latest played first. No match is replayed for a list."""

from contextlib import suppress
from typing import NamedTuple

from barpoint.errors import BarpointError
from barpoint.formats.errors import NewerVersionError
from barpoint.storage.attachments import fields_of
from barpoint.storage.database import StorageError
from barpoint.storage.indexes import date_name
from barpoint.storage.library import Library
from barpoint.storage.match_record import Kind
from barpoint.storage.object_stores import BY_DATE, FRIENDS, RUNNING, SUMMARIES
from barpoint.storage.pacing import Pace
from barpoint.storage.summary import Summary, load_summary, summary_of

PAGE_SIZE = 20
_BATCH = 200


class Listed(NamedTuple):
    summaries: list[Summary]
    following: str | None
    """What to pass for the next page; None after the last."""


async def page(library: Library, past: str | None = None, size: int = PAGE_SIZE) -> Listed:
    """Only this page's rows are read, however many there are."""
    try:
        await library.complete_indexes()
    except StorageError:  # A device that is too full for an index must still list, so that matches can be deleted.
        return page_of(await all_summaries(library), past, size)
    names = [name for name, _ in await library.database.scan(BY_DATE, past, size + 1, backwards=True)]
    summaries = await summaries_of(library, [name.partition(" ")[2] for name in names[:size]])
    return Listed(summaries, names[size - 1] if len(names) > size else None)


def page_of(summaries: list[Summary], past: str | None = None, size: int = PAGE_SIZE) -> Listed:
    rest = [summary for summary in summaries if past is None or date_name(summary) < past]
    return Listed(rest[:size], date_name(rest[size - 1]) if len(rest) > size else None)


async def all_summaries(library: Library) -> list[Summary]:
    found, past = list[Summary](), None
    while rows := await library.database.scan(SUMMARIES, past, _BATCH):
        found += filter(None, [await _summary(library, name, text) for name, text in rows])
        past = rows[-1][0]
    pace, names = Pace(), {}
    for summary in found:
        names[summary.id] = date_name(summary)
        await pace.keep()
    return sorted(found, key=lambda summary: names[summary.id], reverse=True)


async def summaries_of(library: Library, ids: list[str]) -> list[Summary]:
    found = list[Summary]()
    for start in range(0, len(ids), _BATCH):
        batch = ids[start : start + _BATCH]
        texts = await library.database.get([(SUMMARIES, each) for each in batch])
        found += filter(
            None, [await _summary(library, each, text or "") for each, text in zip(batch, texts, strict=True)]
        )
    return found


async def last_running(library: Library) -> Summary | None:
    """Of the matches that can be played on at this screen, the one that changed last."""
    await library.complete_indexes()
    running = sorted(await library.database.scan(RUNNING), key=lambda row: row[1])
    return next(iter(await summaries_of(library, [name for name, _ in running[-1:]])), None)


async def has_running_friend_games(library: Library) -> bool:
    """Found with none of the code that reads one."""
    return any(fields_of(text).get("finished") is False for _, text in await library.database.scan(FRIENDS))


async def _summary(library: Library, match_id: str, text: str) -> Summary | None:
    """A damaged summary is made again from its match. A newer one is left alone, and its match is still listed."""
    try:
        return load_summary(text)
    except BarpointError as error:
        is_newer = isinstance(error, NewerVersionError)
    with suppress(BarpointError):
        if saved := await library.get(match_id):
            if not is_newer:
                await library.reindex([match_id])
            return summary_of(saved)
    created = fields_of(text).get("created")
    when = created if isinstance(created, int) else 0
    return Summary(match_id, Kind.IMPORTED, ("?", "?"), 1, (0, 0), 1, False, when, when) if is_newer else None
