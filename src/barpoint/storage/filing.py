"""The one rule by which a match enters the library: it extends a stored log, or both are kept."""

from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

from barpoint.errors import BarpointError
from barpoint.formats.errors import NewerVersionError
from barpoint.storage import attachments
from barpoint.storage.database import Transaction
from barpoint.storage.fingerprints import TELLING_PLAYS, count_plays, fingerprints, origin, plays_of
from barpoint.storage.indexes import index, kin_under, unindex
from barpoint.storage.lineage import Standing
from barpoint.storage.match_record import Kind, MatchHeader, MatchRecord, dump_saved, load_heading, load_in_stages
from barpoint.storage.object_stores import ANNOTATIONS, KIN, MATCHES, MOVED, set_aside
from barpoint.storage.pacing import Pace, paced
from barpoint.storage.summary import summary_of


class Outcome(Enum):
    ADDED = auto()
    EXTENDED = auto()
    KNOWN = auto()
    """The library had all of it, and perhaps more."""
    FORKED = auto()
    """The library has another way in which it went on. Both are kept."""


class Filed(NamedTuple):
    saved: MatchRecord
    """The match as the library now holds it, which may be further on or have another id."""
    outcome: Outcome

    @property
    def is_news(self) -> bool:
        return self.outcome is not Outcome.KNOWN

    @property
    def is_new_fork(self) -> bool:
        return self.outcome is Outcome.FORKED


async def file_match(transaction: Transaction, offered: MatchRecord) -> Filed:
    heading = offered.heading
    kin = await kin_of(transaction, heading)
    forks = [kept for kept in kin if is_same_sitting(heading, kept)]
    filed = await _into_fork(transaction, offered, forks) or await _into_twin(transaction, offered, kin)
    if filed is None:
        is_taken = await transaction.get(MATCHES, offered.id) is not None
        if is_taken and offered.kind is Kind.FRIEND:  # The game's own record says which way it went.
            return Filed(offered, Outcome.KNOWN)
        while await transaction.get(MATCHES, offered.id) is not None:
            offered = replace(offered, id=offered.lineage.fork_id(offered.id))
        await write_match(transaction, offered)
        filed = Filed(offered, Outcome.FORKED if forks and is_taken else Outcome.ADDED)
    await _take_in_imports(transaction, filed.saved, kin)
    return filed


async def write_match(transaction: Transaction, saved: MatchRecord) -> None:
    transaction.put(MATCHES, saved.id, dump_saved(saved))
    transaction.put(MOVED, saved.id, None)
    await index(transaction, saved.heading, summary_of(saved))


async def read_match(transaction: Transaction, match_id: str) -> MatchRecord | BarpointError | None:
    """A damaged match is set aside. Its error is returned, since raising it would undo that."""
    text = await transaction.get(MATCHES, match_id)
    try:
        return None if text is None else await paced(load_in_stages(text))
    except NewerVersionError as error:
        return error
    except BarpointError as error:
        await _set_aside(transaction, match_id)
        return error


async def kin_of(transaction: Transaction, heading: MatchHeader) -> list[MatchHeader]:
    """The stored matches that may be this one: first that with its id, then those with one of its fingerprints."""
    prints = fingerprints(heading)
    await transaction.fetch([(MATCHES, heading.id), (ANNOTATIONS, heading.id), *((KIN, each) for each in prints)])
    ids = dict.fromkeys([heading.id, *[other for each in prints for other in await kin_under(transaction, each)]])
    await transaction.fetch((MATCHES, other) for other in ids)
    kin = []
    for other in ids:
        try:
            if (text := await transaction.get(MATCHES, other)) is not None:
                kin.append(load_heading(text)._replace(id=other))
        except NewerVersionError:
            continue
        except BarpointError:
            await _set_aside(transaction, other)
    return kin


def is_same_sitting(one: MatchHeader, other: MatchHeader) -> bool:
    """Whether both were played here from one beginning, so that their logs can be compared word for word."""
    return Kind.IMPORTED not in (one.kind, other.kind) and origin(one) == origin(other)


