"""Reviewed matches in a library, as the page would store them."""

from dataclasses import replace
from functools import cache

from barpoint.coach.leaks.digest import dump_digest, dump_slips
from barpoint.coach.leaks.digester import digest_of
from barpoint.storage.backup_file import Entry, Part, ending, entry_line, heading
from barpoint.storage.match_record import Kind, MatchRecord, dump_saved
from barpoint.storage.object_stores import DIGESTS, SLIPS
from tests.coach.helpers import reviewed, sloppy_match


@cache
def digested(match):
    return digest_of(reviewed(match))


def game(seed, players=("Ada", "Ben"), kind=Kind.IMPORTED, when=1000, **more):
    """A finished single game. Like any match that has been played in, it was changed after it began."""
    saved = MatchRecord.new(kind, replace(sloppy_match(seed, length=1), players=players), when, **more)
    return replace(saved, updated=when + 1)


def records_of(saved):
    digest, slips = digested(replace(saved.match, players=("", "")))
    return {SLIPS: dump_slips(slips, digest, 0), DIGESTS: dump_digest(digest, 0)}


def sums_in(saved, seat):
    return digested(replace(saved.match, players=("", "")))[0].seats[seat]


async def file_reviewed(library, saved):
    saved = (await library.file(saved)).saved
    for shelf, text in records_of(saved).items():
        await library.attach(shelf, saved, text)
    return saved


def backup_of(matches, records):
    """`records` holds, by a match's id, a text for each shelf."""
    entries = [Entry(Part.MATCH, saved.id, dump_saved(saved)) for saved in matches]
    entries += [Entry(Part.SHELF, key, text, shelf) for key, texts in records.items() for shelf, text in texts.items()]
    return "".join([heading(0), *map(entry_line, entries), ending(len(entries))]).encode()
