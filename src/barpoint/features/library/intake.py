"""One import: any number of files, zips, folders and backups, read with breaks so that the page stays alive."""

from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import dataclass, field, replace
from functools import partial

from barpoint.errors import BarpointError
from barpoint.features.library.reports import Report, Verdict, outcome
from barpoint.features.library.sources import File, Source, content_of
from barpoint.formats.annotations import dump_annotations
from barpoint.formats.codepages import CodePage
from barpoint.formats.errors import FormatError, TooLargeError
from barpoint.formats.folders import has_match_extension, is_junk
from barpoint.formats.match_file import read_all
from barpoint.formats.notes import notes_of
from barpoint.formats.results import Found, Refused
from barpoint.storage.backup_file import is_backup
from barpoint.storage.database import StorageError
from barpoint.storage.imports import edit_match, import_match
from barpoint.storage.match_record import Outcome
from barpoint.storage.pacing import Pace
from barpoint.storage.store import Store
from barpoint.text import t

MAX_FILES = 10_000
PASTED = t("Pasted text")

Advance = Callable[[float], Awaitable[bool]]
"""Takes the share of a file that is done, and says whether to go on."""
Restorer = Callable[[File, Advance], Awaitable[Report]]
_Print = tuple[int, int]

_START_BYTES = 100_000
_NO_MATCH_FILE = t("There is no match file in it.")


@dataclass
class Doubt:
    """The matches whose names were read by one guess at their encoding."""

    sample: bytes
    """One of the names, as its file has it."""
    encoding: str
    reports: dict[Source, dict[_Print, Report]] = field(default_factory=dict)


