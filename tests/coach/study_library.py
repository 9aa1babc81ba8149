"""Reviewed matches in a library, as the page would store them."""

from dataclasses import replace
from functools import cache

from barpoint.coach.leaks.digest import dump_digest, dump_mistakes
from barpoint.coach.leaks.digester import digest_of
from barpoint.coach.review import Review
from barpoint.storage.backup import Entry, count_line, entry_line, header_line
from barpoint.storage.match_record import Kind, MatchRecord, dump_record
from barpoint.storage.object_stores import DIGESTS, MATCHES, MISTAKES
from barpoint.storage.reviews import save_review
from tests.coach.helpers import engine, reviewed, sloppy_match


@cache
def digested(match):
    list((review := Review(match)).restore(reviewed(match).dump(0)))
    return digest_of(review)


def game(seed, players=("Ada", "Ben"), kind=Kind.IMPORTED, when=1000, **more):
    """A finished single game. Like any match that has been played in, it was changed after it began."""
    record = MatchRecord.new(kind, replace(sloppy_match(seed, length=1), players=players), when, **more)
    return replace(record, updated=when + 1)


def records_of(record):
    digest, mistakes = digested(replace(record.match, players=("", "")))
    return {MISTAKES: dump_mistakes(mistakes, digest, 0), DIGESTS: dump_digest(digest, 0)}


def sums_in(record, seat):
    return digested(replace(record.match, players=("", "")))[0].seats[seat]


async def file_reviewed(library, record):
    record = (await library.save(record)).record
    review = Review(record.match, record.hinted, record.first_tries)
    await review.finish(engine(), 0)
    await save_review(library, record, review, 0)
    return record


def backup_of(matches, records):
    """`records` holds, by a match's id, a text for each store."""
    entries = [Entry(MATCHES, record.id, dump_record(record)) for record in matches]
    entries += [Entry(store, key, text) for key, texts in records.items() for store, text in texts.items()]
    return "".join([header_line(0), *map(entry_line, entries), count_line(len(entries))]).encode()
