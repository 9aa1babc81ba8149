"""Which matches a player was in, and what they add up to: ratings, leaks and mistakes."""

import zlib
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from operator import attrgetter
from typing import Any, NamedTuple

from barpoint.coach.leaks.digest import Mistake, load_mistakes, load_sums
from barpoint.coach.leaks.digester import Digester
from barpoint.coach.leaks.sums import MILLION, Sums, Trend, recent_count, summed, sums_from_data, sums_to_data
from barpoint.coach.screen_names import plain_name, seats_of
from barpoint.coach.terms import Rating
from barpoint.errors import BarpointError
from barpoint.formats.fields import Json
from barpoint.rules.match import DEFAULT_PLAYERS
from barpoint.storage.attachments import board_key, shared_events
from barpoint.storage.duplicates import version_groups
from barpoint.storage.library import Dated, FactType, Library
from barpoint.storage.object_stores import DIGESTS, MISTAKES, SEATS
from barpoint.storage.pacing import Pace, go_through
from barpoint.storage.reviews import load_review, summaries_with_digests
from barpoint.storage.summary import NEITHER, Summary, seat_of

_BATCH = 40
_PARTS = 8

SEAT = FactType(SEATS, Dated.load, Dated.dump, max)
_BY_NAME = -2


class MatchStats(NamedTuple):
    """One player's part in one match."""

    summary: Summary
    seat: int
    decisions: int
    millionths: int
    """Of equity lost."""
    is_won: bool | None = None
    """None if it has no result, began from a position that was set up, or has another version that gives the result."""
    shared: frozenset[int] = frozenset()
    """The events that another version of the match has too, and that count there."""
    own_sums: Sums | None = None

    @property
    def rating(self) -> Rating:
        return Rating(self.decisions, self.millionths / MILLION)

    @property
    def opponent(self) -> str:
        return self.summary.players[1 - self.seat]


Matches = Sequence[MatchStats]


class PlayerStats(NamedTuple):
    player: str
    """Empty for this device's player."""
    matches: list[MatchStats]
    """Those that they played in, newest first."""
    summaries: list[Summary]
    ambiguous: list[Summary]
    """Left out until they say who they were, since both players have one of their names."""

    @property
    def counted(self) -> list[MatchStats]:
        """The matches that have figures."""
        return [each for each in self.matches if each.summary.digest]


class Leaks(NamedTuple):
    total: Sums
    trend: Trend


async def read_stats(library: Library, screen_names: tuple[str, ...], player: str = "") -> PlayerStats:
    """For the player of that name, or else for this device's."""
    summaries = await summaries_with_digests(library)
    asked, known = library.memo.get("stats", (None, None))
    if isinstance(known, PlayerStats) and known.summaries is summaries and asked == (screen_names, player):
        return known
    matches, ambiguous = {}, []
    for each in summaries:
        seats = seats_of(each.players, [player]) if player else [seat_of(each, screen_names)]
        if len(seats) == 1 and (seat := seats[0]) is not None:
            is_won = None if each.winner is None or each.is_set_up else each.winner == seat
            matches[each.id] = MatchStats(each, seat, each.losses[2 * seat], each.losses[2 * seat + 1], is_won)
        elif not player and each.chosen_seat is None and len(seats_of(each.players, screen_names)) == 2:
            ambiguous.append(each)
    for key, group in version_groups([each.summary for each in matches.values()]).items():
        own = [each for each in group if matches[each.id].seat == matches[key].seat]
        matches[key] = await _as_a_version(library, matches[key], own)
    stats = PlayerStats(player, list(matches.values()), summaries, ambiguous)
    library.memo["stats"] = (screen_names, player), stats
    return stats


def wins_and_losses(matches: Matches) -> tuple[int, int]:
    return sum(each.is_won is True for each in matches), sum(each.is_won is False for each in matches)


async def leaks_of(library: Library, stats: PlayerStats, chosen: Matches | None = None) -> Leaks:
    """Over all of the player's counted matches, or those chosen from them, newest first."""
    matches, key = (stats.counted, f"of {stats.player}") if chosen is None else (chosen, "chosen")
    recent = matches[: recent_count([each.decisions for each in matches])]

    async def compute(part: Matches) -> list[Json]:
        sums = []
        async for match, text in _texts(library, DIGESTS, part):
            try:
                sums.append(match.own_sums or load_sums(text, match.seat))
            except BarpointError:  # It is made again from the review.
                await library.remove([(DIGESTS, match.summary.id)])
        return [sums_to_data(summed(sums))]

    total = summed(map(sums_from_data, await cached_in_parts(library, f"leaks {key}", matches, compute)))
    lately = summed(map(sums_from_data, await cached_in_parts(library, f"lately {key}", recent, compute)))
    return Leaks(total, Trend(total - lately, lately))


