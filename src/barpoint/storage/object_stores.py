"""The shelves of the database. Each holds versioned JSON unless it says otherwise."""

import hashlib
from collections.abc import Callable
from typing import TypeVar

from barpoint.errors import BarpointError
from barpoint.formats.errors import NewerVersionError
from barpoint.storage.database import Transaction

T = TypeVar("T")

MATCHES, SUMMARIES = "matches", "summaries"
FRIENDS, REVIEWS, RATINGS, DRILLS = "friends", "reviews", "ratings", "drills"
ANNOTATIONS = "annotations"
"""What eXtreme Gammon stored with a match."""
DIGESTS, SLIPS = "digests", "slips"
"""The sums of a finished review, for both seats, and its errors: see `coach/leaks/digest.py`."""
COLLECTIONS, ROLLOUTS = "collections", "rollouts"
SET_ASIDE = "set aside"  # not for players
"""Whatever could not be read or merged, as it was found. Backups keep it."""
SETTINGS = "settings"
"""No shelf, but the name under which a change of settings is announced."""

OF_A_MATCH = (FRIENDS, REVIEWS, RATINGS, ANNOTATIONS, DIGESTS, SLIPS)
"""Their entries are named by a match's id, and go wherever it goes."""

# Indexes are made from the matches, so no backup holds them.
INDEX = "index "
BY_DATE = INDEX + "dates"
"""`<when played> <id>`, with no text."""
RUNNING = INDEX + "running"
"""By id, when each match that can be played on here last changed."""
KIN = INDEX + "kin"
"""By a fingerprint, the ids of the matches that have it."""
FILED_UNDER = INDEX + "names"
"""By id, a match's name on BY_DATE and its fingerprints, a line each."""
MOVED = INDEX + "moved"
"""By the id of a match that turned out to be a copy, the id of the one that stayed."""
CAREER, COUNTED, UNCOUNTED = INDEX + "career", INDEX + "counted", INDEX + "uncounted"
"""The player's running totals; by id, what each match has added to them; and the ids that have changed since."""


def set_aside(transaction: Transaction, name: str, text: str) -> None:
    digest = hashlib.sha256(text.encode(errors="replace")).hexdigest()[:8]
    transaction.put(SET_ASIDE, name if name.endswith(digest) else f"{name} {digest}", text)


async def load_or_set_aside(transaction: Transaction, shelf: str, name: str, load: Callable[[str], T]) -> T | None:
    """None if it is missing or damaged. What a newer version stored is left alone, and its error raised."""
    text = await transaction.get(shelf, name)
    try:
        return None if text is None else load(text)
    except NewerVersionError:
        raise
    except BarpointError:
        set_aside(transaction, f"{shelf} {name}", text or "")
        return None