class Intake:
    def __init__(self, store: Store, now: Callable[[], int], restore: Restorer, show: Callable[[], object]) -> None:
        """`show` is called whenever there is progress."""
        self._store, self._now, self._restore, self._show = store, now, restore, show
        self.reports: list[Report] = []
        self.doubts: dict[str, Doubt] = {}
        """By the encoding that was guessed."""
        self.refused_text = ""
        self.was_stopped = False
        self._sources: list[Source] = []
        self._done = self._passed_over = 0
        self._share_of_next = 0.0
        self._pace = Pace()

    @property
    def share(self) -> float:
        return (self._done + self._share_of_next) / max(len(self._sources), 1)

    @property
    def outcome(self) -> str:
        return outcome(self.reports, self._passed_over, self.was_stopped)

    @property
    def only_match(self) -> str:
        """Its id, if just one match came and there is nothing to say about it."""
        is_plain = len(self.reports) == 1 and not (self.reports[0].remarks or self._passed_over or self.was_stopped)
        return self.reports[0].match_id if is_plain else ""

    async def add(self, name: str, sources: AsyncIterator[Source]) -> None:
        """Queue a file, or what is in a folder of this name."""
        found: list[Source] = []
        try:
            async for source in sources:
                if isinstance(source, str) or not source.is_in_a_folder or self._is_wanted(source.name):
                    found.append(source)
                if len(self._sources) + len(found) > MAX_FILES:
                    raise TooLargeError(t("Import at most {limit} files at a time.", limit=MAX_FILES))
                if not await self._advance(self._share_of_next):
                    return
        except BarpointError as error:
            self._refuse(name, error)
            self.was_stopped |= isinstance(error, TooLargeError)
        else:
            self._sources += sorted(found, key=lambda each: "" if isinstance(each, str) else each.name)

    async def run(self) -> None:
        """Until the queue is empty, or `was_stopped` is set."""
        while self._done < len(self._sources) and await self._advance(0):
            source = self._sources[self._done]
            name = PASTED if isinstance(source, str) else source.name
            known = len(self.reports)
            try:
                await self._take(name, source)
            except BarpointError as error:
                self._refuse(name, error)
                self.was_stopped |= isinstance(error, StorageError)  # Every other file would fail in the same way.
            if isinstance(source, str) and any(each.verdict is Verdict.FAILED for each in self.reports[known:]):
                self.refused_text = source
            self._done, self._share_of_next = self._done + 1, 0
        if not (self.reports or self.was_stopped):
            self._refuse(t("The folder"), FormatError(_NO_MATCH_FILE))

    async def read_again(self, doubt: Doubt, encoding: str) -> None:
        """Replace the names that a guess gave."""
        self._sources, self._done = list(doubt.reports), 0
        for source, reports in doubt.reports.items():
            seen = Counter[int]()
            async for result in self._results("", await content_of(source), encoding, has_annotations=False):
                if isinstance(result, Found) and (report := reports.get(_print_of(result, seen))):
                    names = partial(replace, players=result.match.players, details=result.match.details)
                    await edit_match(await self._store.library(), report.match_id, names)
                    report.players, report.remarks = result.match.players, notes_of(result.match)
            self._done, self._share_of_next = self._done + 1, 0
        doubt.encoding = doubt.encoding if self.was_stopped else encoding

    async def _take(self, name: str, source: Source) -> None:
        start = b"" if isinstance(source, str) else await source.read(0, _START_BYTES)
        if not isinstance(source, str) and is_backup(start[:200]):
            self.reports.append(await self._restore(source, self._advance))
            return
        known, seen = len(self.reports), Counter[int]()
        async for result in self._results(name, await content_of(source, start)):
            if isinstance(result, Found):
                self.reports.append(report := await self._file(result, _label(result, name)))
                self._note_doubt(source, result, _print_of(result, seen), report)
            elif result.name == name or self._is_wanted(result.name):
                self._refuse(_label(result, name), result.error)
        if len(self.reports) == known and not self.was_stopped:
            raise FormatError(_NO_MATCH_FILE)

    async def _results(
        self, name: str, content: bytes | str, encoding: str | None = None, has_annotations: bool = True
    ) -> AsyncIterator[Found | Refused]:
        for result in read_all(name, content, CodePage(encoding, True) if encoding else CodePage(), has_annotations):
            if not await self._advance(self._share_of_next if isinstance(result, tuple) else result):
                return
            if isinstance(result, tuple):
                yield result

    async def _file(self, found: Found, name: str) -> Report:
        annotations = dump_annotations(found.annotations) if found.annotations else ""
        try:
            record, result, _, is_annotated = await import_match(
                await self._store.library(), found.match, self._now(), annotations
            )
        except TooLargeError as error:
            return Report(name, Verdict.FAILED, [error.message])
        report = Report(name, Verdict.ADDED, notes_of(found.match), record.id, found.match.players)
        if result is Outcome.KNOWN:
            gain = t("It was here already, and now has XG's analysis and comments.")
            report.verdict, report.news = Verdict.KNOWN, gain if is_annotated else t("It was here already.")
        return report

    def _note_doubt(self, source: Source, found: Found, mark: _Print, report: Report) -> None:
        if found.assumption and report.match_id:
            guess, sample = found.assumption
            self.doubts.setdefault(guess, Doubt(sample, guess)).reports.setdefault(source, {})[mark] = report

    def _is_wanted(self, path: str) -> bool:
        """For a file that came inside a folder or a zip."""
        is_hidden = is_junk(path)
        self._passed_over += not (is_hidden or has_match_extension(path))
        return has_match_extension(path) and not is_hidden

    def _refuse(self, name: str, error: BarpointError) -> None:
        self.reports.append(Report(name, Verdict.FAILED, [error.message]))

    async def _advance(self, share_of_next: float) -> bool:
        self._share_of_next = share_of_next
        self._show()
        await self._pace.keep()
        return not self.was_stopped


def _label(result: Found | Refused, source: str) -> str:
    name = source if result.name == source else result.name
    return t("{file}, match {number}", file=name, number=result.number) if result.number else name


def _print_of(found: Found, seen: Counter[int]) -> _Print:
    """What tells a match from the others in its file in any encoding, which may change their order in a zip."""
    moves = hash(found.match.events[:200])
    seen[moves] += 1
    return moves, seen[moves]
