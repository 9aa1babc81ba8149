"""A tab's one import, which goes on while its dialog is closed. Get it with `services.job(ImportJob)`."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from typing import Any

from barpoint.errors import BarpointError
from barpoint.formats.codepages import CodePage, usual_code_page
from barpoint.formats.errors import FormatError, TooLargeError
from barpoint.formats.kinds import has_match_extension, is_junk
from barpoint.formats.results import Found, Refused
from barpoint.jobs.host import Host
from barpoint.jobs.imports import storing
from barpoint.jobs.imports.reader import Reader
from barpoint.jobs.imports.reports import ImportState, Report, Status
from barpoint.jobs.imports.sources import Dropped, Result, Source, name_of
from barpoint.text import t
from barpoint.text.language import in_use

MAX_FILES = 10_000

_NO_MATCH_FILE = t("There is no match file in it.")
_REDRAW_SECONDS = 0.2


class ImportJob:
    def __init__(self, host: Host) -> None:
        self._host, self._reader = host, Reader(host.device.start_file_worker)
        self.state = ImportState()
        self.is_unseen = False
        """Whether there is something that the dialog has not shown."""
        self._waiting: list[Dropped] = []
        self._assumed: dict[Source, dict[tuple[str, int], int]] = {}
        """For each match in an assumed encoding, by its file, path and number: the index of its report."""
        self._changed, self._watchers = asyncio.Event(), 0

    def take(self, dropped: Iterable[Dropped]) -> None:
        """They join an import that is under way."""
        self._waiting += dropped
        if self._waiting and not self.state.is_running:
            self.clear()
            self._start(None)

    def clear(self) -> None:
        if not self.state.is_running:
            self.state, self._assumed = ImportState(), {}

    def stop(self) -> None:
        self._set(was_stopped=self.state.is_running)
        self._waiting.clear()
        self._reader.close()

    def use_encoding(self, name: str) -> None:
        """Read again the files whose encoding was assumed."""
        if self.state.assumption and not self.state.is_running:
            self._set(assumption=self.state.assumption._replace(encoding=name), was_stopped=False)
            self._start(CodePage(name, is_chosen=True))

    async def answer(self, indexes: Iterable[int], replaces: bool) -> None:
        """The questions in these reports."""
        library = await self._host.store.library()
        for index in indexes:
            self._put(index, await storing.answer(library, self.state.reports[index], replaces))

    async def watch(self) -> AsyncIterator[ImportState]:
        """The state whenever it has changed, but not so often that drawing it would slow the import."""
        self._watchers += 1
        try:
            while True:
                self._changed.clear()
                self.is_unseen = False
                yield self.state
                if self.state.is_running:
                    await asyncio.sleep(_REDRAW_SECONDS)
                await self._changed.wait()
        finally:
            self._watchers -= 1

    def _set(self, **changes: Any) -> None:
        self.state, self.is_unseen = self.state._replace(**changes), True
        self._changed.set()

    def _put(self, index: int, report: Report) -> None:
        self._set(reports=(*self.state.reports[:index], report, *self.state.reports[index + 1 :]))

    def _add(self, report: Report) -> None:
        self._put(len(self.state.reports), report)

    def _start(self, chosen: CodePage | None) -> None:
        self._set(is_running=True, files=0, files_done=0)
        self._host.spawn(self._run(chosen))

    async def _run(self, chosen: CodePage | None) -> None:
        try:
            await self._host.store.flush()
            if chosen:
                await self._read_again(chosen)
            while self._waiting:
                self._set(was_stopped=False)
                await self._import(await self._listed())
            if not (self.state.reports or self.state.was_stopped):
                raise FormatError(_NO_MATCH_FILE)
        except BarpointError as error:  # Of storage, the worker or a limit: every other file would fail too.
            self._add(Report("", Status.FAILED, (error.message,)))
        finally:
            self._waiting.clear()
            self._reader.close()
            self._set(is_running=False)
        if not self._watchers:
            self._host.toast(self.state.summary, t("Details"), lambda: self._host.go("import"))
        if self.state.new_matches:
            await self._host.device.is_storage_persistent(asks=True)

    async def _listed(self) -> list[Source]:
        sources: list[Source] = []
        while self._waiting:
            if isinstance(dropped := self._waiting.pop(0), str):
                sources.append(dropped)
                continue
            async for file in dropped:
                if self.state.was_stopped:
                    return []
                if not file.is_in_a_folder or self._is_wanted(file.name):
                    sources.append(file)
                if self.state.files + len(sources) > MAX_FILES:
                    raise TooLargeError(t("Import at most {limit} files at a time.", limit=MAX_FILES))
        return sorted(sources, key=name_of)

    async def _import(self, sources: list[Source]) -> None:
        self._set(files=self.state.files + len(sources))
        first = len(self.state.reports)
        async for source, result in self._reader.results(sources, usual_code_page(in_use().code)):
            if self.state.was_stopped:
                break
            if result is not None:
                await self._store(source, result)
                continue
            if len(self.state.reports) == first:
                self._add(Report(name_of(source), Status.FAILED, (_NO_MATCH_FILE,)))
            if isinstance(source, str) and any(each.status is Status.FAILED for each in self.state.reports[first:]):
                self._set(refused_text=source)
            first = len(self.state.reports)
            self._set(files_done=self.state.files_done + 1)

    async def _store(self, source: Source, result: Result) -> None:
        host = self._host
        try:
            if isinstance(result, Found):
                self._add(await storing.store_match(await host.store.library(), result, host.device.now()))
                if result.assumption:
                    self._assumed.setdefault(source, {})[result.name, result.number] = len(self.state.reports) - 1
                    self._set(assumption=self.state.assumption or result.assumption)
            elif not isinstance(result, Refused):
                self._add(await storing.restore(host, result, lambda: self.state.was_stopped))
            elif result.name == name_of(source) or self._is_wanted(result.name):
                self._add(Report(storing.label(result), Status.FAILED, (result.error.message,)))
        except FormatError as error:
            self._add(Report(result.name, Status.FAILED, (error.message,)))

    async def _read_again(self, page: CodePage) -> None:
        """A file that the chosen encoding does not fit keeps the spelling that it has."""
        self._set(files=len(self._assumed))
        library, now = await self._host.store.library(), self._host.device.now()
        async for source, result in self._reader.results(list(self._assumed), page):
            reports = self._assumed[source]
            if result is None:
                self._set(files_done=self.state.files_done + 1)
            elif isinstance(result, Found) and (index := reports.get((result.name, result.number))) is not None:
                self._put(index, await storing.respell(library, self.state.reports[index], result, now))

    def _is_wanted(self, path: str) -> bool:
        """For a file that came inside a folder or a zip."""
        if not (is_junk(path) or has_match_extension(path)):
            self._set(passed_over=self.state.passed_over + 1)
        return has_match_extension(path) and not is_junk(path)
