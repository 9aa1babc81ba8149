"""The page's end of the worker that reads files. Both ends are this release's own code, so they can use pickle."""

import asyncio
import pickle
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence

from barpoint.formats.codepages import CodePage
from barpoint.formats.errors import FormatError
from barpoint.formats.kinds import is_backup
from barpoint.formats.limits import check_size, size_limit
from barpoint.formats.results import Refused
from barpoint.jobs.host import Worker
from barpoint.jobs.imports.sources import Result, Source, name_of

_START_BYTES = 200_000
_READ_AHEAD = 4


class Reader:
    """Its worker starts when the first file needs it."""

    def __init__(self, start_worker: Callable[[], Awaitable[Worker]]) -> None:
        self._start_worker = start_worker
        self._worker: Worker | None = None
        self._reading: asyncio.Task[None] | None = None

    async def results(self, sources: Sequence[Source], page: CodePage) -> AsyncIterator[tuple[Source, Result | None]]:
        """Each source's results and then None. The worker goes on to the next while the caller stores this one."""
        queue = asyncio.Queue[tuple[Source, Result | None] | None](_READ_AHEAD)

        async def read() -> None:
            for source in sources:
                async for result in self._read(source, page):
                    await queue.put((source, result))
                await queue.put((source, None))

        reading = self._reading = asyncio.ensure_future(read())
        reading.add_done_callback(lambda _: None if queue.full() else queue.put_nowait(None))
        while not (reading.done() and queue.empty()) and (item := await queue.get()) and not reading.cancelled():
            yield item
        if not reading.cancelled():
            reading.result()

    def close(self) -> None:
        """It ends `results` too, even in the middle of a long file."""
        if self._reading:
            self._reading.cancel()
        if self._worker:
            self._worker.close()
        self._worker = None

    async def _read(self, source: Source, page: CodePage) -> AsyncIterator[Result]:
        """A file past its size limit is refused unread."""
        content: bytes | str
        try:
            if isinstance(source, str):
                content = source
            elif is_backup(start := await source.read(0, _START_BYTES)):
                yield source
                return
            else:
                check_size(size := await source.size(), size_limit(start))
                content = start if len(start) >= size else await source.read(0, size)
        except FormatError as error:
            yield Refused(name_of(source), error)
            return
        worker = self._worker = self._worker or await self._start_worker()
        request = pickle.dumps((name_of(source), content, page))
        while answer := await worker.ask(request):
            yield pickle.loads(answer)
            request = b""