async def mistakes_of(library: Library, matches: Matches, kind: str = "") -> list[tuple[MatchStats, Mistake]]:
    """The player's errors and blunders, worst first. With a `kind`, those that have it in some grouping."""
    found = []
    async for match, text in _texts(library, MISTAKES, matches):
        with suppress(BarpointError):
            for each in load_mistakes(text, kind) if kind in text else ():
                if each.seat == match.seat and each.event_index not in match.shared:
                    found.append((match, each))
    return sorted(found, key=lambda pair: -pair[1].loss)


async def cached_in_parts(
    library: Library, key: str, matches: Matches, compute: Callable[[Matches], Awaitable[list[Any]]]
) -> list[Any]:
    """What `compute` gives for each part of the matches, joined. A change to one match costs only its part."""
    parts: list[list[MatchStats]] = [[] for _ in range(_PARTS if len(matches) > 2 * _BATCH else 1)]
    for each in matches:
        parts[zlib.crc32(each.summary.id.encode()) % len(parts)].append(each)
    found = []
    for number, part in enumerate(parts):
        basis = str([(each.summary.digest, each.seat, each.millionths, len(each.shared)) for each in part])
        found += await library.cached(f"{number} {key}", basis, partial(compute, part))
    return found


async def _texts(library: Library, store: str, matches: Matches) -> AsyncIterator[tuple[MatchStats, str]]:
    pace = Pace()
    for start in range(0, len(matches), _BATCH):
        batch = matches[start : start + _BATCH]
        texts = await library.database.get([(store, each.summary.id) for each in batch])
        for match, text in zip(batch, texts, strict=True):
            yield match, text or ""
        await pace.keep()


async def _as_a_version(library: Library, match: MatchStats, versions: list[Summary]) -> MatchStats:
    """The last version to finish gives the result. Shared moves count in the one that is best reviewed."""
    summary = match.summary
    if summary is not max(versions, key=attrgetter("is_finished", "updated", "scores")):
        match = match._replace(is_won=None)
    ranked = sorted(versions, key=attrgetter("events_reviewed", "effort", "updated", "digest"), reverse=True)
    if not (summary.digest and (earlier := ranked[: ranked.index(summary)])):
        return match

    async def compute() -> Json:
        record, shared = await library.get(summary.id), set[int]()
        if record is None:
            return {"shared": [], "sums": sums_to_data(Sums())}
        for each in earlier:
            if other := await library.get(each.id):
                pairs = shared_events(record.match, other.match, board_key).items()
                shared |= {index for index, to in pairs if to < each.events_reviewed}
        digester = Digester(await load_review(library, record), without=shared)
        await go_through(digester.steps())
        return {"shared": sorted(shared), "sums": sums_to_data(digester.digest.seats[match.seat]) | {"matches": 0}}

    basis = str([match.seat, *((each.id, each.digest) for each in (summary, *earlier))])
    data = await library.cached(f"shared {summary.id} {match.seat}", basis, compute)
    sums, shared = sums_from_data(data["sums"]), frozenset(data["shared"])
    return MatchStats(summary, match.seat, sums.total.decisions, sums.total.millionths, match.is_won, shared, sums)


async def choose_seat(
    library: Library, summary: Summary, seat: int | None, names: tuple[str, ...], now: int
) -> tuple[str, ...]:
    """None is neither. Returns the screen names, where one that is new has taken the place of the opponent's."""
    if seat is not None and seat not in seats_of(summary.players, names):
        own, opponent = summary.players[seat], plain_name(summary.players[1 - seat])
        if own not in ("", *DEFAULT_PLAYERS) and plain_name(own) != opponent:
            names = own, *(name for name in names if plain_name(name) != opponent)
    # What follows from the names is not stored, so that it follows when they are corrected.
    follows = seat_of(summary._replace(chosen_seat=None), names) == seat
    stored = await library.fact(SEAT, summary.id)
    when = max(now, stored.updated + 1 if stored else 0)  # The stored choice may come from a device with a fast clock.
    await library.add(SEAT, summary.id, Dated(when, NEITHER if seat is None else _BY_NAME if follows else seat))
    return names
