"""How far the matches of a list have been reviewed, read without replaying any."""

import zlib
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from barpoint.coach.leaks.digest import MAX_DIGEST_CHARS, VERSION
from barpoint.coach.leaks.sums import sums_from_data
from barpoint.coach.progress import load_report
from barpoint.coach.terms import Rating
from barpoint.errors import BarpointError
from barpoint.formats.fields import check_version, get_list, parse_json
from barpoint.storage.attachments import fields_of
from barpoint.storage.library import Library
from barpoint.storage.match_record import load_heading
from barpoint.storage.object_stores import DIGESTS, MATCHES, RATINGS, REVIEWS
from barpoint.storage.pacing import Pace
from barpoint.storage.summary import Summary


class Reviewed(NamedTuple):
    ratings: tuple[Rating, Rating]
    """By seat. One that is not known has no decisions."""


async def reviewed_among(library: Library, summaries: Sequence[Summary]) -> dict[str, Reviewed]:
    """By id, the matches whose review reaches their last move."""
    found, pace = {}, Pace()
    ids = [summary.id for summary in summaries]
    digests = await _texts(library, DIGESTS, ids)
    checksums = {summary.id: summary.checksum for summary in summaries}
    for match_id, text in digests.items():
        with suppress(BarpointError):
            data = parse_json(text, MAX_DIGEST_CHARS)
            check_version(data, VERSION)
            if data.get("log") == await _checksum(library, match_id, checksums[match_id]):
                # The rows are most of a digest, and are not wanted here.
                first, second = (sums_from_data(seat | {"rows": {}}) for seat in get_list(data, "seats", dict, 2))
                found[match_id] = Reviewed((first.total.rating, second.total.rating))
        await pace.keep()
    # A review from the first release has no digest, and a rating only for this device's player.
    for match_id, text in (await _texts(library, REVIEWS, [each for each in ids if each not in found])).items():
        with suppress(BarpointError):
            if fields_of(text).get("log") == await _checksum(library, match_id, checksums[match_id]):
                found[match_id] = Reviewed((Rating(), Rating()))
                report = load_report(await library.read(RATINGS, match_id) or "")
                found[match_id] = Reviewed((Rating(), report.rating) if report.seat else (report.rating, Rating()))
        await pace.keep()
    return found


async def _texts(library: Library, shelf: str, ids: list[str]) -> dict[str, str]:
    texts = await library.database.get([(shelf, each) for each in ids]) if ids else []
    return {each: text for each, text in zip(ids, texts, strict=True) if text is not None}


async def _checksum(library: Library, match_id: str, known: int | None) -> int:
    if known is not None:
        return known
    return zlib.crc32(load_heading(await library.read(MATCHES, match_id) or "").lineage.log.encode())
