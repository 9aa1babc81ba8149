"""A match gone through event by event, and then more deeply where it matters. It can stop and go on later."""

import json
import zlib
from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from barpoint.coach.findings import Finding, dump_finding, examine, load_finding
from barpoint.coach.scorecard import Scorecard
from barpoint.engine.engine import Engine
from barpoint.engine.kernel import map_concurrently
from barpoint.engine.wire import check_depth
from barpoint.formats.fields import Json, check_version, get, get_list, parse_json
from barpoint.formats.log import make_log
from barpoint.formats.match_info import unrated_indexes
from barpoint.rules.events import Event
from barpoint.rules.match import Match, Moment

VERSION = 2
MAX_REVIEW_CHARS = 200_000_000

Callback = Callable[[], object] | None


class Review(Scorecard):
    """Every mapping is keyed by an event's index in the match's log. A no-double has the index of its roll.

    If any of its coroutines is cancelled or fails, the review keeps what was finished and is otherwise as it was.
    """

    def __init__(
        self, match: Match, hinted: Iterable[int] = (), first_tries: Iterable[tuple[int, Event | None]] = ()
    ) -> None:
        super().__init__(hinted, first_tries)
        self.match = match
        self.effort = 0
        """The sum of the depths of all the searches made, so it rises whenever the review gets better."""
        self._stored: list[str] = []
        self._replay = match.moments()
        self.unrated = unrated_indexes(match)
        """The indexes after a play that the record has lost, at which nothing is judged."""

    @property
    def done(self) -> int:
        """How many of the match's events have been gone through."""
        return len(self._stored)

    @property
    def is_complete(self) -> bool:
        return self.done == len(self.match.events)

    async def advance(self, engine: Engine, depth: int = 2) -> None:
        """Go through one more event."""
        if not self.is_complete:
            index = self.done
            finding = await self._examine(engine, index, depth)
            if index == self.done:
                self._add(finding)

    async def finish(self, engine: Engine, depth: int = 2, on_step: Callback = None) -> None:
        """Go through all the events that are left, as many at once as the engine has workers for."""
        early: dict[int, Finding] = {}

        async def step(index: int) -> None:
            early[index] = await self._examine(engine, index, depth)
            while self.done in early:
                self._add(early.pop(self.done))
            if on_step:
                on_step()

        await map_concurrently(step, range(self.done, len(self.match.events)), engine.jobs)

    def doubtful(self, depth: int = 3) -> list[int]:
        """The errors and close calls that have yet to be searched to this depth, the costliest first."""
        shallow = {index: each for index, each in self.decisions.items() if each.depth < depth and each.is_doubtful}
        return sorted(shallow, key=lambda index: -shallow[index].loss)

    async def deepen(
        self, engine: Engine, depth: int = 3, places: Iterable[int] | None = None, on_step: Callback = None
    ) -> None:
        """Search the decisions at these indexes again, by default the doubtful ones, unless they have the depth."""
        check_depth(depth)
        wanted = self.doubtful(depth) if places is None else places
        shallow = (index for index in wanted if index in self.decisions and self.decisions[index].depth < depth)
        await self._redo(engine, dict.fromkeys(map(self._source_of, shallow), depth), on_step)

    def outdated(self, identity: str) -> list[int]:
        """The indexes whose figures came from an engine with another identity, or from one that was not recorded."""
        return [index for index, each in enumerate(self._findings) if not each.is_empty and each.engine != identity]

    async def update(self, engine: Engine, on_step: Callback = None) -> None:
        """Work out every outdated figure again, at the depth that it had. Each stays until it is replaced."""
        indexes = self.outdated(await engine.identity())
        await self._redo(engine, {index: self._findings[index].depth for index in indexes}, on_step)

    def dump(self, updated: int) -> str:
        engines = {each.engine for each in self._findings if not each.is_empty}
        head = {"version": VERSION, "updated": updated, "log": log_checksum(self.match, self.done)}
        work = {"effort": self.effort, "engines": sorted(engines), "depths": self.depths}
        return f'{json.dumps(head | work)[:-1]}, "findings": [{",".join(self._stored)}]}}'

    def restore(self, text: str) -> Iterator[None]:
        """Take in what `dump` wrote, pausing after each event. What was written for another log is ignored.

        Raises a BarpointError where the text is damaged; what came before the damage is kept.
        """
        data = parse_json(text, MAX_REVIEW_CHARS)
        effort = get(data, "effort", int) if check_version(data, VERSION) > 1 else 0
        stored = get_list(data, "findings", dict)
        if len(stored) <= len(self.match.events) and get(data, "log", int) == log_checksum(self.match, len(stored)):
            while self.done < len(stored):
                self._add(load_finding(stored[self.done], self._moment(self.done).before), stored[self.done])
                yield
            self.effort = max(self.effort, effort)

    def _moment(self, index: int) -> Moment:
        self._moments += islice(self._replay, max(index + 1 - len(self._moments), 0))
        return self._moments[index]

    async def _examine(self, engine: Engine, index: int, depth: int) -> Finding:
        if index in self.unrated:
            return Finding()
        return await examine(engine, self._moment(index), self.first_tries.get(index), depth)

    def _add(self, finding: Finding, stored: Json | None = None) -> None:
        if self.done in self.unrated:  # After a play that the record has lost, whatever was stored is void.
            finding, stored = Finding(), None
        self._take_in(self._moment(self.done), finding)
        self._stored.append(_compact(dump_finding(finding) if stored is None else stored))
        self.effort += finding.depth

    async def _redo(self, engine: Engine, depths: dict[int, int], on_step: Callback) -> None:
        async def step(index: int) -> None:
            finding = await self._examine(engine, index, depths[index])
            # A deeper search of the same decision may have come back first.
            if finding.depth >= self._findings[index].depth:
                self._replace(index, finding)
                self._stored[index] = _compact(dump_finding(finding))
                self.effort += max(finding.depth, 1)
            if on_step:
                on_step()

        await map_concurrently(step, depths, engine.jobs)


def _compact(data: Json) -> str:
    return json.dumps(data, separators=(",", ":"))


def log_checksum(match: Match, events: int) -> int:
    """Ties what is stored to the first so many events of a match."""
    return zlib.crc32(make_log(match.events[:events]).encode())


async def review_match(engine: Engine, match: Match, depth: int = 2) -> Review:
    """Go through a whole match."""
    review = Review(match)
    await review.finish(engine, depth)
    return review
