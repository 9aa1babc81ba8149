"""The Python in the worker that reads files. static/reader.js runs it, and `reader.py` is the other end."""

import copyreg
import pickle
from collections.abc import Iterator

from barpoint.formats.codepages import CodePage
from barpoint.formats.kinds import is_backup
from barpoint.formats.match_file import read_file
from barpoint.formats.zips import Unzipper
from barpoint.jobs.imports.sources import Result, UnzippedFile
from barpoint.rules.events import Play, Roll

# These are nearly all of a match, and a dataclass's own way to be pickled is several times slower.
copyreg.pickle(Roll, lambda roll: (Roll, (roll.player, roll.dice)))
copyreg.pickle(Play, lambda play: (Play, (play.steps,)))


class FileWorker:
    def __init__(self) -> None:
        self._results: Iterator[Result] = iter(())

    def answer(self, request: bytes) -> bytes:
        """A request begins a file, or if it is empty goes on with it. The answer is the next result, or empty."""
        if request:
            self._results = _results(*pickle.loads(request))
        result = next(self._results, None)
        return b"" if result is None else pickle.dumps(result)


def _results(name: str, data: bytes | str, page: CodePage) -> Iterator[Result]:
    for path, content in Unzipper().files(name, data):
        if isinstance(content, bytes) and is_backup(content):
            yield UnzippedFile(path, content)
        else:
            yield from read_file(path, content, page, with_analysis=True)