async def _into_fork(transaction: Transaction, offered: MatchRecord, forks: list[MatchHeader]) -> Filed | None:
    for kept in forks:
        standing = offered.lineage.against(kept.lineage)
        if standing is Standing.BEHIND and isinstance(saved := await read_match(transaction, kept.id), MatchRecord):
            if (marked := saved.with_marks_of(offered.heading)) is not saved:
                await write_match(transaction, marked)
            return Filed(marked, Outcome.KNOWN)
        if standing in (Standing.AHEAD, Standing.SAME):
            saved = replace(offered, id=kept.id, updated=max(offered.updated, kept.updated)).with_marks_of(kept)
            if standing is Standing.AHEAD or offered.updated >= kept.updated or _has_new_marks(saved, kept):
                await write_match(transaction, saved)
                await attachments.follow_log(transaction, saved.id, kept.lineage.log, saved.log)
            return Filed(saved, Outcome.EXTENDED if standing is Standing.AHEAD else Outcome.KNOWN)
    return None


def _has_new_marks(saved: MatchRecord, kept: MatchHeader) -> bool:
    return (len(saved.hinted), len(saved.first_tries)) != (len(kept.hinted), len(kept.first_tries))


async def _into_twin(transaction: Transaction, offered: MatchRecord, kin: list[MatchHeader]) -> Filed | None:
    """An import adds nothing to a match that holds all its plays, and extends an earlier import of some of them."""
    for kept in kin if offered.kind is Kind.IMPORTED else ():
        if not await _may_be_twins(offered.heading, kept) or not isinstance(
            saved := await read_match(transaction, kept.id), MatchRecord
        ):
            continue
        if _holds(saved, offered):
            return Filed(saved, Outcome.KNOWN)
        if saved.kind is Kind.IMPORTED and _holds(offered, saved):
            match = replace(offered.match, details=offered.match.details or saved.match.details)
            longer = replace(saved, match=match, log=offered.log, updated=max(offered.updated, saved.updated))
            await write_match(transaction, longer)
            await attachments.hand_over(transaction, saved.id, saved.log, saved.id, longer.log)
            return Filed(longer, Outcome.EXTENDED)
    return None


async def _take_in_imports(transaction: Transaction, saved: MatchRecord, kin: list[MatchHeader]) -> None:
    """A match that was imported before the library had the whole of it gives way, and hands on its records."""
    for kept in kin:
        if kept.kind is Kind.IMPORTED and kept.id != saved.id and await _may_be_twins(saved.heading, kept):
            twin = await read_match(transaction, kept.id)
            if isinstance(twin, MatchRecord) and _holds(saved, twin):
                await attachments.hand_over(transaction, twin.id, twin.log, saved.id, saved.log)
                await unindex(transaction, twin.id)
                transaction.put(MATCHES, twin.id, None)
                transaction.put(MOVED, twin.id, saved.id)


async def _may_be_twins(one: MatchHeader, other: MatchHeader) -> bool:
    """Matches of a play or two can be alike in all but their players or their time."""
    if one.length != other.length:
        return False
    shared, pace = 0, Pace()
    for ours, theirs in zip(plays_of(one.lineage.log), plays_of(other.lineage.log), strict=False):
        if ours != theirs:
            return False
        shared += 1
        await pace.keep()
    # A match played here may have no names of its own, and is given some when it is exported.
    names_agree = one.players == other.players or one.id == other.id or not one.kind is other.kind is Kind.IMPORTED
    times = zip((one.date, one.time), (other.date, other.time), strict=True)
    return shared >= TELLING_PLAYS or (names_agree and all(a == b for a, b in times if a and b))


def _holds(saved: MatchRecord, twin: MatchRecord) -> bool:
    plays, twins_plays = count_plays(saved.log), count_plays(twin.log)
    if plays != twins_plays:
        return plays > twins_plays
    (ours, theirs) = saved.match.state.totals, twin.match.state.totals
    if plays < TELLING_PLAYS and twin.match.state.result:
        return ours == theirs
    return saved.is_finished or sum(ours) >= sum(theirs)


async def _set_aside(transaction: Transaction, match_id: str) -> None:
    set_aside(transaction, match_id, await transaction.get(MATCHES, match_id) or "")
    transaction.put(MATCHES, match_id, None)
    await unindex(transaction, match_id)
