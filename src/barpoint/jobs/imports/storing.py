"""Putting one match or backup into the library, and reporting what came of it."""

from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import replace
from typing import Any

from barpoint.formats.annotations import dump_annotations
from barpoint.formats.errors import TooLargeError
from barpoint.formats.limits import MAX_BACKUP_BYTES
from barpoint.formats.match_info import is_position
from barpoint.formats.notes import notes_of
from barpoint.formats.results import Found, Refused
from barpoint.jobs.host import Host
from barpoint.jobs.imports.reports import Question, Report, Status, counted
from barpoint.jobs.imports.sources import File
from barpoint.storage.duplicates import Difference
from barpoint.storage.imports import edit_match, import_match, replace_match
from barpoint.storage.library import Library
from barpoint.storage.match_record import Outcome
from barpoint.storage.store import BOTH_KEPT
from barpoint.text import sentences, t

_PIECE_BYTES = 100_000


def label(result: Found | Refused) -> str:
    return t("{file}, match {number}", file=result.name, number=result.number) if result.number else result.name


async def store_match(library: Library, found: Found, now: int) -> Report:
    match, annotations = found.match, dump_annotations(found.annotations) if found.annotations else ""
    record, outcome, conflict, is_annotated = await import_match(library, match, now, annotations)
    news: str = t("It goes further than the copy that was here.") if outcome is Outcome.EXTENDED else ""
    if outcome is Outcome.KNOWN:
        news = t("It was here already, and now has this file’s comments and analysis.") if is_annotated else ""
    status, question = Status.KNOWN if outcome is Outcome.KNOWN else Status.ADDED, None
    if conflict:
        stored = conflict.stored
        question = Question(stored.id, stored.match.players, conflict.differences, conflict.can_replace)
    facts = record.id, match.players, match.settings.length, is_position(match)
    return Report(label(found), status, tuple(notes_of(match)), news, *facts, question)


async def respell(library: Library, report: Report, found: Found, now: int) -> Report:
    """Give a stored import the names, details and comments of its file as read in another encoding."""
    match, question = found.match, report.question
    await edit_match(library, report.match_id, lambda old: replace(old, players=match.players, details=match.details))
    report = report._replace(players=match.players, notes=tuple(notes_of(match)))
    if question and (question.players, question.differences) == (match.players, (Difference.NAMES,)):
        report = (await answer(library, report, replaces=question.can_replace))._replace(status=Status.KNOWN)
    if found.annotations:
        await import_match(library, match, now, dump_annotations(found.annotations))
    return report


async def answer(library: Library, report: Report, replaces: bool) -> Report:
    if not (report.question and replaces):
        return report._replace(question=None)
    record = await replace_match(library, report.question.stored_id, report.match_id)
    return report._replace(status=Status.REPLACED, match_id=record.id, question=None)


async def restore(host: Host, file: File, should_stop: Callable[[], bool]) -> Report:
    if (size := await file.size()) > MAX_BACKUP_BYTES:
        raise TooLargeError(t("The backup is larger than the limit of {limit} GB.", limit=MAX_BACKUP_BYTES // 10**9))

    async def pieces() -> AsyncIterator[bytes]:
        for start in range(0, size, _PIECE_BYTES):
            yield await file.read(start, start + _PIECE_BYTES)

    def start() -> Awaitable[Any]:
        from barpoint.storage.backup import restore_backup  # It brings the code for all that a backup can hold.

        return restore_backup(host.store, host.set_preferences, pieces(), should_stop)

    result = await (await host.device.late(start))
    known = result.matches.count(Outcome.KNOWN)
    new = len(result.matches) - known
    news = sentences(
        new > 0 and t("{count} match restored.", "{count} matches restored.", count=new),
        known > 0 and counted(Status.KNOWN, known),
    )
    notes = (*result.faults, *[BOTH_KEPT] * (Outcome.DIFFERS in result.matches))
    return Report(file.name, Status.RESTORED, notes, news)
