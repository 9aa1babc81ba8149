"""A backup that has come in among the files of an import."""

from collections.abc import AsyncIterator, Callable

from barpoint.features.library.intake import Advance
from barpoint.features.library.reports import Report, Verdict, already_here
from barpoint.features.library.sources import File
from barpoint.formats.errors import TooLargeError
from barpoint.formats.fields import Json
from barpoint.storage.backup import RestoreResult, restore_backup
from barpoint.storage.backup_file import MAX_BACKUP_BYTES
from barpoint.storage.store import BOTH_KEPT, Store
from barpoint.text import sentences, t

_PIECE_BYTES = 100_000


async def restore_file(store: Store, set_preferences: Callable[[Json], None], file: File, advance: Advance) -> Report:
    if (size := await file.size()) > MAX_BACKUP_BYTES:
        raise TooLargeError(t("The backup is larger than the limit of {limit} GB.", limit=MAX_BACKUP_BYTES // 10**9))
    goes_on = True

    async def pieces() -> AsyncIterator[bytes]:
        nonlocal goes_on
        for start in range(0, size, _PIECE_BYTES):
            for line in (await file.read(start, start + _PIECE_BYTES)).splitlines(keepends=True):
                yield line
                goes_on = await advance(start / size)

    result = await restore_backup(store, set_preferences, pieces(), lambda: not goes_on)
    stopped = t("It was stopped part of the way. Restore it again for the rest.")
    return _report(file.name, result, *[stopped] * result.was_stopped)


def _report(name: str, restore: RestoreResult, *remarks: str) -> Report:
    others = t(
        "{count} other record restored, such as a review or a drill.",
        "{count} other records restored, such as reviews and drills.",
        count=restore.others,
    )
    news = sentences(
        t("{count} match restored.", "{count} matches restored.", count=restore.matches),
        restore.known > 0 and already_here(restore.known),
        restore.others > 0 and others,
    )
    return Report(name, Verdict.RESTORED, [*remarks, *restore.faults, *[BOTH_KEPT] * bool(restore.forks)], news=news)
